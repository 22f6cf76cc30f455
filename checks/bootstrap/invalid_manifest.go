package bootstrap

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/signs"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const manifestFile = `(?P<file>[\w.+-]+\.(?:ya?ml|json))\b`

// rejection reads what follows the object's name in cluster-bootstrap's complaint.
var rejection = sift.Finder(`(?i)failed to create .*? -n [\w-]*: (.*)|(error converting YAML.*)`)

func invalidManifest() *lint.Check {
	rejected := &bundle.Pattern{
		Literals: []string{
			`" is invalid`, "cannot be handled as a", "strict decoding error", "denied the request", "namespace of the provided object does not match",
			"empty namespace may not be set", "error converting YAML to JSON", "Object 'Kind' is missing", "couldn't get version/kind",
			"cannot unmarshal", "illegal base64 data", "parsing Ignition config failed", "failed to parse Ignition config", "error unmarshaling JSON",
		},
		Regexp:    manifestFile + `|$`,
		In:        bootstrapMedia(),
		ClearedBy: &bundle.Pattern{Literals: []string{`Created "`, `Skipped "`}, Regexp: manifestFile, In: []bundle.Medium{bundle.InJournal}},
	}
	return &lint.Check{
		ID:    "bootstrap/invalid-manifest",
		Title: "A manifest cannot be parsed or is rejected, so the bootstrap never finishes",
		Doc: "bootkube, or the machine config controller on the bootstrap host, fails on a manifest to the end. " +
			"Manifests that wait for their kind or namespace are passed over, as are those that were created in the end.",
		Layer:    lint.LayerBootstrap,
		Needs:    needServices(),
		Patterns: []*bundle.Pattern{rejected},
		Run: func(p *lint.Pass) error {
			reportManifests(p, sift.Where(p.Failing(rejected), blocksBootstrap))
			return nil
		},
	}
}

func blocksBootstrap(s *bundle.Signal) bool {
	text, named := s.Last.Text, s.Capture("file") != ""
	renderer := onBootstrapHost(s) && s.Container == "machine-config-controller"
	loose := s.Medium == bundle.InOtherLog && named && strings.Contains(strings.ToLower(text), "failed to create")
	aboutManifest := named || sift.ContainsAny(text, "YAML", "Ignition config", "manifest")
	if !fromServices(s) && !renderer && !loose || !aboutManifest || strings.Contains(strings.ToLower(text), "skipping") {
		return false
	}
	return s.Count >= 3 || signs.Last(s) || s.Log.Writer == bundle.Unhealthy
}

func reportManifests(p *lint.Pass, signals []*bundle.Signal) {
	if len(signals) == 0 {
		return
	}
	finding := stopsInstall(p.Bundle, signals)
	var files []string
	for _, s := range signals {
		if file := s.Capture("file"); file != "" {
			files = append(files, file)
		}
	}
	text := signals[0].Last.Text
	which := "a manifest"
	if len(files) > 0 {
		which = "manifest " + phrase.List(files)
	}
	finding.Summary = fmt.Sprintf("the bootstrap cannot get past %s: %s", which, errtext.Quote(cmp.Or(rejection(text), errtext.Clue(text))))
	fix := "Correct or remove it, generate the Ignition configs again in an empty directory, and boot all hosts from them."
	if strings.Contains(text, "update payload") {
		fix = "The file is part of the release image: install another release."
	}
	finding.Steps = []lint.Step{readJournal(p.Bundle, bootkube), {Text: fix}, waitForBootstrap()}
	p.Report(finding)
}
