package lint

import (
	"time"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Verdict sums a report up.
type Verdict string

// The verdicts.
const (
	Problems     Verdict = "problems"
	Clean        Verdict = "clean"
	Inconclusive Verdict = "inconclusive"
)

// Report is the diagnosis of one bundle. All text in it is redacted and free of control characters.
type Report struct {
	SchemaVersion int        `json:"schemaVersion"`
	Verdict       Verdict    `json:"verdict"`
	Bundle        BundleInfo `json:"bundle"`
	// Incomplete says why finding nothing would not mean healthy, such as an archive that is cut short.
	Incomplete []string `json:"incomplete,omitempty"`
	// Cautions must be read before acting on any finding.
	Cautions []string `json:"cautions,omitempty"`
	// Change is the install or update that was under way.
	Change bundle.Change `json:"change,omitzero"`
	// Readiness is for the update of Options.Plan.
	Readiness Readiness `json:"readiness,omitzero"`
	// Findings are in rank order: each root, then the symptoms that it explains.
	Findings []Finding `json:"findings"`
	// Silenced are the findings that Options.Silences took out.
	Silenced []Silenced `json:"silenced,omitempty"`
	// Progress says how far each host got in a failed install.
	Progress []HostProgress `json:"progress,omitempty"`
	// Checked holds the ids of the checks that ran.
	Checked    []string       `json:"checked"`
	NotChecked []NotChecked   `json:"notChecked"`
	Unreadable []bundle.Fault `json:"unreadable"`
	Overview   Overview       `json:"overview,omitzero"`
	// Titles holds those of the checks, by id.
	Titles map[string]string `json:"-"`
	// Timeline is filled if Options.Timeline is set, oldest first.
	Timeline []Moment `json:"-"`
	// Undecided holds what pasted text hints at and cannot decide.
	Undecided []Question `json:"undecided,omitempty"`
	// Input says what each loose file, and each stretch of a terminal capture, was taken for.
	Input []bundle.Part `json:"input,omitempty"`
	// Shard is set by a caller that lints a part of a list of bundles.
	Shard Shard `json:"shard,omitzero"`
}

// Shard places a report in a list of bundles that several runs share, so that one that is missing or repeated can be told.
type Shard struct {
	// Index, from 0, is Position modulo Count.
	Index int `json:"index"`
	Count int `json:"count"`
	// List is a digest of the sorted paths, Bundles their number, and Position this bundle's among them, from 0.
	List     string `json:"list"`
	Bundles  int    `json:"bundles"`
	Position int    `json:"position"`
}

// BundleInfo says what was linted.
type BundleInfo struct {
	Name string `json:"name"`
	// Path may be set by the caller, to tell bundles of the same name apart.
	Path string `json:"path,omitempty"`
	Kind string `json:"kind"`
	// CollectedAt is the moment against which ages were judged, and TimeSource where it came from.
	CollectedAt time.Time `json:"collectedAt,omitzero"`
	TimeSource  string    `json:"timeSource,omitempty"`
	Version     string    `json:"version,omitempty"`
	Platform    string    `json:"platform,omitempty"`
	Hosts       int       `json:"hosts"`
}

// NotChecked is a check that could not run.
type NotChecked struct {
	Check  string `json:"check"`
	Reason string `json:"reason"`
}

// HostProgress is how far one host got in an install.
type HostProgress struct {
	Host string      `json:"host"`
	Role bundle.Role `json:"role,omitempty"`
	// Reached is the last milestone that it passed, and Next the one that it did not.
	Reached string `json:"reached"`
	Next    string `json:"next,omitempty"`
}

// Roots returns the errors and warnings that nothing else explains, most probable cause first.
func (r *Report) Roots() []*Finding {
	var roots []*Finding
	for i := range r.Findings {
		if f := &r.Findings[i]; len(f.CausedBy) == 0 && f.Severity != Info {
			roots = append(roots, f)
		}
	}
	return roots
}

// Symptoms returns the findings that stand directly beneath cause. One with several causes stands beneath the first.
func (r *Report) Symptoms(cause *Finding) []*Finding {
	var symptoms []*Finding
	for i := range r.Findings {
		if f := &r.Findings[i]; len(f.CausedBy) > 0 && f.CausedBy[0] == cause.ID {
			symptoms = append(symptoms, f)
		}
	}
	return symptoms
}
