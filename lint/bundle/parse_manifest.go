package bundle

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/hostparse"
)

// parseManifest passes over other tools' files of the same name.
func parseManifest(file string, data []byte) (fact, error) {
	head := data[:min(len(data), 1024)]
	if !bytes.Contains(head, []byte(`"schemaVersion"`)) || !bytes.Contains(data, []byte(`"complete"`)) {
		return fact{}, nil
	}
	var manifest layout.Manifest
	if err := json.Unmarshal(data, &manifest); err != nil {
		// Without its manifest, nothing says that the bundle is whole.
		return fact{ofBundle: func(a *assembly) {
			a.Collection = &Collection{Path: file, Interrupted: "its manifest is damaged"}
		}}, err
	}
	var newer error
	if manifest.SchemaVersion > layout.SchemaVersion {
		newer = fmt.Errorf("format version %d is newer than this program's %d: upgrade bundlelint", manifest.SchemaVersion, layout.SchemaVersion)
		manifest.Complete = false
	}
	collection := collectionOf(file, data, &manifest)
	return fact{ofBundle: func(a *assembly) {
		if a.Collection == nil || a.Collection.Complete { // of several bundles in one input, the worst counts
			a.Collection = collection
		}
		a.began, a.finished = earliest(a.began, manifest.StartedAt), latest(a.finished, manifest.FinishedAt)
		for _, host := range manifest.Hosts {
			a.addManifestHost(host, Evidence{Path: file, Line: hostparse.LineOf(data, `"`+host.Name+`"`)})
		}
	}}, newer
}

func collectionOf(file string, data []byte, manifest *layout.Manifest) *Collection {
	c := &Collection{Path: file, Complete: manifest.Complete, Interrupted: manifest.Interrupted, APIServer: manifest.API.Server}
	if api := manifest.API; api.Reason != "" && api.Status != layout.StatusSkipped {
		c.APIError = Evidence{Path: file, Line: hostparse.LineOf(data, `"reason"`), Text: api.Reason, Time: manifest.StartedAt}
	}
	if since := manifest.Scope.Since; !since.IsZero() {
		c.LogPeriod = max(manifest.StartedAt.Sub(since), time.Second)
	}
	for _, ns := range manifest.Scope.LeftOut {
		cited := Evidence{Path: file, Text: fmt.Sprintf("the namespace %s was left out; unhealthy pods: %d of %d", ns.Name, ns.UnhealthyPods, ns.Pods)}
		c.LeftOut = append(c.LeftOut, LeftOutNamespace{ns.Name, ns.UnhealthyPods, cited})
	}
	at, line := 0, 1
	for _, item := range manifest.Items {
		if item.Status == layout.StatusOK && item.Reason == "" || item.Optional {
			continue
		}
		if i := bytes.Index(data[at:], []byte(`"`+item.Path+`"`)); i >= 0 {
			at, line = at+i, line+bytes.Count(data[at:at+i], []byte("\n"))
		}
		c.Pieces = append(c.Pieces, Piece{
			Path: item.Path, Host: item.Host, Source: string(item.Source), Status: string(item.Status),
			Reason: Evidence{Path: file, Line: line, Text: item.Reason, Time: manifest.FinishedAt},
		})
	}
	return c
}

func (a *assembly) addManifestHost(m layout.Host, cited Evidence) {
	name := m.Name
	if m.Role == layout.RoleBootstrap {
		name = string(Bootstrap)
	}
	host := a.host(name, Role(m.Role))
	for _, text := range m.Addresses {
		if address, err := netip.ParseAddr(text); err == nil {
			host.addAddresses(address)
		}
	}
	if m.ClockOffsetSeconds != nil {
		offset := time.Duration(*m.ClockOffsetSeconds * float64(time.Second))
		cited.Text = fmt.Sprintf("the clock of %s minus the collector's: %s", m.Name, offset.Round(time.Second))
		host.ClockOffset = &ClockOffset{offset, cited}
	}
}

// parseTimestamp reads lines in the default form of Go's time.Time.
func parseTimestamp(data []byte) fact {
	var start, end time.Time
	for _, line := range hostparse.Lines(data) {
		fields := strings.Fields(line.Text)
		if t, err := time.Parse("2006-01-02 15:04:05.999999999 -0700", strings.Join(fields[:min(len(fields), 3)], " ")); err == nil {
			start, end = earliest(start, t.UTC()), latest(end, t.UTC())
		}
	}
	if end.IsZero() {
		return fact{}
	}
	return fact{ofBundle: func(a *assembly) { a.began, a.stamped = earliest(a.began, start), latest(a.stamped, end) }}
}

// earliest passes over a time that is not known.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
