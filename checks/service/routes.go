package service

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	kindRoute  = bundle.Kind{Group: "route.openshift.io", Name: "Route"}
	kindRouter = bundle.Kind{Group: "operator.openshift.io", Name: "IngressController"}
)

type routeFields struct {
	Spec struct {
		Host              string
		To                struct{ Name string }
		AlternateBackends []struct{}
		Port              struct{ TargetPort intstr.IntOrString }
	}
	Status *struct {
		Ingress []struct {
			RouterName string
			Conditions []bundle.Condition
		}
	}
}

// verdict returns a live router's rejection, which is zero if none has answered, and whether any has admitted the Route.
func (f routeFields) verdict(routers []string) (rejection bundle.Condition, admitted bool) {
	for _, entry := range f.Status.Ingress {
		for _, c := range entry.Conditions {
			if c.Type == "Admitted" && (len(routers) == 0 || entry.RouterName == "" || slices.Contains(routers, entry.RouterName)) {
				rejection, admitted = c, admitted || c.Status == "True"
			}
		}
	}
	return rejection, admitted
}

func routeNotAdmitted() finder.Finder {
	return finder.Finder{
		ID: "network/route-not-admitted", Needs: []lint.Input{lint.NeedObjects(kindRoute)}, Kinds: []bundle.Kind{kindRoute, kindRouter}, Captures: "rejection routeHost",
		Find: func(p *lint.Pass, report finder.Report) {
			routers := pods.Names(p.Bundle, kindRouter, "openshift-ingress-operator")
			var unanswered []finder.Match
			var routersWork bool
			for _, route := range bundle.All[routeFields](p.Bundle, kindRoute) {
				if route.Fields.Status == nil || route.Rendered {
					continue
				}
				rejection, admitted := route.Fields.verdict(routers)
				m := match(p.Bundle, route.Object, bundle.Lasting, route.CiteCondition(rejection))
				m.Text, m.Severity = cmp.Or(rejection.Message, rejection.Reason), pods.Severity(route.Namespace)
				m.Captures["rejection"], m.Captures["routeHost"] = rejection.Reason, route.Fields.Spec.Host
				switch routersWork = routersWork || admitted; {
				case admitted:
				case rejection.Type != "":
					report(m)
				case route.Shows("status.ingress"):
					m.Standing, m.Evidence = pods.Judge(p.Bundle, route.Namespace, nil, route.Created, time.Minute), []bundle.Evidence{route.Cite("status.ingress is empty", "status")}
					unanswered = append(unanswered, m)
				}
			}
			// Where no router answers for any Route, the routers are at fault.
			for _, m := range unanswered {
				if m.Standing.Counts() && (routersWork || !bundle.IsPlatform(m.Signal.Namespace)) {
					report(m)
				}
			}
		},
	}
}
