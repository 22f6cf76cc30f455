package workload

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	kindRoleBinding        = bundle.Kind{Group: "rbac.authorization.k8s.io", Name: "RoleBinding"}
	kindClusterRoleBinding = bundle.Kind{Group: kindRoleBinding.Group, Name: "ClusterRoleBinding"}
)

type bindingFields struct {
	RoleRef  struct{ Name string }
	Subjects []struct{ Kind, Namespace, Name string }
}

func rbacDenied() finder.Finder {
	return finder.Finder{
		ID: "workload/rbac-denied", Kinds: []bundle.Kind{kindRoleBinding, kindClusterRoleBinding},
		Captures: "home account verb resource group in gap binding roles",
		Review: func(p *lint.Pass, found []finder.Match, report finder.Report) {
			// A program that passes on another's error is not the one that is denied.
			found = sift.Where(found, func(m finder.Match) bool { return m.Signal.Namespace == "" || m.Signal.Namespace == m.Captures["home"] })
			accounts := sift.Group(found, func(m finder.Match) string { return m.Captures["home"] + "/" + m.Captures["account"] })
			// An API server that has just started denies everyone.
			const burst = 3
			isBurst := len(sift.Where(accounts, func(all []finder.Match) bool { return bundle.IsPlatform(all[0].Captures["home"]) })) > burst
			for _, all := range accounts {
				if home := all[0].Captures["home"]; !bundle.IsPlatform(home) || !isBurst && p.Change.Kind != bundle.Install {
					all[0].Severity = pods.Severity(home)
					explainDenial(p.Bundle, &all[0])
					report(all...)
				}
			}
		},
	}
}

// explainDenial holds the account against the bindings.
func explainDenial(b *bundle.Bundle, m *finder.Match) {
	c := m.Captures
	bindings := slices.Concat(bundle.All[bindingFields](b, kindRoleBinding), bundle.All[bindingFields](b, kindClusterRoleBinding))
	var roles []string
	var reaches bool
	for _, binding := range bindings {
		for _, s := range binding.Fields.Subjects {
			switch {
			case s.Kind != kindServiceAccount.Name || s.Name != c["account"] || strings.HasPrefix(binding.Fields.RoleRef.Name, "system:openshift:scc:"):
			case s.Namespace == c["home"] || s.Namespace == "" && binding.Namespace == c["home"]:
				roles, reaches = append(roles, binding.Fields.RoleRef.Name), reaches || binding.Namespace == "" || binding.Namespace == c["in"]
			case s.Name != "default" && (binding.Namespace == "" || binding.Namespace == c["in"]):
				c["binding"] = binding.Name + " names it in the namespace " + s.Namespace
				m.Evidence = append(m.Evidence, binding.Cite("subject: "+s.Namespace+"/"+s.Name, "subjects", s.Name))
			}
		}
	}
	whole := b.Whole(kindClusterRoleBinding, "") && (c["in"] == "" || len(b.Objects(kindRoleBinding)) == 0 || b.Whole(kindRoleBinding, c["in"]))
	switch c["roles"] = phrase.List(roles); {
	case reaches:
		c["gap"] = "rule"
	case c["binding"] != "":
		c["gap"] = "subject"
	case len(roles) > 0 && b.Whole(kindClusterRoleBinding, ""):
		c["gap"] = "scope"
	case c["account"] == "default":
		c["gap"] = "default-account"
	case whole:
		c["gap"] = "binding"
	}
}
