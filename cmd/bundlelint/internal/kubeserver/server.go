// Package kubeserver serves a bundle as a read-only Kubernetes API, for unchanged clients.
package kubeserver

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Server answers on a loopback port, and only those who have its kubeconfig.
type Server struct {
	// URL is its address, such as https://127.0.0.1:40123.
	URL string

	token       string
	namespace   string
	certificate []byte // as PEM
	http        *http.Server
}

// ReadOptions returns the options with which a bundle must be read to be served.
func ReadOptions() bundle.Options {
	opts := bundle.Options{Keep: true}
	for _, group := range catalog() {
		for _, known := range group.Resources {
			opts.Kinds = append(opts.Kinds, bundle.Kind{Group: group.version().Group, Name: known.Kind})
		}
	}
	return opts
}

// Start serves b until Close.
func Start(b *bundle.Bundle) (*Server, error) {
	// Clients send no token without TLS.
	certificate, err := selfSigned()
	if err != nil {
		return nil, fmt.Errorf("making a certificate: %w", err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Server{
		URL: "https://" + listener.Addr().String(), token: rand.Text(),
		certificate: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}),
	}
	handler := newAPI(b, s.token)
	s.namespace = oneLine(handler.home())
	s.http = &http.Server{
		Handler: handler, TLSConfig: &tls.Config{Certificates: []tls.Certificate{certificate}},
		ReadHeaderTimeout: time.Minute,
		// A client that hangs up must not write into the user's shell.
		ErrorLog: log.New(io.Discard, "", 0),
	}
	go func() { _ = s.http.ServeTLS(listener, "", "") }() // it ends with Close
	return s, nil
}

// Close ends all connections, watches included.
func (s *Server) Close() { _ = s.http.Close() }

func selfSigned() (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{
		NotBefore: time.Now().Add(-24 * time.Hour), NotAfter: time.Now().AddDate(1, 0, 0),
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	template.Subject.CommonName = contextName
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: key}, err
}
