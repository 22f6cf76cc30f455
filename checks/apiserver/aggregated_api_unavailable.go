package apiserver

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// backEndRollout is more than the gaps that installs and rollouts leave.
const backEndRollout = 10 * time.Minute

const apiGroup, apiVersion = `([a-z0-9-]+(?:\.[a-z0-9-]+)+)`, `(v\d+(?:(?:alpha|beta)\d+)?)`

var (
	groupsFailing = &bundle.Pattern{Key: failingServices, Literals: []string{
		"complete list of server APIs", "APIServicesAvailable: ", "is not ready: 503", ".openshift.io: not available",
		"failed with: failing or missing response from", "couldn't get resource list for",
	}}
	groupWordings = sift.Lazy(apiGroup + `/` + apiVersion +
		`: (?:the server is currently unable|stale GroupVersion|an error on the server|the server could not find|Got empty|received empty)` +
		`|"` + apiGroup + `\.` + apiVersion + `\\*" is not ready` +
		`|\b` + apiVersion + `\.` + apiGroup + `(?:: not available| failed with: failing)`)
)

// failingServices returns the names of the APIServices that a line complains of, separated by spaces.
func failingServices(text string) (string, bool) {
	var names []string
	// The expression is slow, so it is given only the few words from each that may name a group and its version.
	words := strings.Fields(text)
	for i, word := range words[:max(len(words)-1, 0)] {
		complains := strings.HasSuffix(word, ":") || words[i+1] == "is" || words[i+1] == "failed"
		if versioned := strings.Contains(word, ".") && strings.Contains(word, "v"); !complains || !versioned {
			continue
		}
		clause := strings.Join(words[i:min(i+7, len(words))], " ")
		if m := groupWordings().FindStringSubmatch(clause); m != nil {
			names = append(names, cmp.Or(m[2], m[4], m[5])+"."+cmp.Or(m[1], m[3], m[6]))
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " "), len(names) > 0
}

func aggregatedAPIUnavailable() finder.Finder {
	return finder.Finder{
		ID: "apiserver/aggregated-api-unavailable", Captures: "service apis harm backEnd inPlatform addOn stated podsReady itsPod podError",
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindAPIService), lint.NeedObjects(bundle.KindClusterOperator)},
		Patterns: []*bundle.Pattern{groupsFailing},
		Find: func(p *lint.Pass, report finder.Report) {
			for _, end := range sift.Group(complaints(p.Bundle), func(c complaint) string { return c.namespace }) {
				matches := backEnd(end).matches(p.Bundle)
				for i := range matches {
					if backEnd(end).expected(p.Bundle) {
						matches[i].Standing = bundle.Planned
					}
				}
				report(matches...)
			}
		},
	}
}

// complaint is one source's word that an APIService fails. The namespace of its back end may be unknown.
type complaint struct {
	service, namespace string
	*bundle.Signal
}

// backEnd is the complaints about the APIServices of one namespace.
type backEnd []complaint

func complaints(b *bundle.Bundle) []complaint {
	var all []complaint
	namespaces := map[string]string{}
	add := func(service string, s *bundle.Signal) {
		all = append(all, complaint{service, cmp.Or(namespaces[service], usualNamespace(service)), s})
	}
	for _, service := range bundle.All[struct {
		Spec struct{ Service struct{ Namespace string } }
	}](b, bundle.KindAPIService) {
		namespaces[service.Name] = service.Fields.Spec.Service.Namespace
		if c := service.Condition("Available"); c.Status == "False" && !service.Rendered && b.JudgeState(nil, c.Since, backEndRollout).Counts() {
			said := service.CiteCondition(c)
			said.Time = c.Since
			add(service.Name, &bundle.Signal{Origin: bundle.Origin{Object: service.Object, Condition: c}, First: said, Last: said})
		}
	}
	for _, s := range b.Ongoing(groupsFailing, bundle.Lasts(backEndRollout)) {
		for service := range strings.FieldsSeq(s.Key) {
			if s.Medium == bundle.InCondition || !overrules(b, b.Object(bundle.KindAPIService, "", service), s) {
				add(service, s)
			}
		}
	}
	return all
}

// overrules reports whether an APIService, which may be nil, is well. A client that goes on failing
// is believed even so, as when only one master cannot reach the back end.
func overrules(b *bundle.Bundle, service *bundle.Object, s *bundle.Signal) bool {
	if service == nil || service.Unwell() {
		return false
	}
	insists := b.Judge(s, bundle.Persistence{For: 15 * time.Minute, Times: 12, DespiteHealth: true}).Counts()
	return !insists || s.Last.Time.Sub(service.Condition("Available").Since) <= time.Minute
}

func usualNamespace(service string) string {
	_, group, _ := strings.Cut(service, ".")
	switch name, ours := strings.CutSuffix(group, ".openshift.io"); {
	case ours && (name == "oauth" || name == "user"):
		return "openshift-oauth-apiserver"
	case ours && slices.Contains([]string{"apps", "authorization", "build", "image", "project", "quota", "route", "security", "template"}, name):
		return "openshift-apiserver"
	case group == "metrics.k8s.io":
		return "openshift-monitoring"
	case group == "packages.operators.coreos.com":
		return "openshift-operator-lifecycle-manager"
	}
	return ""
}
