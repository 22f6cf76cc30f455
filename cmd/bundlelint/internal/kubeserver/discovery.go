package kubeserver

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apimachinery/pkg/version"
)

func discoveryType(kind string) metav1.TypeMeta { return metav1.TypeMeta{APIVersion: "v1", Kind: kind} }

// discover answers for all paths that name no resource. Nothing answers for /readyz and its like, since "ok" would be a lie.
func (a *api) discover(w http.ResponseWriter, parts []string) error {
	asked := strings.Join(parts, "/")
	switch asked {
	case "version":
		return reply(w, a.version())
	case "api":
		return reply(w, metav1.APIVersions{TypeMeta: discoveryType("APIVersions"), Versions: []string{"v1"}})
	case "api/v1":
		return reply(w, a.resourceList(schema.GroupVersion{Version: "v1"}))
	case "apis":
		return reply(w, metav1.APIGroupList{TypeMeta: discoveryType("APIGroupList"), Groups: a.groups()})
	}
	for _, group := range a.groups() {
		if asked == "apis/"+group.Name {
			group.TypeMeta = discoveryType("APIGroup")
			return reply(w, group)
		}
		for _, v := range group.Versions {
			if asked == "apis/"+v.GroupVersion {
				return reply(w, a.resourceList(schema.GroupVersion{Group: group.Name, Version: v.Version}))
			}
		}
	}
	if strings.HasPrefix(asked, "openapi") {
		// Of this answer, clients show plain text but not a Status.
		http.Error(w, readOnly("the API's schema, for a change or for explain,").Error(), http.StatusForbidden)
		return nil
	}
	return notCollected("the bundle does not hold /%s, which only the live cluster can answer", asked)
}

func (a *api) groups() (groups []metav1.APIGroup) {
	for _, r := range a.resources {
		if r.Group == "" {
			continue
		}
		v := metav1.GroupVersionForDiscovery{GroupVersion: r.Group + "/" + r.Version, Version: r.Version}
		i := slices.IndexFunc(groups, func(g metav1.APIGroup) bool { return g.Name == r.Group })
		if i < 0 {
			groups = append(groups, metav1.APIGroup{Name: r.Group, PreferredVersion: v, Versions: []metav1.GroupVersionForDiscovery{v}})
		} else if !slices.Contains(groups[i].Versions, v) {
			groups[i].Versions = append(groups[i].Versions, v)
		}
	}
	return groups
}

func (a *api) resourceList(v schema.GroupVersion) metav1.APIResourceList {
	list := metav1.APIResourceList{TypeMeta: discoveryType("APIResourceList"), GroupVersion: v.String()}
	for _, r := range a.resources {
		if r.Group == v.Group && r.Version == v.Version {
			listed := r.APIResource
			listed.Group, listed.Version, listed.Verbs = "", "", readVerbs()
			list.APIResources = append(list.APIResources, listed)
		}
	}
	// `get all` prints in this order.
	slices.SortFunc(list.APIResources, func(a, b metav1.APIResource) int { return cmp.Compare(a.Name, b.Name) })
	return list
}

// version is that of the newest kubelet, since no tool saves the API server's own answer and no kubelet may be newer.
func (a *api) version() version.Info {
	info, newest := version.Info{GitVersion: "v0.0.0-not-collected"}, utilversion.MajorMinor(0, 0)
	for _, node := range a.Nodes() {
		stated := node.Status.NodeInfo.KubeletVersion
		if v, err := utilversion.ParseGeneric(stated); err == nil && v.GreaterThan(newest) {
			info.GitVersion, newest = oneLine(stated), v
		}
	}
	info.Major, info.Minor = strconv.Itoa(int(newest.Major())), strconv.Itoa(int(newest.Minor()))
	return info
}
