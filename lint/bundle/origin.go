package bundle

// OfPlatform reports whether the text may be the cluster's own, rather than an application's.
func (o Origin) OfPlatform() bool { return o.Namespace == "" || IsPlatform(o.Namespace) }

// OfHost reports whether a host's own service wrote the text, rather than a pod or a machine outside the cluster.
func (o Origin) OfHost() bool {
	switch o.Medium {
	case InJournal, InSerialLog, InRecord, InOtherLog:
		return true
	}
	return o.Host != nil && o.Host.Role == Bootstrap && o.Medium != InCollection
}

// Outside reports whether the text comes from the installer's or the collector's machine.
func (o Origin) Outside() bool { return o.Medium == InInstallerLog || o.Medium == InCollection }

// Label returns the host's name as a sentence needs it. The host may be nil.
func (h *Host) Label() string {
	switch {
	case h == nil || h.Name == UnknownHost:
		return "the host"
	case h.Role == Bootstrap:
		return "the bootstrap host"
	}
	return h.Name
}
