package mco

import (
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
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

// gather starts a finding from complaints, and returns the nodes that they name.
func gather(complaints []complaint) (finding lint.Finding, nodes []string) {
	finding.Confidence = lint.Likely
	finding.Stops(lint.Operator("machine-config"))
	for _, c := range complaints {
		finding.Stops(c.subject())
		if c.signal.Log == nil || c.signal.Count >= 3 {
			finding.Confidence = lint.Confirmed
		}
		if c.node != "" && !slices.Contains(nodes, c.node) {
			nodes, finding.Subjects = append(nodes, c.node), append(finding.Subjects, lint.Host(c.node))
		}
		if pool := poolOf(c); pool != "" {
			finding.Subjects = append(finding.Subjects, lint.Named(bundle.KindPool.Name, "", pool))
			finding.Stops(lint.Named(bundle.KindPool.Name, "", pool))
		}
		finding.Observe(c.signal)
		if evidence := &finding.Evidence[len(finding.Evidence)-1]; nodeReport().MatchString(evidence.Text) {
			evidence.Text = "Node " + c.node + " is reporting: " + c.text
		}
		hideDiff(&finding.Evidence[len(finding.Evidence)-1])
	}
	return finding, nodes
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

// find returns what a finder reads out of the complaints, each value once.
func find(complaints []complaint, finder func(string) string) []string {
	var values []string
	for _, c := range complaints {
		if value := finder(c.text); value != "" && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

func nameNodes(nodes []string) string {
	if len(nodes) == 0 {
		return "a node"
	}
	return phrase.List(nodes)
}

// first returns a value for a command, or a placeholder.
func first(values []string, placeholder string) string {
	if len(values) == 0 {
		return placeholder
	}
	return values[0]
}

func readDaemonLog(nodes []string) lint.Step {
	return lint.Step{
		Text: "Read the daemon's log on that node.",
		Command: lint.Shell("oc -n "+namespace+" logs -c machine-config-daemon --tail 50 "+
			"$(oc -n "+namespace+" get pods -o name -l k8s-app=machine-config-daemon --field-selector spec.nodeName=%s)", first(nodes, "NODE")),
	}
}
