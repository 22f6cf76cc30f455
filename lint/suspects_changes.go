package lint

import (
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/internal/peers"
)

const (
	// leastScore is what a change must reach to be offered.
	leastScore = 0.25
	// clockSlack lets a change be dated a little after the fault that it caused.
	clockSlack = 30 * time.Second
	// longestPatience is how long before an onset a person's change still has half its weight. Beyond longestLead it has too little.
	longestPatience = time.Hour
	longestLead     = time.Duration(float64(longestPatience) * echoBonus / leastScore)
)

// changesBefore scores each change by nearness, author and age, and keeps the best for each object.
func (q *inquiry) changesBefore(s *scene, open bool) []lead {
	if len(q.edits()) == 0 {
		return nil
	}
	c := q.circleOf(s)
	var leads []lead
	index := map[Subject]int{}
	// Newest first, so that of two equals the later one stays.
	for _, e := range slices.Backward(q.edits()) {
		weight := s.recency(e) * authorWeight(e)
		if weight < leastScore/echoBonus {
			continue
		}
		if !open && (e.Namespace == "" || c.subjects[Named(e.Kind.Name, e.Namespace, e.Name)] < used) {
			continue
		}
		if l := (lead{score: c.nearness(e) * weight}); l.score >= leastScore {
			l.Suspect = q.describeChange(s, e)
			if at, known := index[l.Subject]; !known {
				index[l.Subject], leads = len(leads), append(leads, l)
			} else if l.score > leads[at].score {
				leads[at] = l
			}
		}
	}
	return leads
}

// authorWeight trusts people to break things more than controllers, whose new revisions still count for much.
func authorWeight(e bundle.Edit) float64 {
	onlyRestarts := e.Action == bundle.RolledOut && !slices.ContainsFunc(e.Fields, func(f bundle.Field) bool {
		return !strings.Contains(f.Name, "metadata.annotations.")
	})
	switch {
	case onlyRestarts && !e.ByHand && bundle.IsPlatform(e.Namespace): // operators restart their pods for each new certificate
		return 0
	case onlyRestarts: // it brought some other change into effect
		return 0.45
	case e.ByHand:
		return 1
	case e.Action == bundle.RolledOut && e.Kind == bundle.KindPool: // it follows from a MachineConfig, which says more
		return 0.6
	case e.Action == bundle.RolledOut, e.Action == bundle.Upgraded, e.Action == bundle.Deleted:
		return 0.85
	case e.Author == "":
		return 0.75
	}
	return 0.55
}

// recency is 1 for a change at the onset, half after its patience, and 0 for one that came later.
func (s *scene) recency(e bundle.Edit) float64 {
	patience := 15 * time.Minute
	switch {
	case e.Action == bundle.Drifted:
		return 0.4
	case s.began.IsZero(), e.Time.After(s.began.Add(clockSlack)):
		return 0
	case e.ByHand, e.Kind.Group == bundle.KindPool.Group: // a pool takes its nodes one by one
		patience = longestPatience
	}
	gap := max(s.earliest.Sub(e.Time), 0)
	if !e.Until.IsZero() {
		gap = max(s.earliest.Sub(e.Until), 0)
	}
	return 1 / (1 + float64(gap)/float64(patience))
}

func (q *inquiry) describeChange(s *scene, e bundle.Edit) Suspect {
	suspect := Suspect{
		Kind: Changed, Summary: e.String(), Subject: Named(e.Kind.Name, e.Namespace, e.Name),
		Time: e.Time, Author: e.Author, Fields: e.Fields, Evidence: []bundle.Evidence{e.Evidence},
	}
	onset := s.began
	// A pod that was made after the change, and has failed ever since, dates the fault better than its conditions do.
	if !e.Time.After(s.earliest.Add(clockSlack)) && slices.ContainsFunc(s.failing, func(m peers.Member) bool { return m.Pod != nil && m.Pod.Created.Equal(s.earliest) }) {
		onset = s.earliest
	}
	switch gap := onset.Sub(e.Time); {
	case e.Time.IsZero():
	case gap < time.Second:
		suspect.Summary += " as this began"
	default:
		suspect.Summary += " " + phrase.Duration(gap) + " before"
	}
	// What the error itself names comes first.
	suspect.Fields = slices.Clone(e.Fields)
	slices.SortStableFunc(suspect.Fields, func(a, b bundle.Field) int { return trueFirst(s.echoes(a), s.echoes(b)) })
	if len(e.Fields) > 0 {
		suspect.Summary += "; it " + bundle.DescribeFields(suspect.Fields)
	}
	suspect.Command, suspect.Undo = q.commandsFor(e)
	return suspect
}

func (q *inquiry) commandsFor(e bundle.Edit) (show, undo Command) {
	oc, kind := "oc", strings.ToLower(e.Kind.String())
	if e.Namespace != "" {
		oc = string(Shell("oc -n %s", e.Namespace))
	}
	with := func(format string, args ...string) Command { return Command(oc+" ") + Shell(format, args...) }
	file := ""
	if e.Kind == bundle.KindNode && len(e.Fields) > 0 && strings.HasPrefix(e.Fields[0].Name, "file ") {
		file = strings.TrimPrefix(e.Fields[0].Name, "file ")
	}
	switch {
	case e.Action == bundle.Rebooted:
		return OnHost(q.Host(e.Name), "sudo journalctl --list-boots"), ""
	case file != "" && e.Action == bundle.Renewed:
		return OnHost(q.Host(e.Name), Shell("sudo openssl x509 -noout -dates -issuer -in %s", file)), ""
	case file != "":
		return OnHost(q.Host(e.Name), Shell("sudo cat %s", file)), ""
	case e.Kind.Name == "Secret": // describe prints no values
		return with("describe secret %s", e.Name), ""
	case e.Action != bundle.RolledOut:
		return with("get %s %s -o yaml --show-managed-fields", kind, e.Name), ""
	case e.Kind == bundle.KindPool:
		return with("get machineconfig %s -o yaml", e.Revision), ""
	case e.Kind.Name == "ConfigMap":
		return with("get configmap %s -o yaml", e.Name+"-"+e.Revision), ""
	}
	workload := strings.ToLower(e.Kind.Name) + "/" + e.Name
	superseded := slices.ContainsFunc(q.edits(), func(later bundle.Edit) bool {
		return later.Action == e.Action && later.Kind == e.Kind && later.Namespace == e.Namespace && later.Name == e.Name && later.Time.After(e.Time)
	})
	// An operator would roll its own workload forward again.
	if !superseded && !bundle.IsPlatform(e.Namespace) && (e.ByHand || e.Author == "") {
		undo = with("rollout undo %s", workload)
	}
	if strings.Trim(e.Revision, "0123456789") != "" {
		return with("rollout history %s", workload), undo
	}
	return with("rollout history %s --revision %s", workload, e.Revision), undo
}
