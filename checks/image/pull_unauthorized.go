package image

import (
	"fmt"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func pullUnauthorized() *lint.Check {
	return &lint.Check{
		ID:    "image/pull-unauthorized",
		Title: "The pull secret has no valid entry for a registry",
		Doc: "A registry or mirror keeps refusing the credentials for an image that the platform needs. " +
			"Catalogs, samples, users' images and the API server's own Unauthorized are passed over.",
		Layer:    lint.LayerImage,
		Needs:    ongoing.NeedPulls(),
		Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Causes:   ongoing.PullSymptoms(),
		Run:      runPullUnauthorized,
	}
}

func runPullUnauthorized(p *lint.Pass) error {
	for _, failures := range refusedPulls(p.Bundle, neterr.Unauthorized) {
		f, registry := failures.PullFinding(p.Bundle), failures[0].Registry()
		f.Summary = fmt.Sprintf("the pull secret has no valid entry for %s, so %s cannot pull %s %s",
			source(failures[0]), failures.Who(), describe(failures), failures.Quote())
		verify := lint.Step{
			Text:    "List the registries in the pull secret. A registry also answers like this for a repository that does not exist.",
			Command: "oc -n openshift-config extract secret/pull-secret --to=- | jq '.auths | keys'",
		}
		fix := lint.Step{
			Text:    "Add a working entry for " + registry + " to a copy of the whole secret, and store that.",
			Command: "oc -n openshift-config set data secret/pull-secret --from-file=.dockerconfigjson=pull-secret.json",
			Risk:    "It replaces every entry on all nodes; before 4.7.4 they also reboot in turn.",
		}
		if ongoing.Installing(p.Bundle) {
			verify.Command = lint.OnHost(p.Host(string(bundle.Bootstrap)), "sudo jq '.auths | keys' /root/.docker/config.json")
			fix = lint.Step{Text: "Put a working entry for " + registry + " in pullSecret of install-config.yaml, and install again " +
				"from new Ignition files. A placeholder secret works only with OKD's own installer."}
		}
		f.Steps = []lint.Step{verify, fix, failures.ConfirmPull()}
		p.Report(f)
	}
	return nil
}
