package etcd

import (
	"cmp"
	"crypto/x509"
	"encoding/pem"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var kindSecret = bundle.Kind{Name: "Secret"}

func certMissingAddress() finder.Finder {
	return finder.Finder{ID: "etcd/cert-missing-address", Kinds: []bundle.Kind{kindSecret}, Captures: "node added listed old kept", Review: compareAddresses}
}

func compareAddresses(p *lint.Pass, complaints []finder.Match, report finder.Report) {
	for _, node := range p.Nodes() {
		complaints = append(complaints, uncertified(p.Bundle, node)...)
	}
	for i, m := range complaints {
		name := cmp.Or(m.Captures["node"], cmp.Or(p.Host(m.Captures["added"]), &bundle.Host{Name: m.Captures["added"]}).Name)
		m.Captures["node"] = name
		complaints[i].Subjects = []lint.Subject{lint.Host(name), lint.Pod(namespace, "etcd-"+name)}
		for word := range strings.SplitSeq(m.Captures["listed"], ", ") {
			address, err := netip.ParseAddr(word)
			if host := p.Host(name); err == nil && !address.IsLoopback() && m.Captures["kept"] != "true" {
				if m.Captures["old"] = word; host != nil && host.Node != nil {
					m.Captures["kept"] = strconv.FormatBool(slices.Contains(internalIPs(host.Node), word))
				}
			}
		}
		if m.Signal == nil && m.Captures["kept"] == "true" {
			complaints[i].Severity = lint.Warning // nothing shows that the new address is in use
		} else {
			complaints[i].Severity = lint.Error
		}
	}
	report(complaints...)
}

func internalIPs(node *bundle.Node) (addresses []string) {
	for _, address := range node.Status.Addresses {
		if address.Type == "InternalIP" {
			addresses = append(addresses, address.Address)
		}
	}
	return addresses
}

// uncertified returns a match for an InternalIP of the node that its peer certificate does not list.
func uncertified(b *bundle.Bundle, node *bundle.Node) []finder.Match {
	const joinTime = 15 * time.Minute
	secret := b.Object(kindSecret, namespace, "etcd-peer-"+node.Name)
	var fields struct {
		Data struct {
			Certificate []byte `json:"tls.crt"`
		}
	}
	if secret == nil || secret.Decode(&fields) != nil || !b.Lasted(node.Created, joinTime) {
		return nil
	}
	block, _ := pem.Decode(fields.Data.Certificate)
	if block == nil {
		return nil
	}
	certificate, err := x509.ParseCertificate(block.Bytes)
	if err != nil {
		return nil
	}
	var listed []string
	for _, ip := range certificate.IPAddresses {
		listed = append(listed, ip.String())
	}
	return finder.Each(sift.Where(internalIPs(node), func(ip string) bool { return certificate.VerifyHostname(ip) != nil }), func(ip string) finder.Match {
		return finder.Match{
			Standing: bundle.Lasting, Captures: finder.Captures{"node": node.Name, "added": ip, "listed": strings.Join(listed, ", ")},
			Evidence: []bundle.Evidence{
				secret.Cite(secret.Name+" is valid for "+strings.Join(listed, ", "), "data", "tls.crt"), node.Cite("InternalIP "+ip, "addresses", ip),
			},
		}
	})
}
