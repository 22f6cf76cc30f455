package logline

import (
	"bytes"
	"cmp"
	"strings"
)

// Unit returns the unit that a journal line belongs to.
func (l Line) Unit() string { return UnitName(string(l.Subject())) }

// Subject is the line's tag, except that what systemd says about a service goes to that service.
func (l Line) Subject() []byte {
	if string(l.Tag) != "systemd" && string(l.Tag) != "init.scope" {
		return l.Tag
	}
	word, _, _ := bytes.Cut(l.Message, []byte(" "))
	// Generated names, such as those of sessions and containers, would make a unit each.
	if unit, ok := bytes.CutSuffix(word, []byte(".service:")); ok && bytes.IndexByte(unit, '@') < 0 {
		return unit
	}
	return l.Tag
}

// UnitName maps a journal's tag to the unit that writes under it.
func UnitName(tag string) string {
	name := strings.TrimSuffix(strings.TrimSuffix(tag, ".service"), ".sh")
	return cmp.Or(unitOfProgram[name], name)
}

var unitOfProgram = map[string]string{
	"hyperkube": "kubelet", "kubenswrapper": "kubelet", "configure-ovs": "ovs-configuration", "rpm-ostree": "rpm-ostreed",
	"nm-dispatcher":          "NetworkManager-dispatcher",
	"release-image-download": "release-image", "report-progress": "progress", "bootstrap-pivot": "release-image-pivot",
}
