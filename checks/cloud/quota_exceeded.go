package cloud

import (
	"fmt"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Rate limits (RequestLimitExceeded, "Quota exceeded for quota metric") and ResourceQuotas ("exceeded quota:") are left out.
var quotaReached = &bundle.Pattern{
	Literals: []string{
		"LimitExceeded", "QuotaExceeded", "QUOTA_EXCEEDED", "Quota '", "Quota exceeded", "results in exceeding", "Resource quota of",
		"CountLimitReached", "TooManyLoadBalancers", "TooManyBuckets", "MaxSpotInstanceCountExceeded", "exceeds allowed", "more vCPU capacity than", "more instances (", "OverQuota",
	},
	Regexp: `(?P<error>\b(?:Instance|Vcpu|Volume|Address|Vpc|NatGateway|NetworkInterface|SecurityGroup|RulesPerSecurityGroup|Resource)LimitExceeded\b` +
		`|\bQuotaExceeded\b[\\":]|QUOTA_EXCEEDED|Quota '\w+' exceeded|Quota exceeded for (?:resources|cores|ram|instances|compute_units)|Quota exceeded: |OverQuota` +
		`|(?:[Oo]peration )?results in exceeding (?:approved|quota)|Resource quota of \w+ exceeded|\w+CountLimitReached|TooManyLoadBalancers|TooManyBuckets|MaxSpotInstanceCountExceeded` +
		`|exceeds allowed \w+ quota|You have requested more (?:vCPU capacity|instances))`,
}

func quotaExceeded() *lint.Check {
	return &lint.Check{
		ID:    "cloud/quota-exceeded",
		Title: "The cloud account has reached a quota",
		Doc: "Reports a provider that refuses more instances, cores, disks, addresses or load balancers, from machines, events and logs. " +
			"It passes over Kubernetes ResourceQuotas, API rate limits, and the errors of a machine that came to run.",
		Layer:    lint.LayerCloud,
		Needs:    needProviderCalls(),
		Patterns: []*bundle.Pattern{quotaReached},
		Causes:   missingMachines(),
		Run: func(pass *lint.Pass) error {
			signals := providerErrors(pass.Bundle, quotaReached)
			if len(signals) == 0 {
				return nil
			}
			f := lint.Finding{
				Summary: fmt.Sprintf("the cloud account is out of quota, which stops %s: %s", ongoing.Source(signals[0]), errtext.Quote(fromMatch(signals[0]))),
				Steps: []lint.Step{
					{Text: "See which machines are missing.", Command: "oc -n openshift-machine-api get machinesets,machines"},
					{Text: "Raise that quota, free resources in the region, or choose a smaller size. A machine in the phase Failed is not tried again: delete it, and its machine set makes another."},
					{Text: "Confirm that the machines run and join.", Command: "oc get nodes -w"},
				},
			}
			if onlyInstaller(signals) {
				f.Steps = installAgain("Raise that quota, free resources in the region, or choose smaller or fewer machines in install-config.yaml.")
			}
			for _, s := range signals {
				f.Observe(s)
			}
			pass.Report(f)
			return nil
		},
	}
}
