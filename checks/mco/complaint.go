package mco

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

// complaint is what one source says about one node. A pool's message holds one for each degraded node.
type complaint struct {
	signal *bundle.Signal
	// node is empty and host nil where the source does not say.
	node string
	host *bundle.Host
	// text has lost the escapes that each level of quoting added.
	text string
}

var nodeReport = sift.Lazy(`(?:, )?Node (\S+) is reporting: `)

// complaintsOf splits a signal by node.
func complaintsOf(b *bundle.Bundle, s *bundle.Signal) []complaint {
	text := strings.NewReplacer(`\n`, " ", `\`, "").Replace(s.Last.Text)
	starts := nodeReport().FindAllStringSubmatchIndex(text, -1)
	if len(starts) == 0 {
		c := complaint{signal: s, text: text}
		// The controller runs on one node and speaks of others.
		ofOwnNode := s.Container == "" || s.Container == "machine-config-daemon"
		if ofOwnNode && s.Host != nil && s.Host.Name != bundle.UnknownHost {
			c.node, c.host = s.Host.Name, s.Host
		}
		return []complaint{c}
	}
	complaints := make([]complaint, len(starts))
	for i, start := range starts {
		end := len(text)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		node := text[start[2]:start[3]]
		said := strings.TrimSuffix(strings.TrimPrefix(text[start[1]:end], `"`), `"`)
		complaints[i] = complaint{s, node, b.Host(node), said}
	}
	return complaints
}

// standing returns the complaints in a pattern's words that have lasted and still hold, those of objects first.
func standing(b *bundle.Bundle, pattern *bundle.Pattern, patience time.Duration) []complaint {
	var all []complaint
	for _, s := range b.Signals(pattern) {
		all = append(all, complaintsOf(b, s)...)
	}
	all = sift.Where(all, func(c complaint) bool { return sift.ContainsAny(c.text, pattern.Literals...) && c.holds(b, patience) })
	logged := func(c complaint) bool { return c.signal.Log != nil }
	return append(slices.DeleteFunc(slices.Clone(all), logged), sift.Where(all, logged)...)
}

func (c complaint) holds(b *bundle.Bundle, patience time.Duration) bool {
	s := c.signal
	joining := c.host != nil && c.host.Node != nil && !b.Lasted(c.host.Node.Created, patience)
	// Events and the operator's log only repeat the conditions, also after they have cleared.
	secondHand := s.Medium == bundle.InEvent || s.Log != nil && strings.HasSuffix(s.Container, "-operator")
	want := bundle.Persistence{For: max(patience, degradedPatience), Times: 3, DespiteHealth: true}
	switch {
	case joining, secondHand, !s.OfPlatform():
		return false
	case s.Log == nil:
		want = bundle.Persistence{For: patience}
	case degraded(c.host):
		want = bundle.Persistence{Times: 1, DespiteHealth: true}
	case stateOf(c.host) == "": // no Node speaks against the daemon's last word
		want.Final = !controllerIsNew(b, patience)
	}
	return b.Judge(s, want).Counts()
}

// controllerIsNew recognises the first minutes of an install where there are only logs.
func controllerIsNew(b *bundle.Bundle, patience time.Duration) bool {
	return slices.ContainsFunc(b.Logs, func(log *bundle.Log) bool {
		return log.Container == "machine-config-controller" && !log.Start.IsZero() && log.Now.Sub(log.Start) < patience
	})
}

// match gives the captures node and pool.
func (c complaint) match() finder.Match {
	s := *c.signal
	m := finder.Match{Signal: &s, Text: c.text, Standing: bundle.Unproven, Part: c.subject()}
	m.Captures = finder.Captures{"node": c.node, "pool": poolOf(c)}
	if s.Log == nil || s.Count >= 3 {
		m.Standing = bundle.Lasting
	}
	if c.node != "" {
		s.Host, m.Subjects = cmp.Or(c.host, &bundle.Host{Name: c.node}), []lint.Subject{lint.Host(c.node)}
	} else if s.Container != "" {
		s.Host = nil
	}
	if pool := poolOf(c); pool != "" {
		m.Subjects = append(m.Subjects, lint.Named(bundle.KindPool.Name, "", pool))
	}
	if nodeReport().MatchString(s.Last.Text) {
		s.Last.Text = "Node " + c.node + " is reporting: " + c.text
	}
	hideDiff(&s.Last)
	return m
}

// subject is what fails: one node's daemon, or else the making of the pool's config. A pool can have several faults at once.
func (c complaint) subject() lint.Subject {
	if c.node != "" {
		return lint.Unit(c.node, "machine-config-daemon")
	}
	return lint.Named(kindMachineConfig.Name, "", "rendered-"+poolOf(c))
}

var renderedPool = sift.Finder(`rendered-([a-z0-9-]+)-[0-9a-f]{32}`)

func poolOf(c complaint) string {
	if o := c.signal.Object; o != nil && o.Kind == bundle.KindPool {
		return o.Name
	}
	if c.host != nil && c.host.Node != nil {
		return renderedPool(c.host.Node.Annotations[annotationPrefix+"currentConfig"])
	}
	return renderedPool(c.text)
}
