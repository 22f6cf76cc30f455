package errtext

import (
	"fmt"
	"strings"
	"testing"
)

const (
	info  = "I0102 03:04:05.000000       1 main.go:10] "
	fault = "E0102 03:04:05.000000       1 main.go:10] "
	fatal = "F0102 03:04:05.000000       1 main.go:10] "
)

func TestParse(t *testing.T) {
	for raw, want := range map[string]Line{
		fatal + "no config": {Fatal, "no config"},
		fault + `"Sync failed" err="open \"a\": denied" pod="b"`:                        {Error, `Sync failed: open "a": denied`},
		fault + `"command failed" err="bad flag"`:                                       {Error, "bad flag"},
		fault + `"msg"="Reconciler error" "error"="no subnet" "name"="a"`:               {Error, "Reconciler error: no subnet"},
		info + "failed to reach the peer":                                               {Mention, "failed to reach the peer"},
		info + "synced with 0 errors":                                                   {Plain, "synced with 0 errors"},
		`time="2024-01-02T03:04:05Z" level=fatal msg="no store" error="disk gone"`:      {Fatal, "no store: disk gone"},
		`level=error msg=Bootstrap failed to complete`:                                  {Error, "Bootstrap failed to complete"},
		`{"level":"panic","ts":1.5,"msg":"cannot open wal","error":"crc mismatch"}`:     {Fatal, "cannot open wal: crc mismatch"},
		"2024-01-02T03:04:05.000Z\tERROR\tsetup\tno manager\t{\"error\": \"no token\"}": {Error, "no manager: no token"},
		"2020-01-02 03:04:05.000000 C | etcdmain: member removed":                       {Fatal, "etcdmain: member removed"},
		`{"level":50,"err":{"message":"no key"},"msg":"no start"}`:                      {Error, "no start: no key"},
		`{"level":"ERROR","message":"no run","stack_trace":"a.BException: c\n\tat d"}`:  {Error, "no run: a.BException: c"},
		`level=error caller=a.go:1 err="no rules"`:                                      {Error, "no rules"},
		"2024-01-02 03:04:05.678 UTC [7] FATAL:  no lock file":                          {Fatal, "no lock file"},
		"2024/01/02 03:04:05 [emerg] 1#1: no certificate":                               {Fatal, "no certificate"},
		"/a/b.rb:3:in `token': no queue (KeyError)":                                     {Fatal, "no queue (KeyError)"},
		`{"s":"E","msg":"no start","attr":{"error":"no lock"}}`:                         {Error, "no start: no lock"},
		"FATA[0000] no runtime":                                                         {Fatal, "no runtime"},
		"Error: unknown flag: --x":                                                      {Error, "unknown flag: --x"},
		"panic: nil map":                                                                {Fatal, "panic: nil map"},
		"KeyError: 'HOME'":                                                              {Fatal, "KeyError: 'HOME'"},
		"2024/01/02 03:04:05 listen tcp :80: bind: address already in use":              {Suspect, "listen tcp :80: bind: address already in use"},
		"Expected single docker ref, found:":                                            {Suspect, "Expected single docker ref, found:"},
		"writing to /var/log/error.log":                                                 {Plain, "writing to /var/log/error.log"},
		"++ echo 'Error: no bridge'":                                                    {Noise, "++ echo 'Error: no bridge'"},
		"a.service: Failed with result 'exit-code'.":                                    {Noise, "a.service: Failed with result 'exit-code'."},
		"a.service: Failed at step EXEC spawning /a: Permission denied":                 {Suspect, "a.service: Failed at step EXEC spawning /a: Permission denied"},
		fault + "watch ended: context canceled":                                         {Noise, "watch ended: context canceled"},
	} {
		if got := Parse(raw); got != want {
			t.Errorf("Parse(%q) = %v, want %v", raw, got, want)
		}
	}
}

func TestLastWord(t *testing.T) {
	for name, test := range map[string]struct{ log, want string }{
		"fatal before a later error":  {fatal + "no config\n" + fault + "cannot flush", "no config"},
		"the later of two errors":     {fault + "first\n" + fault + "second\n" + info + "bye", "second"},
		"error before a mention":      {fault + "no quorum\n" + info + "probe failed", "no quorum"},
		"the reason for a lost lease": {fault + "cannot renew: timeout\n" + fatal + "leaderelection lost", "cannot renew: timeout"},
		"a vague line alone":          {info + "starting\n" + fatal + "leaderelection lost", "leaderelection lost"},
		"printed on the way out":      {fault + "no metrics\nopen /a: no such file or directory", "open /a: no such file or directory"},
		"above systemd's lines": {
			"cp: cannot stat 'a'\n+ exit 1\na.service: Main process exited, code=exited, status=1/FAILURE\nFailed to start Copy files.",
			"cp: cannot stat 'a'",
		},
		"above a usage text": {"Error: unknown flag: --x\nUsage:\n" + strings.Repeat("      --y   fail on error\n", 200), "unknown flag: --x"},
		"a chain of causes": {
			"a.BeanException: no bean\n\tat a.B.c(B.java:1)\nCaused by: a.StateException: no client\n\t... 3 more\nCaused by: a.FileException: /a/b.jks",
			"a.BeanException: no bean: a.StateException: no client: a.FileException: /a/b.jks",
		},
		"Python's chain": {
			"KeyError: 'A'\n\nDuring handling of the above exception, another exception occurred:\n\nTraceback (most recent call last):\nOSError: no start",
			"OSError: no start: KeyError: 'A'",
		},
		"an inner exception":             {"a.BException: no store\n ---> a.IOException: disk full\n   at A.B()", "a.BException: no store: a.IOException: disk full"},
		"before the way out":             {"[ERROR] a is read-only\n[ERROR] Store initialization failed.\n[ERROR] Aborting", "a is read-only"},
		"a list of fields":               {"a.ValidationError: 1 validation error for Env\nqueue_url", "a.ValidationError: 1 validation error for Env: queue_url"},
		"causes as a list":               {"Error: cannot start\nCaused by:\n    0: reading a.toml\n    1: denied", "cannot start: reading a.toml; denied"},
		"a list below a colon":           {"Error: bad settings:\n  - a is 0\n  - b is empty\n" + info + "bye", "bad settings: a is 0; b is empty"},
		"klog's long value":              {fault + "\"Run failed\" err=<\n\tno route table\n >", "\"Run failed\": no route table"},
		"a colon before another message": {fault + "cannot read:\n" + info + "bye", "cannot read:"},
		"an outlived error":              {fault + "no leader\n" + strings.Repeat(info+"synced\n", 60), ""},
		"an orderly end":                 {info + "Shutting down\n" + fault + "context canceled", ""},
	} {
		got, ok := Last(strings.Split(test.log, "\n"))
		if got.Text != test.want || ok != (test.want != "") {
			t.Errorf("%s: got %q, %t, want %q", name, got.Text, ok, test.want)
		}
	}
}

func TestClue(t *testing.T) {
	const cause = `Get "https://a.example.com/healthz": dial tcp 192.0.2.1:443: connect: connection refused`
	for message, want := range map[string]string{
		"ADegraded: 1 of 3 pods are ready\nBDegraded: " + cause:                                    cause,
		"ADegraded: pod/a is terminated: Error: " + info + "up\nADegraded: " + fatal + "no config": "no config",
		`secret \\\"a\\\" not found`: `secret "a" not found`,
		"degraded: A=False (Down: no minimum availability: x), B=False (Unmet: pod a: no node), C=Unknown (Later: no route)": "pod a: no node",
		"no sandbox: rpc error: code = Unknown desc = layer not known":                                                       "no sandbox: layer not known",
		"Degraded: no bucket":                             "no bucket",
		strings.Repeat("wrapped: ", 25) + "a little long": strings.Repeat("wrapped: ", 25) + "a little long",
		"all is well":                                     "all is well",
	} {
		if got := Clue(message); got != want {
			t.Errorf("Clue(%q) = %q, want %q", message, got, want)
		}
	}
}

func TestFingerprint(t *testing.T) {
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"dial 10.0.0.1:443 after 1m3.5s", "dial 10.0.10.21:443 after 20ms", true},
		{"pod web-7d9c8b6f5d-x2x4z_shop is gone", "pod web-5f6b7c8d9-bcdfg_shop is gone", true},
		{"uid 0a1b2c3d-1111-2222-3333-444455556666", "uid ffffeeee-aaaa-bbbb-cccc-ddddeeeeffff", true},
		{`secret "a" not found`, `secret "b" not found`, false},
	} {
		if a, b := Fingerprint(test.a), Fingerprint(test.b); (a == b) != test.same {
			t.Errorf("%q and %q: same is not %t", a, b, test.same)
		}
	}
}

func TestRequestsOfOtherRuntimes(t *testing.T) {
	for text, want := range map[string]string{
		"connect ECONNREFUSED 192.0.2.1:6379":                                                 "connection refused 192.0.2.1 6379",
		"getaddrinfo EAI_AGAIN a.example.com":                                                 "lookup failed a.example.com 0",
		`host not found in upstream "db" in /etc/a.conf:21`:                                   "no such host db 0",
		"Failed to connect to [fd00::5]:443: SocketException (113): No route to host":         "no route to host fd00::5 443",
		"HTTPConnectionPool(host='db', port=92): Max retries: [Errno 111] Connection refused": "connection refused db 92",
		"Connection to db.shop:5432 refused: ConnectException: Connection refused":            "connection refused db.shop 5432",
		"HttpRequestException: Connection refused (db:8080)":                                  "connection refused db 8080",
		"thrown in main.py:342: Connection refused":                                           "  0",
	} {
		if e, _ := request(text); fmt.Sprintf("%s %s %d", e.Fault, e.Host, e.Port) != want {
			t.Errorf("%s: got %+v, want %s", text, e, want)
		}
	}
}

func FuzzMessages(f *testing.F) {
	for _, seed := range []string{fault + `"a" err="b"`, `{"msg":1}`, "level= msg=", "ERROR\t{", "ADegraded: a: b\n+ c"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := Clue(text); strings.Contains(got, "\n") {
			t.Errorf("Clue returned several lines: %q", got)
		}
		if s, ok := Last(strings.Split(text, "\n")); ok && (s.Text == "" || s.Last > strings.Count(text, "\n")) {
			t.Errorf("the last error %v is not from the text", s)
		}
		if got := Quote(text + strings.Repeat(" "+text, 9)); len(got) > 2*quoteLength {
			t.Errorf("the quote is %d bytes long", len(got))
		}
		if got := Fingerprint(text); strings.ContainsAny(got, "0123456789") {
			t.Errorf("the fingerprint %q holds a number", got)
		}
	})
}

func TestShorteningKeepsTheThingAtFault(t *testing.T) {
	outer, prose := strings.Repeat("while syncing the example: ", 12), strings.Repeat("see the manual for more on this, ", 9)
	for message, wanted := range map[string][]string{
		outer + `Get "https://a.example.com/b": dial tcp 192.0.2.1:443: i/o timeout`:                                         {"a.example.com", "192.0.2.1:443: i/o timeout"},
		outer + `Route "shop" is invalid: spec.host: Invalid value: "a b": a host must be a name, ` + prose:                  {`"shop" is invalid`, "spec.host", `value: "a b"`, "a host must be"},
		outer + "the caller '" + strings.Repeat("0a1b2c3d", 4) + "' may not perform 'disks/write' here. " + prose:            {"perform 'disks/write'"},
		outer + "no object 'https://b.example.com/" + strings.Repeat("deep/", 40) + "boot-7.img' was found":                  {"b.example.com", "/boot-7.img", "was found"},
		"hosts a, b and c never joined: " + prose + outer + "it is valid for ::1, a, not b":                                  {"hosts a, b and c never joined", "for ::1, a, not b"},
		outer + "2 Insufficient cpu. preemption: 0/2 nodes are available: 2 No victims." + prose:                             {"Insufficient cpu"},
		outer + "(Mirrors also failed: [m.test/a: manifest unknown]): r.test/a: pinging container registry r.test: " + prose: {"m.test/a: manifest unknown"},
		outer + "1 node had taint {a.io/master: }, which the pod does not tolerate)]":                                        {"taint {a.io/master: }"},
		outer + "proxy http://user:fake-canary@proxy.example.com: no such host":                                              {"proxy.example.com: no such host"},
	} {
		got := Clue(message)
		for _, want := range wanted {
			if !strings.Contains(got, want) || len(got) > 3*quoteLength/2 || strings.HasSuffix(got, "]") || strings.Contains(got, "canary") {
				t.Errorf("want %q, in a short text without a secret or stray bracket: %s", want, got)
			}
		}
	}
}

func TestReadTellsOwnErrorsFromLacks(t *testing.T) {
	for message, want := range map[string]string{
		`invalid value "5" for flag -timeout: parse error`:                         "own [] 0",
		"ADegraded: 1 of 2 replicas\nBDegraded: error: key a: is invalid: b":       "own [] 0",
		"cannot decode the lease: etcdserver: request timed out":                   fmt.Sprint("other ", []Lack{Store}, " 0"),
		"cannot parse the answer: dial tcp 192.0.2.1:443: i/o timeout":             "other [] 1",
		"0/3 nodes are available: 3 had taint node.kubernetes.io/unreachable":      fmt.Sprint("other ", []Lack{Placement, LiveNode}, " 0"),
		`cannot wait for db: timeout: password authentication failed for user "a"`: "own [] 0",
		"the flux capacitor is misaligned":                                         "other [] 0",
	} {
		r := Read(message)
		if got := fmt.Sprint(map[bool]string{true: "own ", false: "other "}[r.Own], r.Lacks, " ", len(r.Requests)); got != want {
			t.Errorf("%s: got %s, want %s", message, got, want)
		}
	}
}
