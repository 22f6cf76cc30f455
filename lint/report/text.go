package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
)

// TextOptions configure the text report.
type TextOptions struct {
	Color bool
	// Width is the column at which prose wraps; 0 means 100.
	Width int
	// Verbose shows every finding by itself and in full, and every check that could not run.
	Verbose bool
}

// What the report shows of evidence unless it is verbose, so that the cause fits the first screen.
const (
	shownEvidence = 3
	evidenceLines = 6
)

type textReport struct {
	*page
	*outline
	room    room
	verbose bool
	// root is left out of the paths of evidence, and said once.
	root string
}

// Text writes the report for a person at a terminal. Unless it is verbose, it takes about two screens.
func Text(w io.Writer, r *lint.Report, opts TextOptions) error {
	o, root := newOutline(r, opts.Verbose), sharedRoot(r)
	write := func(room room) *page {
		t := &textReport{newPage(opts), o, room, opts.Verbose, root}
		t.write()
		return t.page
	}
	var p *page
	if opts.Verbose {
		p = write(allRoom())
	} else {
		p = fit(write)
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func (t *textReport) write() {
	t.header()
	switch {
	case t.Readiness.Verdict != "":
		t.readiness()
	case len(t.Problems) == 0:
		t.noProblem()
		t.progress()
	default:
		t.rootCause(t.Problems[0])
		t.progress()
		t.otherFindings(t.Problems[1:])
	}
	t.notes()
	t.silenced()
	t.gaps()
	t.verdict()
}

func (t *textReport) header() {
	t.line(t.paint(bold, t.Bundle.Name), ": ", describeBundle(t.Bundle))
	if when := asOf(t.Bundle); when != "" {
		t.line(t.paint(faint, when))
	}
	if t.root != "" {
		t.line(t.paint(faint, "Files are below "+t.root))
	}
	for _, n := range t.notices(t.room, seeVerbose) {
		t.paragraph(strings.ToUpper(n.Label)+": ", map[bool]style{true: green, false: yellow}[n.Calm], n.Text, plain)
	}
}

// sharedRoot returns the folders above the bundle's layout, if all evidence has
// the same. A must-gather's take over a hundred characters.
func sharedRoot(r *lint.Report) string {
	const worthOmitting = 16
	var paths []string
	root := ""
	for _, f := range r.Findings {
		for _, e := range f.Evidence {
			if paths = append(paths, e.Path); root == "" {
				root = layout.Classify(e.Path).Root
			}
		}
	}
	if len(root) < worthOmitting || slices.ContainsFunc(paths, func(path string) bool { return !strings.HasPrefix(path, root) }) {
		return ""
	}
	return root
}

func describeBundle(b lint.BundleInfo) string {
	names := map[string]string{
		"bundlegather": "bundlegather bundle", "log-bundle": "installer log bundle", "inspect": "oc adm inspect output",
		"ci-artifacts": "CI artifacts", "files": "loose files", "insights": "Insights archive",
		"support-bundle": "troubleshoot.sh support bundle", "cluster-info-dump": "kubectl cluster-info dump",
	}
	parts := []string{cmp.Or(names[b.Kind], b.Kind)}
	if b.Version != "" {
		parts = append(parts, "OpenShift "+b.Version)
	}
	if b.Platform != "" {
		parts = append(parts, "platform "+b.Platform)
	}
	if b.Hosts > 0 {
		parts = append(parts, phrase.Count(b.Hosts, "host"))
	}
	return strings.Join(parts, ", ")
}

func (t *textReport) noProblem() {
	t.line()
	found := fmt.Sprintf("No problem found by the %s that could run.", phrase.Count(len(t.Checked), "check"))
	switch {
	case t.Verdict == lint.Inconclusive:
		t.paragraph("INCONCLUSIVE: ", yellow, found+" That does not mean healthy: see above for what is missing.", plain)
	case len(t.NotChecked) > len(t.Checked):
		t.paragraph("", plain, found+" Most did not, so that does not mean healthy.", yellow)
	case !unreserved(t.Report):
		t.line(t.paint(yellow, found))
	default:
		t.line(t.paint(green, found))
	}
	for _, n := range standing(t.Report) {
		t.paragraph(n.Label+": ", bold, n.Text+".", plain)
	}
}

func (t *textReport) progress() {
	if len(t.Progress) == 0 {
		return
	}
	t.section("HOW FAR EACH HOST GOT")
	all := stages(t.Progress, t.room.stages)
	shown, width := all[:min(len(all), t.room.stages)], 0
	for _, s := range shown {
		if s.Count == 1 {
			width = max(width, len(s.Host))
		}
	}
	for _, s := range shown {
		if s.Count == 1 {
			t.paragraph(fmt.Sprintf("  %-*s  ", width, s.Host), plain, describeProgress(s.HostProgress), plain)
		} else {
			t.paragraph(fmt.Sprintf("  %-*s  ", width, phrase.Count(s.Count, "host")), plain, describeProgress(s.HostProgress)+" ("+s.Hosts+")", plain)
		}
	}
	if rest := all[len(shown):]; len(rest) > 0 {
		t.line("  ", t.paint(faint, "and "+phrase.Count(countHosts(rest), "more host")+seeVerbose))
	}
}

func (t *textReport) notes() {
	shown, rest := pick(t.notesBelow(t.room), t.room.notes)
	if len(shown)+len(rest) > 0 {
		t.section("NOTES")
	}
	for _, g := range shown {
		t.paragraph("  - ", plain, g.Sentence(t.room.sentence*t.width)+" ["+g.Check+"]", plain)
		if t.verbose {
			t.details(g, "    ", false)
		}
	}
	t.leftOut("  ", rest, min(t.room.checks, fewSubjects))
}
