package prober

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"strings"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/probe"
	"github.com/bundlelint/bundlelint/internal/testcase"
)

// parsers gives each tool's result as it is stored.
func parsers(a answer) map[string]func() ([]byte, error) {
	return map[string]func() ([]byte, error){
		"getent":  func() ([]byte, error) { return json.Marshal(parseGetent(probe.Lookup{}, a)) },
		"dig":     func() ([]byte, error) { return json.Marshal(parseDig(probe.Lookup{}, "", a)) },
		"curl":    func() ([]byte, error) { return json.Marshal(parseCurl(probe.Connection{}, a)) },
		"bash":    func() ([]byte, error) { return json.Marshal(parseConnect(probe.Connection{}, a)) },
		"ping":    func() ([]byte, error) { return json.Marshal(parsePings(probe.Path{}, 28, a)) },
		"chronyc": func() ([]byte, error) { return json.Marshal(parseChrony(a.text)) },
		"metrics": func() ([]byte, error) { return json.Marshal(parseHistograms(a.text)) },
		"openssl": func() ([]byte, error) { return json.Marshal(new(site).parseHandshake(probe.Handshake{}, a.text)) },
	}
}

type output struct {
	Tool, Text, Want string
	Status           int
}

func TestOutputs(t *testing.T) {
	testcase.Run(t, "outputs.yaml", func(t *testing.T, o output) {
		if got, err := parsers(answer{o.Text, o.Status})[o.Tool](); err != nil || !strings.Contains(string(got), o.Want) {
			t.Errorf("got %s, want %s in it: %v", got, o.Want, err)
		}
	})
}

// FuzzOutputs demands results that can be stored, and targets that cannot be taken for options.
func FuzzOutputs(f *testing.F) {
	f.Add("size 1472\n3 packets transmitted, 0 received\nstatus 200\n^,*,a,2,6,377,5,NaN,0,0\n", 0)
	f.Add("etcd_disk_wal_fsync_duration_seconds_bucket{le=\"+Inf\"} 1e999\n", 124)
	f.Add("nameserver 192.0.2.53\n server: https://api-int.c:6443\npause_image = \"r.example/a\"\nHTTPS_PROXY=http://p:1\n 192.0.2.5/32\n", 7)
	f.Fuzz(func(t *testing.T, text string, status int) {
		for tool, parse := range parsers(answer{text, status}) {
			if _, err := parse(); err != nil {
				t.Errorf("%s: %v", tool, err)
			}
		}
		parseArping(text)
		if lines := planned(layout.RoleMaster, Cluster{API: text, AppsDomain: text, Masters: []string{text}}, text); strings.Contains(lines, "=-") {
			t.Error(lines)
		}
	})
}

func selfSigned(t *testing.T, name string, notAfter time.Time) []byte {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(nil)
	c := &x509.Certificate{Subject: pkix.Name{CommonName: name}, NotBefore: notAfter.Add(-48 * time.Hour), NotAfter: notAfter}
	der, err := x509.CreateCertificate(rand.Reader, c, c, public, private)
	if err != nil {
		t.Fatal(err)
	}
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}

func TestWhoIsTrusted(t *testing.T) {
	ours, theirs := selfSigned(t, "ours", time.Now().Add(-time.Hour)), selfSigned(t, "theirs", time.Now().Add(time.Hour))
	kubeconfig := "  certificate-authority-data: " + base64.StdEncoding.EncodeToString(ours)
	for name, tc := range map[string]struct {
		of                     probe.Target
		settings, output, want string
	}{
		"ours, though expired":       {probe.API, kubeconfig, string(ours), "true"},
		"theirs":                     {probe.API, kubeconfig, string(theirs), "false"},
		"no kubeconfig":              {probe.API, "", string(theirs), "null"},
		"a registry of unknown CA":   {probe.Registry, "", string(theirs) + "Verify return code: 19 (self-signed certificate in certificate chain)", "false"},
		"a registry with its own CA": {probe.Registry, "/etc/docker/certs.d/r.example", string(theirs) + "Verify return code: 19", "null"},
		"a registry that is trusted": {probe.Registry, "", string(theirs) + "Verify return code: 0 (ok)", "true"},
	} {
		s := parseSite(tc.settings)
		h := s.parseHandshake(probe.Handshake{Of: tc.of, Endpoint: "r.example:443"}, "CONNECTED(00000003)\n"+tc.output)
		if got, _ := json.Marshal(h.Trusted); string(got) != tc.want || len(h.Chain) != 1 {
			t.Errorf("%s: got %s and %+v", name, got, h.Chain)
		}
	}
}
