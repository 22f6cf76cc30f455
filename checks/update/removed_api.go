package update

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var kindRequestCount = bundle.Kind{Group: "apiserver.openshift.io", Name: "APIRequestCount"}

type caller struct {
	Username, UserAgent string
	RequestCount        int
}

func removedAPI() finder.Finder {
	return finder.Finder{
		ID: "update/removed-api", Kinds: []bundle.Kind{kindRequestCount}, Needs: []lint.Input{lint.NeedObjects(kindRequestCount)},
		Captures: "api dropped callers requests", Find: findRemovedAPIs,
	}
}

func findRemovedAPIs(p *lint.Pass, report finder.Report) {
	type fields struct {
		Status struct {
			RemovedInRelease release
			RequestCount     int
		}
	}
	h := hopOf(p)
	if !h.from.known() {
		p.NotChecked("the bundle does not show the cluster's version")
		return
	}
	for _, count := range bundle.All[fields](p.Bundle, kindRequestCount) {
		status := count.Fields.Status
		steps := status.RemovedInRelease.minor() - kubernetesAhead - h.from.minor()
		if status.RequestCount == 0 || steps < 1 || steps > max(h.steps(), 1) {
			continue
		}
		all := callersOf(count.Object)
		own := sift.Where(all, func(c caller) bool { return !c.ofPlatform(p.Bundle) })
		if len(all) > 0 && len(own) == 0 {
			continue
		}
		m := about(count.Object, count.Cite(count.Name+" has removedInRelease: "+string(status.RemovedInRelease), "status", "removedInRelease"), finder.Captures{
			"api": count.Name, "dropped": h.from.stream(steps), "requests": strconv.Itoa(status.RequestCount),
		})
		var names []string
		for _, c := range own {
			program, _, _ := strings.Cut(c.UserAgent, " ")
			names = append(names, strings.TrimSuffix(c.Username+" ("+program+")", " ()"))
			m.Evidence = append(m.Evidence, count.Cite("username: "+c.Username+", userAgent: "+c.UserAgent, "last24h", c.Username))
		}
		if m.Captures["callers"] = phrase.List(names); h.to != "" && steps <= h.steps() {
			m.Severity = lint.Warning
		}
		report(m)
	}
}

func callersOf(count *bundle.Object) (all []caller) {
	type hour struct{ ByNode []struct{ ByUser []caller } }
	var fields struct {
		Status struct {
			CurrentHour hour
			Last24h     []hour
		}
	}
	_ = count.Decode(&fields) // the callers then stay unknown
	for _, h := range append(fields.Status.Last24h, fields.Status.CurrentHour) {
		for _, node := range h.ByNode {
			all = append(all, node.ByUser...)
		}
	}
	return slices.DeleteFunc(all, func(c caller) bool { return c.RequestCount == 0 })
}

// ofPlatform is true for what is updated with the cluster or lists every API there is, as collectors do.
func (c caller) ofPlatform(b *bundle.Bundle) bool {
	account, isAccount := strings.CutPrefix(c.Username, "system:serviceaccount:")
	namespace, _, _ := strings.Cut(account, ":")
	managed := namespace == "kube-system" || len(b.Operators(namespace)) > 0 || strings.HasPrefix(namespace, "openshift-kube-") ||
		strings.HasPrefix(namespace, "openshift-must-gather")
	return isAccount && managed || slices.Contains([]string{"system:apiserver", "system:kube-controller-manager"}, c.Username) ||
		sift.ContainsAny(c.UserAgent, "cluster-policy-controller", "bundlegather")
}
