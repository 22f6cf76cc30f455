package cloud

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var (
	kindCredentialsRequest = bundle.Kind{Group: "cloudcredential.openshift.io", Name: "CredentialsRequest"}

	credentialsRefused = &bundle.Pattern{
		Literals: []string{
			"InvalidClientTokenId", "AuthFailure", "UnauthorizedOperation", "SignatureDoesNotMatch", "InvalidAccessKeyId", "ExpiredToken", "AccessDenied",
			"NoCredentialProviders", "WebIdentityErr", "InvalidIdentityToken", "AADSTS", "AuthorizationFailed", "invalid_grant", "googleapi: Error 40",
			"incorrect user name or password", "Permission to perform this operation was denied", "The request you have made requires authentication",
			": Authentication failed", "Error during SSO authentication",
		},
		Regexp: `(?P<error>\b(?:InvalidClientTokenId|AuthFailure|UnauthorizedOperation|SignatureDoesNotMatch|InvalidAccessKeyId|ExpiredToken|AccessDenied|NoCredentialProviders|WebIdentityErr|InvalidIdentityToken):` +
			`|AADSTS\d+|\bAuthorizationFailed\b|invalid_grant|googleapi: Error (?:401|403: (?:Required|Permission|The caller|Request had insufficient|\S+ does not have))` +
			`|(?:Cannot complete login due to an )?incorrect user name or password|Permission to perform this operation was denied|The request you have made requires authentication` +
			`|(?:provider client|providerClient|authenticat\w+)[^:]*: Authentication failed|Error during SSO authentication)`,
	}
	requestsFailing = &bundle.Pattern{
		Literals: []string{"credentials requests are failing to sync"},
		Regexp:   `(?P<error>\b[1-9]\d* of \d+ credentials requests are failing to sync)`,
	}
	secretMissing = &bundle.Pattern{
		Literals: []string{`cloud-credentials" not found`, `cloud-credentials\" not found`},
		Regexp:   `(?P<error>[Ss]ecrets? \\*"[\w-]*cloud-credentials\\*" not found)`,
	}
)

func credentials() *lint.Check {
	return &lint.Check{
		ID:    "cloud/credentials",
		Title: "The cloud credentials are wrong, expired, missing or too weak",
		Doc: "Reports a provider that keeps refusing the cluster's credentials, credentials requests that fail to sync, and a credentials " +
			"secret that stays missing. It passes over requests for other platforms, new keys in their first minutes, and identity providers.",
		Layer:    lint.LayerCloud,
		Needs:    append(needProviderCalls(), lint.NeedObjects(bundle.KindClusterOperator), lint.NeedObjects(kindCredentialsRequest)),
		Kinds:    []bundle.Kind{kindCredentialsRequest},
		Patterns: []*bundle.Pattern{credentialsRefused, requestsFailing, secretMissing},
		Causes:   append(missingMachines(), lint.Effects(lint.WholeCluster, "cloud/uninitialized-taint", "dns/apps-wildcard-missing")...),
		Run:      runCredentials,
	}
}

func runCredentials(pass *lint.Pass) error {
	var f lint.Finding
	refusals := providerErrors(pass.Bundle, credentialsRefused)
	for _, s := range refusals {
		f.Observe(s)
		f.Summary = cmp.Or(f.Summary, fmt.Sprintf("the provider refuses the cloud credentials of %s: %s", ongoing.Source(s), errtext.Quote(fromMatch(s))))
	}
	unsynced := false
	for _, request := range pass.Objects(kindCredentialsRequest) {
		i := slices.IndexFunc(request.Conditions, func(c bundle.Condition) bool {
			return (c.Type == "InsufficientCloudCreds" || c.Type == "CredentialsProvisionFailure") && c.Status == "True" && pass.Lasted(c.Since, settling)
		})
		if i >= 0 && request.Condition("Ignored").Status != "True" {
			c := request.Conditions[i]
			f.Subjects, f.Evidence, unsynced = append(f.Subjects, lint.SubjectOf(request)), append(f.Evidence, request.CiteCondition(c)), true
			f.Summary = cmp.Or(f.Summary, fmt.Sprintf("the cloud credentials for %s cannot be provisioned: %s", request.Name, errtext.Quote(cmp.Or(c.Message, c.Reason, c.Type))))
		}
	}
	for _, s := range ongoing.Signals(pass.Bundle, requestsFailing, settling) {
		f.Observe(s)
		f.Summary, unsynced = cmp.Or(f.Summary, "the cluster's components get no cloud credentials: "+s.Capture("error")), true
	}
	for _, s := range pass.Failing(secretMissing) {
		// Every install lacks these secrets until the credential operator has run.
		if callsProvider(s.Origin) && s.Lasted(4*settling) {
			if f.Summary == "" {
				f.Summary, f.Confidence = fmt.Sprintf("%s has no cloud credentials: %s", ongoing.Source(s), errtext.Quote(fromMatch(s))), lint.Likely
			}
			f.Observe(s)
		}
	}
	if f.Summary == "" {
		return nil
	}
	if f.Affects = []lint.Subject{lint.Operator("cloud-credential")}; unsynced {
		f.Affects = append(f.Affects, lint.Operator("machine-api"), lint.Operator("image-registry"), lint.Operator("ingress"), lint.Operator("storage"))
	}
	f.Steps = []lint.Step{
		{Text: "See which credentials fail, and why.", Command: "oc -n openshift-cloud-credential-operator logs deployment/cloud-credential-operator -c cloud-credential-operator --tail=50"},
		{Text: "Put lasting credentials with the documented rights in the provider's secret in kube-system; session tokens and assumed roles do not work there. In manual mode, create each component's secret."},
		{Text: "Confirm that the operators and machines recover.", Command: "oc get clusteroperators && oc -n openshift-machine-api get machines"},
	}
	if onlyInstaller(refusals) && !unsynced {
		f.Steps = installAgain("Give the installer lasting credentials with the documented rights.")
	}
	pass.Report(f)
	return nil
}
