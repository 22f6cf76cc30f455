package bootstrap

import (
	"slices"

	"github.com/bundlelint/bundlelint/checks/internal/signs"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var (
	missingImage = sift.Finder(`could not find (\S+) in UpdatePayload`)
	missingAsset = sift.Finder(`(/assets/[^\s:"]+): no such file`)
	refusedUsage = sift.Finder(`((?:unknown (?:shorthand )?flag|flag provided but not defined): [^\s"\\]+|(?:unrecognized|unknown) command.*|` +
		`required flag\(s\) .* not set|missing required flag.*)`)
)

func installerReleaseMismatch() *lint.Check {
	refused := &bundle.Pattern{
		Literals: []string{
			" in UpdatePayload", "unknown flag: ", "unknown shorthand flag", "flag provided but not defined", "unrecognized command", "unknown command \"",
			"required flag(s)", "missing required flag", "open /assets/", "stat /assets/",
		},
		Key: func(text string) (string, bool) {
			what := disagreement(text)
			return what, what != ""
		},
		In: bootstrapMedia(),
		ClearedBy: &bundle.Pattern{
			Literals: []string{"Starting temporary bootstrap control plane", "Starting cluster-bootstrap", "Waiting for etcd cluster", completeWords},
			In:       []bundle.Medium{bundle.InJournal},
		},
	}
	return &lint.Check{
		ID:    "bootstrap/installer-release-mismatch",
		Title: "The installer, the release image and the boot image come from different versions",
		Doc: "The bootstrap scripts ask for an image, flag, command or file that the release does not have, and get no further. " +
			"Deprecation warnings, optional images and a restart that is followed by progress are passed over.",
		Layer:    lint.LayerBootstrap,
		Needs:    needServices(),
		Patterns: []*bundle.Pattern{refused},
		Run:      func(p *lint.Pass) error { reportMismatch(p, sift.Where(p.Failing(refused), endsRun)); return nil },
	}
}

// disagreement words what the scripts asked for in vain.
func disagreement(text string) string {
	switch image, asset, usage := missingImage(text), missingAsset(text), refusedUsage(text); {
	case image != "":
		return "the release payload has no image " + image
	case asset != "":
		return "the release needs " + asset + ", which the installer did not write"
	case usage != "":
		return "a program refuses the installer's arguments (" + usage + ")"
	}
	return ""
}

// endsRun tells an error that stops the service from one that it gets over.
func endsRun(s *bundle.Signal) bool {
	if !onBootstrapHost(s) || s.Log == nil {
		return onBootstrapHost(s)
	}
	progress := func(line string) bool {
		return sift.ContainsAny(line, "Rendering ", "Writing asset", "Moving OpenShift manifests")
	}
	switch {
	case missingImage(s.Last.Text) != "" && len(s.Last.After) > 0 && progress(s.Last.After[0]):
		return false // the script has a fallback for that image
	case s.Count >= 3:
		return true
	case !fromServices(s):
		return s.Log.Writer == bundle.Unhealthy || signs.Last(s)
	}
	return !slices.ContainsFunc(s.Log.Tail, func(e bundle.Evidence) bool { return e.Line > s.Last.Line && progress(e.Text) })
}

func reportMismatch(p *lint.Pass, signals []*bundle.Signal) {
	if len(signals) == 0 {
		return
	}
	// Of several missing images, the script stopped at the last.
	slices.SortStableFunc(signals, func(a, b *bundle.Signal) int { return a.LinesAfter - b.LinesAfter })
	finding := stopsInstall(p.Bundle, signals)
	finding.Summary = errtext.Quote(signals[0].Key) + ", which points to an installer, release image or boot image of different versions"
	finding.Steps = []lint.Step{
		{Text: "Compare the installer's release with the one that the host pulls.", Command: "openshift-install version; echo $OPENSHIFT_INSTALL_RELEASE_IMAGE_OVERRIDE"},
		{
			Text:    "Take the installer from the release itself, and start again in an empty directory with the boot image that it names.",
			Command: "oc adm release extract --command openshift-install RELEASE_IMAGE && ./openshift-install coreos print-stream-json",
		},
		waitForBootstrap(),
	}
	p.Report(finding)
}
