package diff

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/internal/peers"
)

// known returns the fields that differ, of those that both bundles give.
func known(fields ...bundle.Field) []bundle.Field {
	return sift.Where(fields, func(f bundle.Field) bool { return f.Old != "" && f.New != "" && f.Old != f.New })
}

func (c *comparison) changed(area Area, subject lint.Subject, fields []bundle.Field) {
	if len(fields) > 0 {
		c.Changes = append(c.Changes, Change{Area: area, State: Changed, Subject: subject, Fields: fields})
	}
}

// onlyIn records what one side has and the other lacks: as a change if the other would have shown it, else as a gap.
func (c *comparison) onlyIn(side *Side, certain bool, what string, change Change) {
	other := c.before
	if change.State = Added; side == c.before {
		change.State, other = Removed, c.after
	}
	if certain {
		c.Changes = append(c.Changes, change)
	} else {
		c.missing(what, other)
	}
}

func (c *comparison) compareVersions() {
	c.changed(Versions, lint.Cluster, known(
		bundle.Field{Name: "version", Old: c.Old.Version, New: c.New.Version}, bundle.Field{Name: "platform", Old: c.Old.Platform, New: c.New.Platform},
	))
	was := map[string]lint.OperatorState{}
	for _, o := range c.before.report.Overview.Operators {
		was[o.Name] = o
	}
	// Only a bundle with the ClusterVersion is of the whole cluster; others may have one operator.
	whole := func(s *Side) bool {
		return s.facts.Listed(bundle.KindClusterVersion) && len(s.report.Overview.Operators) > 1 && len(s.report.Incomplete) == 0
	}
	for _, is := range c.after.report.Overview.Operators {
		old, both := was[is.Name]
		if delete(was, is.Name); !both {
			c.onlyIn(c.after, whole(c.before), bundle.KindClusterOperator.Name, Change{Area: Operators, Subject: lint.Operator(is.Name)})
			continue
		}
		if old.Version == c.Old.Version && is.Version == c.New.Version { // it only went along with the cluster
			old.Version = ""
		}
		c.changed(Operators, lint.Operator(is.Name), known(
			bundle.Field{Name: "Available", Old: old.Available, New: is.Available}, bundle.Field{Name: "Degraded", Old: old.Degraded, New: is.Degraded},
			bundle.Field{Name: "version", Old: old.Version, New: is.Version},
		))
	}
	for _, name := range slices.Sorted(maps.Keys(was)) {
		c.onlyIn(c.before, whole(c.after), bundle.KindClusterOperator.Name, Change{Area: Operators, Subject: lint.Operator(name)})
	}
}

// compareHosts leaves nodes that came or went, and their labels and taints, to the settings.
func (c *comparison) compareHosts() {
	if !c.SameCluster {
		c.compareRoles()
		return
	}
	reboots := map[string][]bundle.Field{}
	for _, e := range c.after.facts.Edits() {
		if e.Action == bundle.Rebooted && e.Time.After(c.Old.CollectedAt) {
			reboots[e.Name] = []bundle.Field{{Name: "last boot", New: e.Time.UTC().Format("2006-01-02 15:04 UTC"), OldUnknown: true}}
		}
	}
	for _, is := range c.after.facts.Hosts {
		was := c.before.facts.Host(is.Name)
		if was == nil {
			continue
		}
		fields := known(bundle.Field{Name: "status", Old: c.before.statusOf(was), New: c.after.statusOf(is)})
		for _, aspect := range hostAspects("system", "MTU", "resolver", "route", "failed unit", "listener") {
			fields = append(fields, c.compareAspect(aspect, []*bundle.Host{was}, []*bundle.Host{is})...)
		}
		c.changed(Nodes, lint.Host(is.Name), slices.Concat(fields, reboots[is.Name], c.writtenFiles(was, is)))
	}
}

func (s *Side) statusOf(host *bundle.Host) string {
	for _, n := range s.report.Overview.Nodes {
		if n.Name == host.Name {
			return n.Status
		}
	}
	return ""
}

func (c *comparison) writtenFiles(was, is *bundle.Host) []bundle.Field {
	written := map[string]bundle.Evidence{}
	for _, file := range was.WrittenFiles {
		written[file.Path] = file.Evidence
	}
	var fields []bundle.Field
	for _, file := range is.WrittenFiles {
		earlier, listed := written[file.Path]
		if at := file.Evidence.Time; listed && at.After(earlier.Time) || !listed && !at.Before(was.Now.Truncate(time.Second)) {
			fields = append(fields, bundle.Field{Name: "file " + file.Path, Hidden: true})
		}
	}
	return fields
}

func (c *comparison) compareRoles() {
	for _, role := range []bundle.Role{bundle.Master, bundle.Worker} {
		was, is := c.before.hostsWith(role), c.after.hostsWith(role)
		fields := known(bundle.Field{Name: "hosts", Old: strconv.Itoa(len(was)), New: strconv.Itoa(len(is))})
		for _, aspect := range hostAspects("system", "MTU", "resolver", "failed unit") {
			fields = append(fields, c.compareAspect(aspect, was, is)...)
		}
		c.changed(Nodes, lint.Named("role", "", string(role)), fields)
	}
}

// hostsWith goes by the Nodes where there are any, since journals also name hosts that are long gone.
func (s *Side) hostsWith(role bundle.Role) []*bundle.Host {
	return sift.Where(s.facts.Hosts, func(h *bundle.Host) bool { return h.Role == role && (h.Node != nil || len(s.facts.Nodes()) == 0) })
}

func hostAspects(names ...string) []*peers.Aspect {
	return sift.Where(peers.Aspects(), func(a *peers.Aspect) bool { return slices.Contains(names, a.Name) })
}

func (c *comparison) compareAspect(aspect *peers.Aspect, before, after []*bundle.Host) []bundle.Field {
	was, is := c.before.valuesOf(aspect, before), c.after.valuesOf(aspect, after)
	switch {
	case was == nil && is != nil:
		c.missing("a host's "+aspect.Name, c.before)
	case was != nil && is == nil:
		c.missing("a host's "+aspect.Name, c.after)
	}
	if was == nil || is == nil {
		return nil
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(is))
	slices.Sort(names)
	var fields []bundle.Field
	for _, name := range slices.Compact(names) {
		f := bundle.Field{Name: peers.Plain(name), Old: strings.Join(was[name], ", "), New: strings.Join(is[name], ", ")}
		if f.Old != f.New && (!aspect.NeedsBoth || f.Old != "" && f.New != "") {
			fields = append(fields, f)
		}
	}
	return fields
}

// valuesOf returns the values that any of the hosts has for each trait, or nil if the bundle shows none.
func (s *Side) valuesOf(aspect *peers.Aspect, hosts []*bundle.Host) (values map[string][]string) {
	for _, host := range hosts {
		traits := aspect.Traits(s.facts, peers.Member{Host: host})
		if traits != nil && values == nil {
			values = map[string][]string{}
		}
		for name, trait := range traits {
			if at, known := slices.BinarySearch(values[name], trait.Value); !known {
				values[name] = slices.Insert(values[name], at, trait.Value)
			}
		}
	}
	return values
}
