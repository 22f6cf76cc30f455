package image

import (
	"cmp"
	"fmt"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func manifestUnknown() *lint.Check {
	return &lint.Check{
		ID:    "image/manifest-unknown",
		Title: "A registry or mirror lacks an image that the platform needs",
		Doc: "The registry answers but does not have the image: a pruned build, a wrong tag or an incomplete mirror. Where mirrors " +
			"failed too, their error counts and not the source's. A miss after which the pull succeeds, catalogs, samples " +
			"and users' images are passed over.",
		Layer:    lint.LayerImage,
		Needs:    ongoing.NeedPulls(),
		Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Causes:   ongoing.PullSymptoms(),
		Run:      runManifestUnknown,
	}
}

func runManifestUnknown(p *lint.Pass) error {
	for _, failures := range refusedPulls(p.Bundle, neterr.ManifestUnknown) {
		f := failures.PullFinding(p.Bundle)
		f.Summary = fmt.Sprintf("%s does not have %s, which %s needs %s", source(failures[0]), describe(failures), failures.Who(), failures.Quote())
		verify := lint.Step{Text: "Ask the registry for the image.", Command: lint.Shell("oc image info %s", cmp.Or(failures.Image(), "IMAGE"))}
		fix := lint.Step{Text: "Correct the image's name. For a release, use a published one and its own installer: nightly and CI builds are pruned within days."}
		if failures[0].Err.Mirror {
			verify = lint.Step{Text: "See which mirrors the host is told to use.", Command: lint.OnHost(failures.Host(), "cat /etc/containers/registries.conf")}
			fix = lint.Step{
				Text:    "Mirror exactly this release again, into the repository that the host asks.",
				Command: lint.Shell("oc adm release mirror --from RELEASE_IMAGE --to %s", failures[0].Registry()+"/REPOSITORY"),
			}
		}
		f.Steps = []lint.Step{verify, fix, failures.ConfirmPull()}
		p.Report(f)
	}
	return nil
}
