package layout

import "strings"

// refinements complete what a path template cannot express, or reject the match.
var refinements = map[string]func(*Meaning) bool{
	"journalOptions":        journalOptions,
	"splitPodDirectory":     splitPodDirectory,
	"splitResourceGroup":    splitResourceGroup,
	"supportBundleResource": supportBundleResource,
	"isPlatformEvents":      isPlatformEvents,
	"apiGroup":              apiGroup,
	"namespaceObject":       namespaceObject,
	"splitContainerID":      splitContainerID,
	"serialHost":            serialHost,
	"splitCIPodLog":         splitCIPodLog,
}

// journalOptions reads the options that sos writes into a journal's file name.
func journalOptions(m *Meaning) bool {
	options := m.Unit
	_, unit, _ := strings.Cut(options, "_--unit_")
	m.Unit, _, _ = strings.Cut(unit, "_--")
	m.Previous = strings.Contains(options, "_--boot_-1")
	return !strings.Contains(options, "verbose")
}

// splitPodDirectory takes the kubelet's NAMESPACE_POD_UID/CONTAINER/N.log apart.
func splitPodDirectory(m *Meaning) bool {
	parts, name := strings.Split(m.Pod, "_"), m.Unit
	if len(parts) != 3 || !strings.Contains(name, ".log") {
		return false
	}
	m.Namespace, m.Pod, m.Unit, m.Previous = parts[0], parts[1], "", !strings.HasSuffix(name, ".log")
	return true
}

func splitResourceGroup(m *Meaning) (ok bool) {
	m.Resource, m.Group, ok = strings.Cut(m.Resource, ".")
	return ok
}

func supportBundleResource(m *Meaning) bool {
	name := m.Resource
	m.Resource, m.Group, _ = strings.Cut(table().SupportBundleTypes[name], ".")
	switch {
	case strings.Contains(name, "-errors"), name == "groups", name == "resources", name == "auth-cani-list", name == "custom-resource-definitions":
		m.Content = Ignored
	case m.Resource == "":
		m.Content = Unknown // the objects must name their own kind
	}
	return true
}

// isPlatformEvents keeps any folder called "events" from passing for the archive's, which covers operators' namespaces.
func isPlatformEvents(m *Meaning) bool {
	return strings.HasPrefix(m.Namespace, "openshift-")
}

// apiGroup rejects a folder that merely happens to be called "namespaces".
func apiGroup(m *Meaning) bool {
	switch m.Group {
	case "core":
		m.Group = ""
	case "apps", "batch", "policy", "autoscaling", "extensions":
	default:
		return strings.Contains(m.Group, ".")
	}
	return true
}

func namespaceObject(m *Meaning) bool {
	ownFile := m.Resource == m.Namespace
	m.Namespace, m.Resource = "", "namespaces"
	return ownFile
}

// splitContainerID takes NAME-ID or a bare ID apart.
func splitContainerID(m *Meaning) bool {
	cut := strings.LastIndexByte(m.Container, '-')
	if id := m.Container[cut+1:]; len(id) >= 12 && strings.Trim(id, "0123456789abcdef") == "" {
		m.Container, m.ContainerID = m.Container[:max(cut, 0)], id
	}
	return true
}

func serialHost(m *Meaning) bool {
	m.Host = strings.TrimSuffix(m.Host, "-serial")
	switch {
	case strings.Contains(m.Host, "bootstrap"):
		m.Role = RoleBootstrap
	case strings.Contains(m.Host, "master"), strings.Contains(m.Host, "control-plane"):
		m.Role = RoleMaster
	case strings.Contains(m.Host, "worker"):
		m.Role = RoleWorker
	}
	return true
}

// splitCIPodLog takes NAMESPACE_POD_CONTAINER[_previous] apart; no such name holds an underscore.
func splitCIPodLog(m *Meaning) bool {
	var name string
	name, m.Previous = strings.CutSuffix(m.Pod, "_previous")
	parts := strings.Split(name, "_")
	if len(parts) != 3 {
		return false
	}
	m.Namespace, m.Pod, m.Container = parts[0], parts[1], parts[2]
	return true
}
