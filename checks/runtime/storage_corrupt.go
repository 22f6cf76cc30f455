package runtime

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/signs"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var storeDamage = sift.Finder(`(layer not known|(?:error )?creating read-write layer.*|(?:readlink|l?[sS]tat|open) /var/lib/container.*|` +
	`error recreating the missing symlinks.*|locating item named.*|missing parent.*)`)

func storageCorrupt() *lint.Check {
	damage := &bundle.Pattern{
		Literals: []string{
			"layer not known", "creating read-write layer", "/storage/overlay/l/", "/storage/overlay/l:", "error recreating the missing symlinks",
			"locating item named", "failed to create snapshot: missing parent", "failed to stat parent: stat /var/lib/containerd",
		},
		In: append(aboutNodes(), bundle.InRecord, bundle.InCondition),
		Key: func(text string) (string, bool) {
			otherCause := sift.ContainsAny(text, "no space left", "quota exceeded", "read-only file system", "lowerdir=")
			removal := sift.ContainsAny(strings.ToLower(text), "remov", "delet", "unmount", "disk usage", "stats")
			return podKey(text), !otherCause && (!removal || sift.ContainsAny(text, "creating", "CreateContainer", "CreatePodSandbox"))
		},
	}
	return &lint.Check{
		ID:    "runtime/storage-corrupt",
		Title: "A host's container store is inconsistent, typically after a hard power-off",
		Doc: "The runtime cannot find layers or links that its own store lists, so it cannot create containers. " +
			"Such errors are passed over while a container or image is being removed, when the disk is full, and when the pod then starts.",
		Layer:    lint.LayerRuntime,
		Needs:    nodeVoices(),
		Patterns: []*bundle.Pattern{damage},
		Run:      func(p *lint.Pass) error { reportDamage(p, p.Signals(damage)); return nil },
	}
}

func reportDamage(p *lint.Pass, signals []*bundle.Signal) {
	finding, stuck := lint.Finding{Confidence: lint.Likely}, victims{}
	for _, s := range signals {
		lone := s.Count == 1 && strings.Contains(s.Last.Text, "level=warn")
		if !signs.GoesOn(s, 5*time.Minute) || lone || started(p.Bundle, s) {
			continue
		}
		if stuck.add(&finding, s); s.Count >= 3 || len(finding.Evidence) > 1 {
			finding.Confidence = lint.Confirmed
		}
	}
	if len(finding.Evidence) == 0 {
		return
	}
	for _, host := range stuck.hosts {
		if finding.Stops(lint.Unit(host.Name, "crio")); host.Node == nil || !host.Node.Ready() {
			finding.Stops(lint.Host(host.Name))
		}
	}
	text := finding.Evidence[0].Text
	finding.Summary = fmt.Sprintf("the container storage%s is corrupt, so %s cannot start: %s",
		stuck.where(), stuck.who(), errtext.Quote(cmp.Or(storeDamage(text), errtext.Clue(text))))
	finding.Steps = []lint.Step{
		{Text: "Check that the runtime keeps failing on its store.", Command: lint.OnHost(stuck.host(), "sudo journalctl -b -u crio -u kubelet -g 'layer|overlay' -n 20")},
		{
			Text:    "Drain the node if you can, wipe the store and reboot.",
			Command: lint.OnHost(stuck.host(), "sudo systemctl stop kubelet; sudo crictl rmp -fa; sudo systemctl stop crio && sudo crio wipe -f && sudo systemctl reboot"),
			Risk:    "Removes every container and image on the host, which must be able to pull them again. On a master, etcd must have a member to spare.",
		},
		stuck.confirm(),
	}
	p.Report(finding)
}
