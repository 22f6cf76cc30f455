package machine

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

// A physical server can spend half an hour in its firmware.
const joinPatience, metalPatience = 20 * time.Minute, time.Hour

const configServer = "machine-config-server"

// joinSigns are what the machine config server says of the hosts that ask it.
type joinSigns struct{ asked, distrusted *bundle.Pattern }

func noNode() finder.Finder {
	in := []bundle.Medium{bundle.InContainerLog}
	signs := joinSigns{
		asked:      &bundle.Pattern{Literals: []string{" requested by "}, Regexp: `Pool (?P<pool>\S+) requested by `, In: in},
		distrusted: &bundle.Pattern{Literals: []string{"remote error: tls: bad certificate"}, In: in},
	}
	return finder.Finder{
		ID:       "machine/no-node",
		Needs:    needMachines(),
		Patterns: []*bundle.Pattern{signs.asked, signs.distrusted},
		Captures: machineCaptures + "reached ip hostname",
		Find: func(p *lint.Pass, report finder.Report) {
			patience := joinPatience
			if p.Cluster.Platform == "BareMetal" {
				patience = metalPatience
			}
			var matches []finder.Match
			for _, m := range machinesWhere(p.Bundle, machine.awaitsNode) {
				// Workers get no config until the bootstrap has ended.
				if standing := p.JudgeState(nil, m.provisioned(), patience); standing.Counts() && !p.Change.Bootstrapping {
					match := signs.match(p.Bundle, m)
					match.Standing = standing
					matches = append(matches, match)
				}
			}
			reportBy(report, matches, "reached")
		},
	}
}

func (m machine) awaitsNode() bool {
	return m.Fields.Status.Phase == "Provisioned" && m.Fields.Status.NodeRef.Name == "" && m.Deleted.IsZero()
}

func (m machine) provisioned() time.Time {
	return cmp.Or(m.Condition("InstanceExists").Since, m.Created)
}

func (s joinSigns) match(b *bundle.Bundle, m machine) finder.Match {
	match := m.match(b, m.provisioned(), m.Cite("phase: Provisioned, without a node", "status", "Provisioned"))
	match.Text, match.Captures["hostname"] = "", m.Name
	for _, a := range m.Fields.Status.Addresses {
		switch a.Type {
		case "InternalIP":
			match.Captures["ip"] = cmp.Or(match.Captures["ip"], a.Address)
		case "InternalDNS":
			match.Captures["hostname"] = a.Address
		}
	}
	reached, proof := s.reached(b, m, match.Captures)
	match.Captures["reached"], match.Evidence = reached, append(match.Evidence, proof)
	return match
}

// reached says how far a machine got. Behind a load balancer the server sees no host's address, so only the time ties a request to it.
func (s joinSigns) reached(b *bundle.Bundle, m machine, known finder.Captures) (string, bundle.Evidence) {
	if host := cmp.Or(b.Host(known["hostname"]), b.Host(known["ip"])); host != nil && host.Node != nil {
		known["node"] = host.Name
		return "node", host.Node.Cite("Node "+host.Name, "metadata", host.Name)
	}
	if request := pendingRequest(b, m.Created); request != nil {
		return "request", request.Cite("CertificateSigningRequest "+request.Name+" is pending", "metadata", request.Name)
	}
	since := func(p *bundle.Pattern) []*bundle.Signal {
		return sift.Where(b.Signals(p), func(s *bundle.Signal) bool {
			return s.Container == configServer && s.Last.Time.After(m.Created) && (s.Capture("pool") != "master" || m.role() == "master")
		})
	}
	logs := sift.Where(b.Logs, func(log *bundle.Log) bool { return log.Container == configServer && !log.Previous })
	watched := len(logs) > 0 && !slices.ContainsFunc(logs, func(log *bundle.Log) bool { return log.Filtered || log.Start.IsZero() || log.Start.After(m.Created) })
	switch asked, distrusted := since(s.asked), since(s.distrusted); {
	case len(asked) > 0:
		return "config", asked[0].Last
	case len(distrusted) > 0:
		return "handshake", distrusted[0].Last
	case watched && len(logs) >= len(sift.Where(b.Nodes(), (*bundle.Node).Master)):
		return "nothing", bundle.Evidence{}
	}
	return "", bundle.Evidence{}
}

// pendingRequest returns a new host's request for its first certificate, or nil.
func pendingRequest(b *bundle.Bundle, after time.Time) *bundle.Object {
	for _, request := range bundle.All[struct{ Spec struct{ Username string } }](b, bundle.KindCSR) {
		if strings.HasSuffix(request.Fields.Spec.Username, ":node-bootstrapper") && len(request.Conditions) == 0 && request.Created.After(after) {
			return request.Object
		}
	}
	return nil
}
