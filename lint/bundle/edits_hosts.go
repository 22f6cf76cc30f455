package bundle

import (
	"crypto/x509"
	"encoding/pem"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// WrittenFile is a file of a host's settings, and when it was last written.
type WrittenFile struct {
	Path string
	// Evidence has the time.
	Evidence Evidence
}

// scratchFile matches logs, locks and backups, wherever they lie.
var scratchFile = sift.Lazy(`(?:\.(?:log(?:\.\w+)*|lock|pid|swp|tmp|bak|cache|leases?)|[~-])$`)

// writtenFilesOf reads lines of "SECONDS PATH", and passes over the files that programs keep for themselves.
func writtenFilesOf(lines []Evidence) []WrittenFile {
	files := []WrittenFile{}
	for _, line := range lines {
		stamp, path, _ := strings.Cut(strings.TrimSpace(line.Text), " ")
		if seconds, err := strconv.ParseFloat(stamp, 64); err == nil && !hasPrefixAny(path, editTerms().HostState...) && !scratchFile().MatchString(path) {
			line.Time = time.Unix(int64(seconds), 0).UTC()
			line.Text = path + " was written at " + line.Time.Format(time.RFC3339)
			files = append(files, WrittenFile{path, line})
		}
	}
	slices.SortStableFunc(files, func(a, b WrittenFile) int { return a.Evidence.Time.Compare(b.Evidence.Time) })
	return files
}

// kernelBanner is the first line of a boot.
func kernelBanner() *Pattern {
	return &Pattern{Literals: []string{"Linux version "}, Regexp: `^Linux version (?P<kernel>\S+)`, In: []Medium{InJournal}}
}

// addBoots notes where each journal goes on after its last reboot.
func (a *assembly) addBoots() {
	for _, s := range a.streams {
		if first := s.Host.Booted; s.log.Host != nil && first.Line > 0 && s.file.medium == InJournal {
			first.Text = "the first line after a reboot"
			s.log.Host.boots = append(s.log.Host.boots, a.cite(s.log, first))
		}
	}
}

func (b *Bundle) hostEdits() []Edit {
	events := map[string][]*Event{}
	for _, event := range b.EventsWhere(func(e *Event) bool { return e.About.Kind == KindNode.Name }) {
		events[event.About.Name] = append(events[event.About.Name], event)
	}
	banners := map[*Host][]*Signal{}
	for _, s := range b.signals[b.banner] {
		banners[s.Host] = append(banners[s.Host], s)
	}
	var edits []Edit
	for _, h := range b.Hosts {
		for _, e := range slices.Concat(h.reboots(events[h.Name], banners[h]), h.fileEdits(), h.renewals()) {
			if h.ClockOffset != nil && e.Action == Modified {
				e.Time = e.Time.Add(-h.ClockOffset.Offset)
			}
			// Before it joined, the host was being set up.
			if h.Node == nil || e.Time.After(h.Node.Created.Add(sameMoment)) {
				e.Kind, e.Name = KindNode, h.Name
				edits = append(edits, e)
			}
		}
	}
	return edits
}

func (h *Host) reboots(events []*Event, banners []*Signal) []Edit {
	// oneBoot is how long after the kernel the last of its witnesses starts.
	const oneBoot = 10 * time.Minute
	var traces, reboots []Edit
	for _, boot := range h.boots {
		traces = append(traces, Edit{Time: boot.Time, Evidence: boot})
	}
	for _, event := range events {
		if event.Reason == "Rebooted" {
			traces = append(traces, Edit{Time: event.Last, Evidence: event.Evidence()})
		}
	}
	slices.SortFunc(banners, func(a, b *Signal) int { return a.First.Time.Compare(b.First.Time) })
	for i, s := range banners {
		e := Edit{Time: s.First.Time, Evidence: s.First}
		if i > 0 && banners[i-1].Key != s.Key {
			e.Fields = []Field{{Name: "kernel", Old: banners[i-1].Capture("kernel"), New: s.Capture("kernel")}}
		}
		if h.Node != nil || i > 0 { // without a Node, nothing tells the first boot from a reboot
			traces = append(traces, e)
		}
	}
	slices.SortStableFunc(traces, func(a, b Edit) int { return a.Time.Compare(b.Time) })
	for _, e := range traces {
		if last := len(reboots) - 1; last >= 0 && e.Time.Sub(reboots[last].Time) < oneBoot {
			reboots[last].Fields = append(reboots[last].Fields, e.Fields...)
			continue
		}
		e.Action = Rebooted
		reboots = append(reboots, e)
	}
	if len(reboots) > 0 {
		h.addOSUpdate(&reboots[len(reboots)-1], events)
	}
	return reboots
}

// addOSUpdate needs a sign that this reboot was the one, since rpm-ostree does not say when it switched.
func (h *Host) addOSUpdate(reboot *Edit, events []*Event) {
	staged := slices.ContainsFunc(events, func(e *Event) bool {
		before := reboot.Time.Sub(e.Last)
		return strings.HasPrefix(e.Reason, "OSUpdate") && 0 <= before && before < time.Hour
	})
	if versions := h.OSVersions(); len(versions) > 1 && versions[0].Text != versions[1].Text && (staged || len(reboot.Fields) > 0) {
		reboot.Fields = append(reboot.Fields, Field{Name: "OS version", Old: versions[1].Text, New: versions[0].Text})
	}
}

var osVersion = sift.Finder(`^\s*Version: (\S+)`)

// OSVersions returns the version that rpm-ostree has booted, and then those that it ran before.
func (h *Host) OSVersions() []Evidence {
	var versions []Evidence
	booted := false
	for _, line := range h.OSTreeStatus {
		booted = booted || hasPrefixAny(line.Text, "● ", "* ")
		if line.Text = osVersion(line.Text); booted && line.Text != "" {
			versions = append(versions, line)
		}
	}
	return versions
}

// fileEdits makes one edit of the files that were written together.
func (h *Host) fileEdits() []Edit {
	var edits []Edit
	for _, file := range h.WrittenFiles {
		if last := len(edits) - 1; last < 0 || file.Evidence.Time.Sub(edits[last].Time) > sameMoment {
			edits = append(edits, Edit{Time: file.Evidence.Time, Action: Modified, Evidence: file.Evidence})
		}
		e := &edits[len(edits)-1]
		e.Fields = append(e.Fields, Field{Name: "file " + file.Path, Hidden: true})
	}
	return edits
}

func (h *Host) renewals() []Edit {
	var edits []Edit
	for _, c := range h.Certificates {
		if !c.Rendered {
			edits = append(edits, Edit{Time: c.NotBefore, Action: Renewed, Fields: []Field{{Name: "file " + c.File, Hidden: true}}, Evidence: c.Evidence})
		}
	}
	return edits
}

// renewalOf dates a Secret by its certificate, for the bundles that have no managedFields.
func renewalOf(o *Object) []Edit {
	if o.Kind != kindSecret {
		return nil
	}
	var wire struct {
		Data struct {
			Certificate []byte `json:"tls.crt"`
		}
	}
	_ = o.Decode(&wire) // a value that was taken out is no certificate
	start, _ := time.Parse(time.RFC3339, o.Annotations["auth.openshift.io/certificate-not-before"])
	if block, _ := pem.Decode(wire.Data.Certificate); block != nil && start.IsZero() {
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			start = certificate.NotBefore
		}
	}
	if !start.After(o.Created.Add(sameMoment)) {
		return nil
	}
	e := editOf(o, Renewed, start.UTC())
	e.Evidence = o.Cite("its certificate is valid from "+e.Time.Format(time.RFC3339), "tls.crt")
	return []Edit{e}
}
