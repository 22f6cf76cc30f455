package neterr

import (
	"fmt"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

var (
	peer     = netip.MustParseAddrPort
	resolver = netip.MustParseAddr
	noon     = time.Date(2024, 4, 8, 12, 0, 0, 0, time.UTC)
)

var examples = []struct {
	text string
	want Error
}{
	{`Get "https://api-int.c.test:6443/api/v1/nodes?limit=5": dial tcp: lookup api-int.c.test on 10.0.0.2:53: no such host`,
		Error{Layer: Lookup, Fault: NoSuchHost, Host: "api-int.c.test", Port: 6443, Path: "/api/v1/nodes", Name: "api-int.c.test", Resolver: resolver("10.0.0.2")}},
	{`Unable to connect to the server: dial tcp: lookup api.c.test: no such host`,
		Error{Layer: Lookup, Fault: NoSuchHost, Host: "api.c.test", Name: "api.c.test"}},
	{`pinging container registry r.test: Get "https://r.test/v2/": proxyconnect tcp: dial tcp: lookup p.test on [::1]:53: read udp [::1]:38212->[::1]:53: read: connection refused`,
		Error{Layer: Lookup, Fault: Refused, Host: "r.test", Port: 443, Path: "/v2/", Name: "p.test", Resolver: resolver("::1"), Proxy: true, Registry: true}},
	{`lookup a.test on 172.30.0.10:53: read udp 10.128.0.4:5353-\u003e172.30.0.10:53: i/o timeout`,
		Error{Layer: Lookup, Fault: Timeout, Host: "a.test", Name: "a.test", Resolver: resolver("172.30.0.10")}},
	{`see https://docs.test/dns: lookup a.test. on 10.0.0.2:53: server misbehaving`,
		Error{Layer: Lookup, Fault: ServerMisbehaving, Host: "a.test", Name: "a.test", Resolver: resolver("10.0.0.2")}},
	{`Get https://10.0.0.5:22623/config/master: dial tcp 10.0.0.5:22623: getsockopt: no route to host`,
		Error{Layer: Connect, Fault: NoRoute, Host: "10.0.0.5", Port: 22623, Path: "/config/master", Dialled: peer("10.0.0.5:22623")}},
	{`err="Get \\\"https://[fd00::5]:6443/readyz\\\": dial tcp [fd00::5]:6443: connect: connection refused"`,
		Error{Layer: Connect, Fault: Refused, Host: "fd00::5", Port: 6443, Path: "/readyz", Dialled: peer("[fd00::5]:6443")}},
	{`Get "http://u:p@a.test/x": proxyconnect tcp: dial tcp 10.0.0.9:3128: i/o timeout`,
		Error{Layer: Connect, Fault: Timeout, Host: "a.test", Port: 80, Path: "/x", Dialled: peer("10.0.0.9:3128"), Proxy: true}},
	{`read tcp 10.0.0.7:41234->10.0.0.5:6443: read: connection reset by peer`,
		Error{Layer: Connect, Fault: Reset, Host: "10.0.0.5", Port: 6443, Dialled: peer("10.0.0.5:6443")}},
	{`Get \"https://a.test:6443/api?a=1\u0026b=2\": EOF`, Error{Layer: Connect, Fault: EOF, Host: "a.test", Port: 6443, Path: "/api"}},
	{`RouteHealthDegraded: failed to GET route: EOF`, Error{Layer: Connect, Fault: EOF}},
	{`Unable to connect to the server: EOF`, Error{Layer: Connect, Fault: EOF}},
	{`Get "https://a.test/": context deadline exceeded (Client.Timeout exceeded while awaiting headers)`,
		Error{Layer: HTTP, Fault: Timeout, Host: "a.test", Port: 443, Path: "/"}},
	{`Get "https://a.test": Forbidden`, Error{Layer: HTTP, Fault: Status, Host: "a.test", Port: 443, Status: 403, Proxy: true}},
	{`Get "https://a.test": net/http: TLS handshake timeout`, Error{Layer: TLS, Fault: HandshakeTimeout, Host: "a.test", Port: 443}},
	{`Get "https://w:10250/logs": remote error: tls: internal error`, Error{Layer: TLS, Fault: InternalError, Host: "w", Port: 10250, Path: "/logs"}},
	{`x509: certificate signed by unknown authority (possibly because of \"crypto/rsa: verification error\" while trying to verify candidate authority certificate \"root-ca\")`,
		Error{Layer: TLS, Fault: UnknownAuthority, Authority: "root-ca"}},
	{`tls: failed to verify certificate: x509: certificate has expired or is not yet valid: current time 2024-04-08T14:00:00+02:00 is after 2024-04-08T11:00:00Z, more`,
		Error{Layer: TLS, Fault: Expired, Clock: noon, Bound: noon.Add(-time.Hour)}},
	{`x509: certificate has expired or is not yet valid: current time 2024-04-08T12:00:00Z is before 2024-04-08T13:00:00Z`,
		Error{Layer: TLS, Fault: NotYetValid, Clock: noon, Bound: noon.Add(time.Hour)}},
	{`x509: certificate has expired or is not yet valid`, Error{Layer: TLS, Fault: ExpiredOrNotYetValid}},
	{`x509: certificate is valid for a.test, *.b.test, not c.test"`,
		Error{Layer: TLS, Fault: WrongName, Host: "c.test", Name: "c.test", ValidFor: []string{"a.test", "*.b.test"}}},
	{`x509: certificate relies on legacy Common Name field, use SANs instead`, Error{Layer: TLS, Fault: BadCertificate}},
	{`initializing source docker://r.test/o/release:4.17: reading manifest 4.17 in r.test/o/release: manifest unknown`,
		Error{Layer: HTTP, Fault: ManifestUnknown, Host: "r.test", Port: 443, Registry: true, Image: "r.test/o/release:4.17"}},
	{`Error reading manifest sha256:ab in r.test:5000/o: unauthorized: authentication required`,
		Error{Layer: HTTP, Fault: Unauthorized, Host: "r.test", Port: 5000, Registry: true, Image: "r.test:5000/o@sha256:ab"}},
	{`Failed to pull image "r.test/o:1": failed to resolve reference "r.test/o:1": r.test/o:1: not found`,
		Error{Layer: HTTP, Fault: ManifestUnknown, Host: "r.test", Port: 443, Registry: true, Image: "r.test/o:1"}},
	{`failed to resolve reference "r.test/o:1": unexpected status from HEAD request to https://r.test/v2/o/manifests/1: 401 Unauthorized`,
		Error{Layer: HTTP, Fault: Unauthorized, Host: "r.test", Port: 443, Registry: true, Image: "r.test/o:1", Status: 401}},
	{`reading manifest 1 in r.test/o: received unexpected HTTP status: 503 Service Unavailable`,
		Error{Layer: HTTP, Fault: Status, Host: "r.test", Port: 443, Registry: true, Image: "r.test/o:1", Status: 503}},
	{`source docker://r.test/o:1: (Mirrors also failed: [m.test:5000/o:1: reading manifest 1 in m.test:5000/o: manifest unknown]): r.test/o:1: Get "https://r.test/v2/": dial tcp: lookup r.test: no such host`,
		Error{Layer: HTTP, Fault: ManifestUnknown, Host: "m.test", Port: 5000, Registry: true, Mirror: true, Image: "r.test/o:1"}},
	{`(Mirrors also failed: [m.test/o:1: manifest unknown]\n[n.test/o:1: Get "https://n.test/v2/": dial tcp [fd00::1]:443: i/o timeout]): r.test/o:1: unauthorized: no`,
		Error{Layer: Connect, Fault: Timeout, Host: "n.test", Port: 443, Path: "/v2/", Dialled: peer("[fd00::1]:443"), Registry: true, Mirror: true, Image: "r.test/o:1"}},
	{`[m.test/o:1: manifest unknown]): r.test/o:1: Get "https://r.test/v2/": EOF`,
		Error{Layer: HTTP, Fault: ManifestUnknown, Host: "m.test", Port: 443, Registry: true, Mirror: true, Image: "r.test/o:1"}},
	{`The connection to the server api.c.test:6443 was refused - did you specify the right host or port?`,
		Error{Layer: Connect, Fault: Refused, Host: "api.c.test", Port: 6443}},
	{`curl: (6) Could not resolve host: a.test; Unknown error`, Error{Layer: Lookup, Fault: LookupFailed, Host: "a.test", Name: "a.test"}},
	{`curl: (7) Failed to connect to a.test port 22623 after 2 ms: Couldn't connect to server`, Error{Layer: Connect, Fault: Refused, Host: "a.test", Port: 22623}},
	{`curl: (7) Failed connect to a.test:6443; No route to host`, Error{Layer: Connect, Fault: NoRoute, Host: "a.test", Port: 6443}},
	{`curl: (56) Received HTTP code 407 from proxy after CONNECT`, Error{Layer: HTTP, Fault: Status, Status: 407, Proxy: true}},
}

func TestParse(t *testing.T) {
	for _, example := range examples {
		got, ok := Parse(example.text)
		if !ok || got.Cause == "" || !strings.Contains(example.text, got.Cause) {
			t.Errorf("%s\nhas the cause %q", example.text, got.Cause)
		}
		if got.Cause = ""; !reflect.DeepEqual(got, example.want) {
			t.Errorf("%s\n got %+v\nwant %+v", example.text, got, example.want)
		}
		if !slices.ContainsFunc(Literals(), func(l string) bool { return strings.Contains(example.text, l) }) {
			t.Errorf("%s\nholds none of the pattern's literals", example.text)
		}
	}
}

func TestOtherErrorsAreNotRequests(t *testing.T) {
	for _, text := range []string{
		`http: TLS handshake error from 10.0.0.1:4444: EOF`,
		`http: TLS handshake error from 10.0.0.1:4444: remote error: tls: bad certificate`,
		`pods "a" is invalid: spec: Forbidden: may not change`,
		`rpc error: code = DeadlineExceeded desc = context deadline exceeded`,
		`failed to list *v1.Pod: Unauthorized`,
		`pulling image "r.test/o:1": sh: jq: not found`,
		`lookup table: empty`,
		`Get "https://a.test/" returned a body that is bad: EOF`,
	} {
		if got, ok := Parse(text); ok {
			t.Errorf("%s\nwas read as %+v", text, got)
		}
	}
}

func TestRetriesFoldWhateverTheWrapping(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		host := rapid.StringMatching(`[a-z]{1,8}(\.[a-z]{1,8}){1,3}`).Draw(t, "host")
		port := rapid.IntRange(1, 65535).Draw(t, "port")
		ending := rapid.SampledFrom([]string{
			"dial tcp: lookup HOST on 10.0.0.2:53: read udp 10.0.0.7:NUMBER->10.0.0.2:53: i/o timeout",
			"read tcp 10.0.0.7:NUMBER->10.0.0.5:6443: read: connection reset by peer",
			"x509: certificate has expired or is not yet valid: current time NUMBER-01-01T00:00:00Z is after 2020-01-01T00:00:00Z",
			"EOF",
		}).Draw(t, "ending")
		try := func(host string) string {
			quote := rapid.SampledFrom([]string{``, `"`, `\"`, `\\\"`}).Draw(t, "quote")
			text := fmt.Sprintf("%s: Get %shttps://%s:%d/api/%s%s: %s", rapid.StringMatching(`[A-Z0-9 ]{0,30}`).Draw(t, "prefix"),
				quote, host, port, rapid.StringMatching(`[a-z/]{0,20}(\?x=[0-9]+)?`).Draw(t, "path"), quote, ending)
			text = strings.NewReplacer("HOST", host, "NUMBER", fmt.Sprint(rapid.IntRange(2021, 9999).Draw(t, "number"))).Replace(text)
			if e, _ := Parse(text); e.Host != host || e.Port != port {
				t.Fatalf("%s\nwas read as %+v", text, e)
			}
			k, _ := Key(text)
			return k
		}
		if first, second, other := try(host), try(host), try("x"+host); first != second || first == other {
			t.Fatalf("keys %q and %q must be equal, and differ from %q", first, second, other)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, example := range examples {
		f.Add(example.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, ok := Parse(text)
		if ok && (e.Layer == 0 || e.Fault == "" || e.Cause == "" || !strings.Contains(text, e.Cause)) {
			t.Errorf("%q was read as %+v", text, e)
		}
	})
}

func BenchmarkKey(b *testing.B) {
	const line = `reflector.go:127] Failed to watch *v1.Pod: Get "https://localhost:6443/api/v1/pods?limit=500": dial tcp [::1]:6443: connect: connection refused`
	b.SetBytes(int64(len(line)))
	for b.Loop() {
		Key(line)
	}
}
