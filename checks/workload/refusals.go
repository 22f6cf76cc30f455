package workload

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var kindServiceAccount = bundle.Kind{Name: "ServiceAccount"}

// refusalFinder gives a rule every refusal of a controller's pods that fits the expression, and what its own sources found.
// The expression's groups are captures; refine, which may be nil, adds more, and returns false to drop the match.
func refusalFinder(id, captures, expression string, refine func(*bundle.Bundle, finder.Match) bool) finder.Finder {
	wording := sift.Lazy(expression)
	return finder.Finder{
		ID: id, Captures: "workload owner " + captures, Kinds: []bundle.Kind{kindJob},
		Needs: []lint.Input{lint.NeedObjects(bundle.KindDeployment), lint.NeedObjects(bundle.KindEvent)},
		Review: func(p *lint.Pass, quoted []finder.Match, report finder.Report) {
			for i, m := range quoted {
				quoted[i].Captures, quoted[i].Severity = finder.Captures{}, lint.Warning
				if m.Signal.Object != nil {
					quoted[i].Severity = lint.Error
				}
			}
			report(sift.Where(append(refusals(p.Bundle), quoted...), func(m finder.Match) bool {
				groups := pods.Groups(wording(), m.Text)
				for name, value := range groups {
					m.Captures[name] = value
				}
				return groups != nil && m.Standing.Counts() && (refine == nil || refine(p.Bundle, m))
			})...)
		},
	}
}

// refusals returns, for each controller that cannot create a pod or claim now, the API server's last word on that.
func refusals(b *bundle.Bundle) (found []finder.Match) {
	told := map[bundle.Reference]bool{}
	add := func(owner bundle.Reference, since time.Time, said bundle.Evidence) {
		kind := strings.ToLower(owner.Kind)
		subject := lint.Named(kind, owner.Namespace, owner.Name)
		told[owner], found = true, append(found, finder.Match{
			Signal: finder.Since(b, bundle.Origin{Namespace: owner.Namespace}, since), Part: subject, Subjects: []lint.Subject{subject},
			Text: said.Text, Evidence: []bundle.Evidence{said}, Standing: judgeRefusal(b, owner.Namespace, since), Severity: pods.Severity(owner.Namespace),
			Captures: finder.Captures{"workload": kind + " " + owner.Namespace + "/" + owner.Name, "owner": kind + "/" + owner.Name},
		})
	}
	for _, deployment := range b.Objects(bundle.KindDeployment) {
		if c := deployment.Condition("ReplicaFailure"); c.Bad() && c.Message != "" && deployment.Deleted.IsZero() {
			add(deployment.Reference(), c.Since, deployment.Cite(c.Message))
		}
	}
	refused := map[bundle.Reference]bool{}
	for _, e := range b.EventsWhere(func(e *bundle.Event) bool { return e.Reason == "FailedCreate" }) {
		refused[ownerOf(e.About)] = true
	}
	events := b.EventsWhere(func(e *bundle.Event) bool {
		return len(refused) > 0 && (e.Reason == "FailedCreate" || e.Reason == "SuccessfulCreate") && refused[ownerOf(e.About)]
	})
	// Of two in one second, the refusal is taken for the later: a controller creates pods until one is refused.
	slices.SortStableFunc(events, func(x, y *bundle.Event) int {
		return cmp.Or(y.Last.Compare(x.Last), strings.Compare(x.Reason, y.Reason))
	})
	for _, all := range sift.Group(events, func(e *bundle.Event) bundle.Reference { return ownerOf(e.About) }) {
		last, owner := all[0], ownerOf(all[0].About)
		if last.Reason != "FailedCreate" || told[owner] || !stillRefused(b, owner, last) {
			continue
		}
		since := last.First
		for _, e := range all {
			if e.Reason != last.Reason {
				break
			} else if e.First.Before(since) {
				since = e.First
			}
		}
		add(owner, since, last.Evidence())
	}
	return found
}

// judgeRefusal has no patience where no operator could lift the refusal.
func judgeRefusal(b *bundle.Bundle, namespace string, since time.Time) bundle.Standing {
	if o := b.Object(bundle.KindNamespace, "", namespace); o != nil && !o.Deleted.IsZero() {
		return bundle.Over
	}
	return pods.Judge(b, namespace, nil, since, 0)
}

func stillRefused(b *bundle.Bundle, owner bundle.Reference, last *bundle.Event) bool {
	if slices.ContainsFunc(pods.In(b, owner.Namespace), func(pod *bundle.Pod) bool {
		return pod.Workload() == bundle.Owner{Kind: owner.Kind, Name: owner.Name} && !last.Last.IsZero() && pod.Created.Sub(last.Last) > time.Second
	}) {
		return false
	}
	for _, kind := range []bundle.Kind{bundle.KindDeployment, bundle.KindDaemonSet, bundle.KindStatefulSet, kindJob} {
		switch o := b.Object(kind, owner.Namespace, owner.Name); {
		case kind.Name != owner.Kind:
		case o == nil:
			// A ReplicaSet need not have a Deployment.
			return b.Lately(last.Last) && (!b.Whole(kind, owner.Namespace) || last.About.Kind != owner.Kind && len(b.Objects(kind)) == 0)
		case kind == kindJob:
			return o.Condition("Complete").Status != "True"
		default:
			// A controller waits up to a quarter of an hour between two attempts.
			return slices.ContainsFunc(shortControllers(b), func(c controller) bool { return c.Object == o })
		}
	}
	return b.Lately(last.Last)
}

func quotaDenied() finder.Finder {
	const wording = `[Ee]xceeded quota: (?P<quota>[^,]+), requested: (?P<requested>\S+), used: (?P<used>\S+), limited: (?P<limited>[^\s"\\]+)|` +
		`failed quota: (?P<quota>[^:]+): must specify (?P<unset>[^"\\]+)`
	return refusalFinder("workload/quota-denied", "quota excess unset surge", wording, func(b *bundle.Bundle, m finder.Match) bool {
		m.Captures["excess"] = excess(m.Captures["requested"], m.Captures["used"], m.Captures["limited"])
		name, _ := strings.CutPrefix(m.Captures["owner"], "deployment/")
		for _, o := range pods.Objects[controllerFields](b, bundle.KindDeployment, m.Signal.Namespace) {
			if o.Name == name && o.Fields.Status != nil {
				if desired, ready, _ := o.Fields.counts(o.Kind); desired > 0 && ready >= desired {
					m.Captures["surge"] = "true"
				}
			}
		}
		return true
	})
}

// excess takes lists such as "pods=1,requests.cpu=2", and says by how much each request is too large.
func excess(requested, used, limited string) string {
	amount := func(list, name string) resource.Quantity {
		_, rest, _ := strings.Cut(","+list, ","+name+"=")
		text, _, _ := strings.Cut(rest, ",")
		quantity, _ := resource.ParseQuantity(strings.TrimRight(text, ".;)]")) // one that cannot be read is zero
		return quantity
	}
	var all []string
	for item := range strings.SplitSeq(requested, ",") {
		name, _, _ := strings.Cut(item, "=")
		over, inUse, limit := amount(requested, name), amount(used, name), amount(limited, name)
		over.Add(inUse)
		over.Sub(limit)
		all = append(all, item+" with "+inUse.String()+" of "+limit.String()+" in use, which is "+over.String()+" too much")
	}
	return strings.Join(all, "; and ")
}

func limitRangeDenied() finder.Finder {
	const wording = `(?P<bound>(?:(?:minimum|maximum) \S+ usage|[\w-]+ max limit to request ratio) per \w+ is [^"\\]+?)\]?(?:["\\]|$)`
	return refusalFinder("workload/limit-range-denied", "bound", wording, nil)
}

func missingServiceAccount() finder.Finder {
	const wording = `error looking up service account (?P<in>[\w-]+)/(?P<account>[\w.-]+): serviceaccount \S+ not found`
	f := refusalFinder("workload/missing-service-account", "in account nearest", wording, func(b *bundle.Bundle, m finder.Match) bool {
		namespace, account := m.Captures["in"], m.Captures["account"]
		accounts := pods.Names(b, kindServiceAccount, namespace)
		m.Captures["nearest"] = pods.Nearest(account, accounts)
		// A new namespace gets its default account within moments.
		return !slices.Contains(accounts, account) && (account != "default" || b.Lasted(m.Signal.First.Time, 2*time.Minute))
	})
	f.Kinds = append(f.Kinds, kindServiceAccount)
	return f
}

var sccObjection = sift.Lazy(`(?:provider [\w-]+: )?((?:\.?spec|\.containers|\.initContainers|pod\.metadata|capabilities)\S*?): ` +
	`(?:Invalid value: (.*?): |Forbidden: )([^,\[\]]+(?:\[\d+, \d+\])?)`)

func securityDenied() finder.Finder {
	const wording = `violates PodSecurity \\*"(?P<level>\w+)[^"]*": (?P<objections>.*)|unable to validate against any (?:security context constraint|pod security policy)|unable to admit pod`
	return refusalFinder("workload/security-denied", "level objections account", wording, func(b *bundle.Bundle, m finder.Match) bool {
		var objections []string
		for _, said := range sccObjection().FindAllStringSubmatch(m.Text, -1) {
			objections = append(objections, said[1][strings.LastIndexByte(said[1], '.')+1:]+" "+strings.TrimLeft(said[2]+" ("+said[3]+")", " "))
		}
		m.Captures["objections"] = cmp.Or(m.Captures["objections"], phrase.List(objections))
		m.Captures["account"] = accountOf(b, m.Signal.Namespace, m.Captures["owner"])
		return true
	})
}

// accountOf takes a workload as "kind/name", and returns "" if the bundle does not show its pods' account.
func accountOf(b *bundle.Bundle, namespace, owner string) string {
	type fields struct {
		Spec struct {
			Template struct {
				Spec *struct{ ServiceAccountName string }
			}
		}
	}
	for _, kind := range []bundle.Kind{bundle.KindDeployment, bundle.KindDaemonSet, bundle.KindStatefulSet, kindJob} {
		for _, o := range pods.Objects[fields](b, kind, namespace) {
			if spec := o.Fields.Spec.Template.Spec; spec != nil && strings.EqualFold(owner, kind.Name+"/"+o.Name) {
				return cmp.Or(spec.ServiceAccountName, "default")
			}
		}
	}
	return ""
}

func admissionDenied() finder.Finder {
	const wording = `no PriorityClass with name (?P<priorityClass>\S+) was found|RuntimeClass \\*"(?P<runtimeClass>[^"\\]+)\\*" not found|` +
		`ValidatingAdmissionPolicy '(?P<policy>[^']+)' with binding '[^']+' denied request: (?P<why>.*)|` +
		`admission webhook \\*"(?P<webhook>[^"\\]+)\\*" denied the request: (?P<why>(?s:.*))|` +
		`(?P<conflict>pod node label selector conflicts with its \w+ node label selector)|Pod \\*"[^"]*" is invalid: (?P<why>.*)`
	return refusalFinder("workload/admission-denied", "priorityClass runtimeClass policy webhook conflict why", wording, func(_ *bundle.Bundle, m finder.Match) bool {
		return m.Captures["webhook"] == "" || m.Severity != lint.Error // a webhook that denies the platform is itself at fault
	})
}
