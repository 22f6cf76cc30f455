package objects

import (
	_ "embed"
	"slices"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/table"
)

const configGroup = "config.openshift.io"

func is(r kubeapi.Resource, names ...string) bool {
	return slices.Contains(names, r.GroupResource().String())
}

//go:embed kinds.yaml
var kindsFile []byte

// A set names resources as PLURAL.GROUP, and whole groups as *.GROUP.
type set []string

func (s set) has(r kubeapi.Resource) bool { return is(r, s...) || slices.Contains(s, "*."+r.Group) }

// A catalog is kinds.yaml, which explains each set.
type catalog struct {
	Surveyed, First, Second, Inspected, Namespaced, Everywhere, Unwanted set
	FilesAndList, FilesOnly, ClusterFilesOnly                            set
	Operators                                                            []string
	Tallies                                                              []tally
}

var kinds = table.Lazy[catalog](kindsFile)

func (c catalog) urgency(r kubeapi.Resource) int {
	return slices.Index([]bool{c.Second.has(r), c.First.has(r)}, true)
}

func inspected(r kubeapi.Resource) bool {
	return slices.Contains(r.Categories, "all") || kinds().Inspected.has(r)
}

// wanted reports whether a resource is collected without anything pointing to it.
func wanted(r kubeapi.Resource) bool {
	if r.Namespaced {
		return inspected(r) || kinds().Namespaced.has(r) || kinds().Everywhere.has(r)
	}
	return !barred(r) && !kinds().Unwanted.has(r)
}

// barred resources are never read, whatever points to them: their very names have been tokens.
func barred(r kubeapi.Resource) bool {
	return r.Group == "oauth.openshift.io" && r.Resource != "oauthclients"
}

// selector leaves out the copy of each operator's ClusterServiceVersion that OLM puts in every namespace.
func selector(r kubeapi.Resource) string {
	if is(r, "clusterserviceversions.operators.coreos.com") {
		return "!olm.copiedFrom"
	}
	return ""
}

// forms says which files a resource gets.
func forms(r kubeapi.Resource) (list, each bool) {
	filesOnly := kinds().FilesOnly.has(r) || !r.Namespaced && kinds().ClusterFilesOnly.has(r)
	return !filesOnly, filesOnly || kinds().FilesAndList.has(r)
}

// crashesOmc reports whether omc cannot open a bundle that lists obj.
func crashesOmc(r kubeapi.Resource, obj map[string]any) bool {
	status, _ := obj["status"].(map[string]any)
	return is(r, "infrastructures."+configGroup) && status["platformStatus"] == nil
}
