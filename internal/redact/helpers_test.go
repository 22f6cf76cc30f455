package redact

import (
	"bytes"
	"compress/gzip"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"io"
	"math/big"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"
)

// canary returns a plainly fake secret that is distinct for each place.
func canary(place string) string {
	return "fake-" + strings.ReplaceAll(place, " ", "-") + "-CANARY7"
}

func b64(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }

func urlEncoded(s string) string { return strings.ReplaceAll(url.QueryEscape(s), "+", "%20") }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func toJSON(v any) string { return string(must(json.Marshal(v))) }

func pemOf(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}

func newECKey() *ecdsa.PrivateKey { return must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)) }

var (
	ecKey          = newECKey()
	keyDER         = must(x509.MarshalECPrivateKey(ecKey))
	keyPEM         = pemOf("EC PRIVATE KEY", keyDER)
	template       = &x509.Certificate{SerialNumber: big.NewInt(1)}
	certificatePEM = pemOf("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, ecKey.Public(), ecKey)))
	requestPEM     = pemOf("CERTIFICATE REQUEST", must(x509.CreateCertificateRequest(nil, &x509.CertificateRequest{}, ecKey)))
)

// load reads testdata/NAME.yaml.
func load[T any](name string) (cases T) {
	must(0, yaml.Unmarshal(must(os.ReadFile("testdata/"+name+".yaml")), &cases))
	return cases
}

var (
	macro  = regexp.MustCompile(`(b64|url|gz|str|quote|len|long|bytes|raw)«([^«»]*)»`)
	macros = map[string]func(string) string{
		"b64": b64, "url": urlEncoded, "bytes": decodePercent,
		"quote": strconv.Quote,
		"gz":    func(s string) string { return b64(deflate(s)) },
		"str":   func(s string) string { return toJSON(s) },
		"len":   func(s string) string { return toJSON(len(s)) },
		"long":  func(s string) string { return strings.Repeat(s, 3*smallWindow) },
		"raw":   func(s string) string { return s }, // keeps a made-up token from alarming a scanner of this repository
	}
)

// expand puts keys and certificates into a case, and then resolves its macros, innermost first.
func expand(s string) string {
	s = strings.NewReplacer("certificate«»", certificatePEM, "request«»", requestPEM, "key«»", keyPEM, "derKey«»", b64(string(keyDER))).Replace(s)
	for m := macro.FindStringSubmatch(s); m != nil; m = macro.FindStringSubmatch(s) {
		s = strings.Replace(s, m[0], macros[m[1]](m[2]), 1)
	}
	return s
}

// shape puts a text where its own has §, and then replaces each match of Find.
type shape struct{ Text, Find, Replace string }

func (s shape) of(text string) string {
	return regexp.MustCompile(s.Find).ReplaceAllString(expand(strings.ReplaceAll(s.Text, "§", text)), s.Replace)
}

var (
	base64Run = regexp.MustCompile(`[A-Za-z0-9+/]{12,}`)
	escaped   = regexp.MustCompile(`%[0-9A-F]{2}`)
)

// revealed returns s and all that can be decoded from it. It shares no code with the package.
func revealed(s string) string {
	if zr, err := gzip.NewReader(strings.NewReader(s)); err == nil {
		plain, _ := io.ReadAll(zr)
		return revealed(string(plain))
	}
	if plain := escaped.ReplaceAllStringFunc(s, func(e string) string { return must(url.PathUnescape(e)) }); plain != s {
		return s + "\n" + revealed(plain)
	}
	for _, run := range base64Run.FindAllString(s, -1) {
		plain, _ := base64.RawStdEncoding.DecodeString(run)
		s += "\n" + revealed(string(plain))
	}
	return s
}

func assertRemoved(t *testing.T, before, after, secret string) {
	t.Helper()
	if !strings.Contains(revealed(before), secret) {
		t.Fatalf("the test cannot see %q in its own input %s", secret, before)
	}
	if strings.Contains(revealed(after), secret) {
		t.Errorf("%q survives in:\n%s", secret, revealed(after))
	}
}

// stream writes s in chunks of the given sizes, repeated.
func stream(s string, window int, sizes ...int) string {
	var out bytes.Buffer
	w := newWriter(&out, window)
	for i := 0; s != ""; i++ {
		n := min(len(s), sizes[i%len(sizes)])
		s = s[must(w.Write([]byte(s[:n]))):]
	}
	must(0, w.Close())
	return out.String()
}

// checkedText returns Text(in), having checked what holds of every text.
func checkedText(t rapid.TB, in string, chunk int) string {
	t.Helper()
	out := Text(in)
	if strings.Count(out, "\n") != strings.Count(in, "\n") {
		t.Errorf("the number of lines changed: %q", out)
	}
	if again := Text(out); again != out {
		t.Errorf("in    %q\nonce  %q\ntwice %q", in, out, again)
	}
	if streamed := stream(in, window, chunk); len(in) < window/8 && streamed != out {
		t.Errorf("the writer gives %q, Text %q", streamed, out)
	}
	return out
}
