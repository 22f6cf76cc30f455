package tls

import (
	"cmp"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const configGroup, configNamespace = "config.openshift.io", "openshift-config"

var (
	kindSecret, kindConfigMap = bundle.Kind{Name: "Secret"}, bundle.Kind{Name: "ConfigMap"}
	kindAPIServer             = bundle.Kind{Group: configGroup, Name: "APIServer"}
	kindIngress               = bundle.Kind{Group: configGroup, Name: "Ingress"}
	kindProxy                 = bundle.Kind{Group: configGroup, Name: "Proxy"}
	kindOAuth                 = bundle.Kind{Group: configGroup, Name: "OAuth"}
	kindController            = bundle.Kind{Group: "operator.openshift.io", Name: "IngressController"}
)

// supplied is a certificate or a bundle of CAs that the user gave to the cluster, and that nothing in it renews.
type supplied struct {
	// use is api, ingress, route or ca, and purpose says it in words.
	use, purpose string
	// user is the object that names it, and names are the hosts that it must be valid for.
	user  *bundle.Object
	names []string

	kind                 bundle.Kind
	namespace, name, key string
	// holder is nil if the bundle lacks the Secret or ConfigMap.
	holder       *bundle.Object
	certificates []*x509.Certificate
}

type named struct{ Name string }

func suppliedFinder(id string, review func(*lint.Pass, []finder.Match, finder.Report)) finder.Finder {
	return finder.Finder{
		ID:       id,
		Kinds:    []bundle.Kind{kindSecret, kindConfigMap, kindAPIServer, kindIngress, kindProxy, kindOAuth, kindController},
		Needs:    []lint.Input{lint.NeedObjects(kindAPIServer), lint.NeedObjects(kindController), lint.NeedObjects(kindProxy)},
		Captures: "use purpose type ns holder key flaw detail",
		Review:   review,
	}
}

func allSupplied(b *bundle.Bundle) []supplied {
	all := sift.Where(append(servingCertificates(b), authorities(b)...), func(s supplied) bool { return s.name != "" && !s.user.Rendered })
	for i := range all {
		s := &all[i]
		if s.holder = b.Object(s.kind, s.namespace, s.name); s.holder != nil {
			s.certificates = certificatesIn(s.holder, s.key)
		}
	}
	return all
}

func servingCertificates(b *bundle.Bundle) (all []supplied) {
	add := func(use, purpose string, user *bundle.Object, namespace string, secret named, names ...string) {
		all = append(all, supplied{use: use, purpose: purpose, user: user, names: names, kind: kindSecret, namespace: namespace, name: secret.Name, key: "tls.crt"})
	}
	type namedCertificate struct {
		Names              []string
		ServingCertificate named
	}
	for _, server := range bundle.All[struct {
		Spec struct {
			ServingCerts struct{ NamedCertificates []namedCertificate }
		}
	}](b, kindAPIServer) {
		for _, c := range server.Fields.Spec.ServingCerts.NamedCertificates {
			add("api", "the API's certificate", server.Object, configNamespace, c.ServingCertificate, c.Names...)
		}
	}
	for _, c := range bundle.All[struct {
		Spec   struct{ DefaultCertificate named }
		Status struct{ Domain string }
	}](b, kindController) {
		add("ingress", "the certificate of the ingress controller "+c.Name, c.Object, "openshift-ingress", c.Fields.Spec.DefaultCertificate, "*."+c.Fields.Status.Domain)
	}
	type route struct {
		Name, Hostname           string
		ServingCertKeyPairSecret named
	}
	for _, ingress := range bundle.All[struct {
		Spec struct{ ComponentRoutes []route }
	}](b, kindIngress) {
		for _, r := range ingress.Fields.Spec.ComponentRoutes {
			add("route", "the certificate of the route "+r.Name, ingress.Object, configNamespace, r.ServingCertKeyPairSecret, r.Hostname)
		}
	}
	return all
}

func authorities(b *bundle.Bundle) (all []supplied) {
	add := func(purpose string, user *bundle.Object, configMap named, key string) {
		all = append(all, supplied{use: "ca", purpose: purpose, user: user, kind: kindConfigMap, namespace: configNamespace, name: configMap.Name, key: key})
	}
	for _, proxy := range bundle.All[struct{ Spec struct{ TrustedCA named } }](b, kindProxy) {
		add("the cluster's additional CA bundle", proxy.Object, proxy.Fields.Spec.TrustedCA, "ca-bundle.crt")
	}
	type trust struct{ CA named }
	type provider struct {
		Name                                                             string
		LDAP, OpenID, GitHub, GitLab, Keystone, BasicAuth, RequestHeader trust
	}
	for _, oauth := range bundle.All[struct {
		Spec struct{ IdentityProviders []provider }
	}](b, kindOAuth) {
		for _, p := range oauth.Fields.Spec.IdentityProviders {
			ca := cmp.Or(p.LDAP, p.OpenID, p.GitHub, p.GitLab, p.Keystone, p.BasicAuth, p.RequestHeader).CA
			add("the CA of the identity provider "+p.Name, oauth.Object, ca, "ca.crt")
		}
	}
	return all
}

// certificatesIn returns none where the value was redacted, which a Secret shows by not being base64 or not being PEM.
func certificatesIn(holder *bundle.Object, key string) (certificates []*x509.Certificate) {
	rest := []byte(dataOf(holder)[key])
	if decoded, err := base64.StdEncoding.DecodeString(string(rest)); err == nil {
		rest = decoded
	}
	for block, rest := pem.Decode(rest); block != nil; block, rest = pem.Decode(rest) {
		if c, err := x509.ParseCertificate(block.Bytes); err == nil {
			certificates = append(certificates, c)
		}
	}
	return certificates
}

func dataOf(holder *bundle.Object) map[string]string {
	var fields struct{ Data map[string]string }
	_ = holder.Decode(&fields) // what cannot be decoded holds no certificate
	return fields.Data
}

func (s supplied) match(flaw, detail string) finder.Match {
	m := finder.Match{
		Signal:   &bundle.Signal{Origin: bundle.Origin{Object: s.user}, Last: s.user.Cite(s.user.Kind.Name+" "+s.user.Name+" names "+s.name, "spec", s.name)},
		Standing: bundle.Lasting,
		Captures: finder.Captures{
			"use": s.use, "purpose": s.purpose, "type": strings.ToLower(s.kind.Name), "ns": s.namespace, "holder": s.name, "key": s.key, "flaw": flaw, "detail": detail,
		},
	}
	if s.holder != nil {
		m.Subjects, m.Evidence = []lint.Subject{lint.SubjectOf(s.holder)}, []bundle.Evidence{s.holder.Cite(s.key+": "+flaw+": "+detail, "data", s.key)}
	}
	return m
}

// routesRejectIt reports whether the operators already complain of the default ingress certificate, which then has a finding from their words.
func (s supplied) routesRejectIt(b *bundle.Bundle) bool {
	return s.use == "ingress" && s.user.Name == "default" && slices.ContainsFunc([]string{"authentication", "console", "ingress"}, func(name string) bool {
		operator := cmp.Or(b.Object(bundle.KindClusterOperator, "", name), &bundle.Object{})
		return slices.ContainsFunc(operator.Conditions, func(c bundle.Condition) bool { return c.Bad() && strings.Contains(c.Message, "x509: ") })
	})
}
