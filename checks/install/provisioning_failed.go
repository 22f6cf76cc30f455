package install

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	// logged is the message of an error that the installer's own controllers logged, or of one of their conditions.
	logged = sift.Finder(`"Reconciler error" err="(.*?)" \w+=|"Reconciler error" err="(.*)|has status: "False", reason: "\w*", message: "(.+)"|^Error: (.*)|^\* \S+: (.*)`)
	// innerError is what follows the installer's wrappings in its last line.
	innerError = sift.Finder(`(?:failed during pre-provisioning|after infrastructure ready|failed preparing ignition data|post-machine creation hook): (.*)`)
)

func provisioningFailed() finder.Finder {
	in := []bundle.Medium{bundle.InInstallerLog}
	gaveUp := &bundle.Pattern{In: in, Literals: []string{"failed to create cluster", "infrastructure was not ready within", "failed to provision control-plane machines"}}
	complained := &bundle.Pattern{
		In: in, Literals: []string{"Reconciler error", "has status: ", "Error: ", "\t* ", `\t* `, "  * "},
		Key: func(text string) (string, bool) {
			why := complaintIn(text)
			return errtext.Fingerprint(why), why != ""
		},
	}
	return finder.Finder{
		ID:       "install/provisioning-failed",
		Patterns: []*bundle.Pattern{gaveUp, complained},
		Review: func(p *lint.Pass, conditions []finder.Match, report finder.Report) {
			for _, verdict := range p.Failing(gaveUp) {
				if why := innerError(unquoted(verdict.Last.Text)); why != "" {
					conditions = slices.Insert(conditions, 0, matchOf(verdict, why))
				}
				causes := p.Failing(complained)
				// What it kept getting says more than what it got once, and a later error more than an earlier.
				slices.SortStableFunc(causes, func(a, b *bundle.Signal) int {
					return cmp.Or(min(b.Count, 2)-min(a.Count, 2), b.Last.Line-a.Last.Line)
				})
				for _, cause := range sift.Where(causes, func(s *bundle.Signal) bool { return s.Log == verdict.Log }) {
					m := matchOf(cause, complaintIn(cause.Last.Text))
					m.Evidence = []bundle.Evidence{verdict.Last}
					conditions = append(conditions, m)
				}
			}
			report(conditions...)
		},
	}
}

// unquoted returns a line's message without the escapes of the logs that it passed through.
func unquoted(line string) string {
	return strings.TrimSpace(strings.NewReplacer(`\\n`, " ", `\n`, " ", `\\t`, " ", `\t`, " ", `\`, "").Replace(errtext.Text(line)))
}

// complaintIn passes over what every install logs: conflicts between controllers, waits, and the timeout itself.
func complaintIn(line string) string {
	text := unquoted(line)
	if _, message, found := strings.Cut(line, ` msg="`); found && strings.Contains(line, "Reconciler error") {
		text = strings.NewReplacer(`\\n`, " ", `\\t`, " ", `\`, "").Replace(message)
	}
	why := logged(text)
	heading := sift.ContainsAny(why, "Error applying plan", " occurred:")
	if heading || sift.ContainsAny(why, "client rate limiter Wait", "the object has been modified", "context canceled", " completed", "is not done", "Object will be requeued") {
		return ""
	}
	return why
}

func matchOf(s *bundle.Signal, why string) finder.Match {
	return finder.Match{Signal: s, Text: why, Standing: bundle.Lasting}
}
