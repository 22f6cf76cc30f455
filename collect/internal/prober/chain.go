package prober

import (
	"crypto/sha256"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/probe"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// parseHandshake reads what openssl s_client printed. Nothing else of it is kept, since it shows the session's keys.
func (s *site) parseHandshake(h probe.Handshake, text string) probe.Handshake {
	var chain []*x509.Certificate
	h.Chain = []probe.Certificate{}
	for block, rest := pem.Decode([]byte(text)); block != nil; block, rest = pem.Decode(rest) {
		c, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return h
		}
		names := c.DNSNames
		for _, ip := range c.IPAddresses {
			names = append(names, ip.String())
		}
		chain, h.Chain = append(chain, c), append(h.Chain, probe.Certificate{
			Subject: c.Subject.String(), Issuer: c.Issuer.String(), Names: names,
			NotBefore: c.NotBefore, NotAfter: c.NotAfter, SHA256: fmt.Sprintf("%x", sha256.Sum256(c.Raw)),
		})
	}
	switch {
	case len(chain) == 0:
	case h.Of == probe.API, h.Of == probe.APIServer:
		h.Trusted = signedBy(s.apiCAs, chain)
	case h.Of == probe.Registry && !s.insecure && !slices.Contains(s.ownCAs, h.Endpoint) && !slices.Contains(s.ownCAs, strings.TrimSuffix(h.Endpoint, ":443")):
		h.Trusted = trustedBySystem(text)
	}
	return h
}

// signedBy asks only who signed. Dates and names are for other checks.
func signedBy(roots *x509.CertPool, chain []*x509.Certificate) *bool {
	if roots == nil {
		return nil
	}
	opts := x509.VerifyOptions{Roots: roots, Intermediates: x509.NewCertPool(), CurrentTime: time.Now()}
	if leaf := chain[0]; opts.CurrentTime.After(leaf.NotAfter) || opts.CurrentTime.Before(leaf.NotBefore) {
		opts.CurrentTime = leaf.NotBefore.Add(leaf.NotAfter.Sub(leaf.NotBefore) / 2)
	}
	for _, c := range chain[1:] {
		opts.Intermediates.AddCert(c)
	}
	_, err := chain[0].Verify(opts)
	if _, unknown := errors.AsType[x509.UnknownAuthorityError](err); err == nil || unknown {
		return new(err == nil)
	}
	return nil
}

var verifyCode = sift.Finder(`Verify return code: (\d+)`)

// trustedBySystem takes openssl's verdict, which rests on the same store as the container runtime's.
func trustedBySystem(text string) *bool {
	switch verifyCode(text) {
	case "0":
		return new(true)
	case "18", "19", "20", "21": // self-signed, or no issuer is known
		return new(false)
	}
	return nil
}
