package network

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// holder returns the first holder that has a name, or a zero claim.
func (c clash) holder() claim {
	for _, h := range c.holders {
		if h.program != "" {
			return h
		}
	}
	return claim{}
}

func (c clash) confirmed() bool {
	seen := slices.ContainsFunc(c.holders, func(h claim) bool { return h.basis != fromHabit })
	if c.latent() {
		return c.holders[0].basis == fromSocket || c.holders[0].basis == fromHAProxy
	}
	return c.certain || seen
}

func (t portTable) finding(group []clash) lint.Finding {
	f := lint.Finding{Severity: lint.Warning, Confidence: lint.Likely}
	lead := group[max(0, slices.IndexFunc(group, func(c clash) bool { return c.holder().program != "" }))]
	for _, c := range append([]clash{lead}, group...) {
		if c.confirmed() {
			f.Confidence = lint.Confirmed
		}
		if !c.survived && c.OfPlatform() {
			f.Severity = lint.Error
		}
		if c.Host != nil {
			f.Subjects = append(f.Subjects, lint.Host(c.Host.Name))
		}
		f.Subjects, f.Periods = append(f.Subjects, lint.SubjectsOf(c.Origin)...), append(f.Periods, c.period)
		if !c.survived {
			t.takeDown(&f, c.claim)
		}
		f.Evidence = append(f.Evidence, c.story()...)
	}
	f.Summary, f.Steps = portSummary(lead, group), t.portSteps(lead)
	return f
}

// takeDown says what stops with a program that cannot have its port.
func (t portTable) takeDown(f *lint.Finding, c claim) {
	f.Stops(slices.DeleteFunc(lint.SubjectsOf(c.Origin), func(s lint.Subject) bool { return s == hostOrAny(c.Host) })...)
	switch {
	case c.Unit == "kubelet", c.Unit == "crio":
		f.Stops(hostOrAny(c.Host))
	case c.program == "network-operator":
		// Nodes that have their plugin keep it.
		breakPodNetwork(f, slices.DeleteFunc(slices.Clone(t.Hosts), isReady)...)
	case c.program == "sdn", strings.HasPrefix(c.program, "ovnkube"):
		breakPodNetwork(f, c.Host)
	case c.Namespace == routerNamespace:
		if _, ready := routerPods(t.Bundle); len(ready) == 0 {
			f.Breaks = append(f.Breaks, needs(lint.Routes, "", lint.Reach)...)
		}
	}
}

// story puts who has the port before who failed to get it, and then what backs up each.
func (c clash) story() []bundle.Evidence {
	var held []bundle.Evidence
	for i, h := range c.holders {
		if i == 0 || h.basis != c.holders[i-1].basis {
			held = append(held, h.evidence)
		}
	}
	failed := slices.Concat(c.proof[:min(1, len(c.proof))], []bundle.Evidence{c.evidence}, c.proof[min(1, len(c.proof)):])
	if len(held) == 0 || c.holders[0].basis == fromHabit {
		return append(failed, held...)
	}
	return slices.Concat(held[:1], failed[:1], held[1:], failed[1:])
}

func portSummary(lead clash, group []clash) string {
	var losers, holders []string
	var hosts []*bundle.Host
	for _, c := range group {
		// An operator's message only repeats what one of its pods said.
		repeats := c.Object != nil && c.Pod == "" && len(losers) > 0
		if c.program != "" && !repeats {
			losers = append(losers, c.program)
		}
		if name := c.holder().program; name != "" {
			holders = append(holders, name)
		}
		if c.Host != nil && c.Host.Name != bundle.UnknownHost && !slices.Contains(hosts, c.Host) {
			hosts = append(hosts, c.Host)
		}
	}
	loser, where := cmp.Or(phrase.List(losers), "a program"), ""
	if len(hosts) == 1 {
		where = " on " + hosts[0].Label()
	} else if len(hosts) > 1 {
		where = " on " + phrase.Count(len(hosts), "host")
	}
	switch {
	case len(holders) == 0 && lead.unscheduled:
		return fmt.Sprintf("%s cannot be scheduled: %s that it needs is taken on every node that could run it", loser, lead.endpoint)
	case len(holders) == 0:
		return fmt.Sprintf("%s cannot get %s%s: it is already in use, and the bundle does not show by what", loser, lead.endpoint, where)
	case lead.latent() && lead.survived:
		return fmt.Sprintf("%s and %s both want %s%s, and whichever starts second cannot have it", phrase.List(holders), loser, lead.endpoint, where)
	}
	holds := agree(holders, "holds", "hold")
	if lead.holder().basis == fromHabit {
		holds = "probably " + holds
	}
	if lead.unscheduled {
		where = " in order to be scheduled"
	} else if where != "" {
		where = "," + where
	}
	return fmt.Sprintf("%s %s %s, which %s %s%s", phrase.List(holders), holds, lead.endpoint, loser, agree(losers, "needs", "need"), where)
}

// agree picks the form of a verb for a list of names that may repeat.
func agree(names []string, singular, plural string) string {
	if slices.ContainsFunc(names, func(name string) bool { return name != names[0] }) {
		return plural
	}
	return singular
}

func (t portTable) portSteps(c clash) []lint.Step {
	holder, loser := c.holder(), cmp.Or(c.program, "the program")
	host := cmp.Or(c.Host, holder.Host)
	flags := "-tlnp"
	if c.udp {
		flags = "-ulnp"
	}
	listener := lint.OnHost(host, lint.Shell("sudo ss "+flags+" sport = %s", ":"+strconv.Itoa(c.port)))
	verify := lint.Step{Text: fmt.Sprintf("See which process listens on %s.", c.endpoint), Command: listener}
	if c.unscheduled {
		verify = lint.Step{Text: "See which host ports the pod asks for.", Command: lint.Shell("oc -n %s describe pod %s", c.Namespace, c.Pod)}
	}
	fix := lint.Step{Text: fmt.Sprintf("Move %s or %s to a free port, or run them on different hosts.", cmp.Or(holder.program, "that process"), loser)}
	switch {
	case holder.program != haproxy:
	case t.runsOnPremHAProxy(holder):
		fix = lint.Step{Text: "This is the cluster's own API load balancer, and its monitor undoes edits to haproxy.cfg."}
		if c.port == 9443 {
			fix.Text += " Update to a release in which it listens on 9445: 4.6, or a late 4.4 or 4.5."
			fix.Command = "oc adm upgrade"
		} else {
			fix.Text += fmt.Sprintf(" Move %s to a free port, or off the masters.", loser)
		}
	case slices.ContainsFunc(c.holders, func(h claim) bool { return h.basis == fromHAProxy }):
		fix = lint.Step{
			Text:    "Give haproxy a free port in the bind line of /etc/haproxy/haproxy.cfg, then restart it.",
			Command: lint.OnHost(host, "sudo systemctl restart haproxy"),
			Risk:    "Its clients lose their connections and must use the new port.",
		}
	}
	confirm := lint.Step{Text: fmt.Sprintf("Confirm that %s has the port.", loser), Command: listener}
	if c.Pod != "" && c.Namespace != "" {
		confirm = lint.Step{
			Text:    fmt.Sprintf("Confirm that %s stays up; its next start can be 5 minutes away.", loser),
			Command: lint.Shell("oc -n %s get pod %s -w", c.Namespace, c.Pod),
		}
	}
	if c.unscheduled {
		confirm.Text = fmt.Sprintf("Confirm that %s is scheduled.", loser)
	}
	return []lint.Step{verify, fix, confirm}
}

func (t portTable) runsOnPremHAProxy(holder claim) bool {
	isOwn := isOnPremNamespace(holder.Namespace) || holder.Container == "haproxy-monitor"
	return isOwn || t.haproxyPod(holder.Host) != nil ||
		slices.ContainsFunc(holder.Host.Containers, func(c *bundle.Container) bool { return c.Name == "haproxy-monitor" })
}
