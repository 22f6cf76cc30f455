package pseudonym

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/ed25519"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"io"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bundlelint/bundlelint/internal/testcase"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func surveyOf(text string, words ...string) *Survey {
	survey := NewSurvey()
	survey.Read(text)
	for _, word := range words {
		survey.Add(Word, word)
	}
	return survey
}

func mapOf(text string, words ...string) *Map {
	m := &Map{content: mapFile{Key: "a", AddressKey: "b", Addresses: map[netip.Addr]netip.Addr{}}}
	m.Assign(surveyOf(text, words...))
	return m
}

func TestTexts(t *testing.T) {
	testcase.Run(t, "texts.yaml", func(t *testing.T, c struct {
		In, Want string
		Words    []string
	}) {
		m := mapOf(c.In, c.Words...)
		got := m.Replacer().Replace(c.In)
		if got != cmp.Or(c.Want, c.In) {
			t.Errorf("got\n%s", got)
		}
		if whole, _ := m.Replacer().Originals(got); len(whole) > 0 {
			t.Errorf("the search finds %q", whole)
		}
		if whole, _ := m.Replacer().Originals(c.In); (len(whole) > 0) != (c.Want != "") {
			t.Errorf("in the original, the search finds %q", whole)
		}
		if back := m.Restorer().Replace(got); !strings.EqualFold(back, c.In) {
			t.Errorf("restored as\n%s", back)
		}
	})
}

func TestAddressesKeepTheirPrefixesAndClasses(t *testing.T) {
	starts := [][]byte{{}, {10}, {10, 129}, {100}, {172}, {192, 168}, {0xfd}, {0x20, 1}}
	rapid.Check(t, func(t *rapid.T) {
		p := newPermutation(rapid.String().Draw(t, "key"), knowledge().DefaultNetworks[:rapid.IntRange(0, 1).Draw(t, "opened")])
		size := rapid.SampledFrom([]int{4, 16}).Draw(t, "size")
		x, y := rapid.SliceOfN(rapid.Byte(), size, size).Draw(t, "a"), rapid.SliceOfN(rapid.Byte(), size, size).Draw(t, "b")
		copy(x, rapid.SampledFrom(starts).Draw(t, "start"))
		copy(y, x[:rapid.IntRange(0, size).Draw(t, "shared")])
		a, _ := netip.AddrFromSlice(x)
		b, _ := netip.AddrFromSlice(y)
		a2, b2 := p.apply(single(a), false), p.apply(single(b), false)
		if commonBits(a, b) != commonBits(a2, b2) || a.IsPrivate() != a2.IsPrivate() || a.IsGlobalUnicast() != a2.IsGlobalUnicast() || p.apply(single(a2), true) != a {
			t.Fatalf("%s and %s became %s and %s", a, b, a2, b2)
		}
	})
}

func TestNoAddressBecomesOneThatIsInUse(t *testing.T) {
	var text strings.Builder
	for subnet := range 20 {
		text.WriteString("192.168." + strconv.Itoa(subnet) + ".1 ")
	}
	for range 10 {
		if gaps := must(LoadOrNew(filepath.Join(t.TempDir(), "map"))).Assign(surveyOf(text.String())); gaps.Coinciding > 0 {
			t.Fatalf("%d addresses coincide", gaps.Coinciding)
		}
	}
}

func TestASavedMapKeepsPseudonymsStable(t *testing.T) {
	const first, second = "nodeName: wk-b\nlookup db.acme.de: 10.0.1.5", "nodeName: wk-a\nlookup app.other.org: 10.0.2.5\n"
	path := filepath.Join(t.TempDir(), "map")
	m := must(LoadOrNew(path))
	m.Assign(surveyOf(first))
	must(0, m.Save())
	again, rival := must(LoadOrNew(path)), must(LoadOrNew(path))
	again.Assign(surveyOf(second + first))
	got, want := again.Replacer().Replace(second+first), m.Replacer().Replace(first)
	if !strings.HasSuffix(got, want) || !strings.HasPrefix(got, "nodeName: host001-n002\n") {
		t.Errorf("first\n%s\nthen\n%s", want, got)
	}
	must(0, os.Chmod(path, 0o644))
	must(0, again.Save())
	if mode := must(os.Stat(path)).Mode(); mode != 0o600 && os.PathSeparator == '/' {
		t.Errorf("the map has mode %s", mode)
	}
	if rival.Save() == nil {
		t.Error("a run that started earlier overwrote the map")
	}
}

func TestNamesInCertificates(t *testing.T) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: "system:node:wk-a"},
		DNSNames: []string{"*.apps.birch.acme.io"}, IPAddresses: []net.IP{{10, 0, 1, 5}},
	}
	text := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(nil, template, template, key.Public(), key))}))
	type codec struct{ encode, decode func(string) string }
	prefixed := func(prefix string) codec {
		return codec{
			func(s string) string { return regexp.MustCompile(`.+`).ReplaceAllString(s, prefix+"$0") },
			func(s string) string { return strings.ReplaceAll(s, prefix, "") },
		}
	}
	for name, c := range map[string]codec{
		"plain":   {strings.Clone, strings.Clone},
		"in YAML": prefixed("    "),
		"in logs": prefixed("2026-01-02T03:04:05Z info: "),
		"quoted":  {strconv.Quote, func(s string) string { return must(strconv.Unquote(s)) }},
		"percent": {url.PathEscape, func(s string) string { return must(url.PathUnescape(s)) }},
		"gzip":    {wrappedGzip, unwrappedGzip},
	} {
		in := c.encode(text)
		replacer := mapOf(in).Replacer()
		out := replacer.Replace(in)
		block, _ := pem.Decode([]byte(c.decode(out)))
		if block == nil || strings.Count(out, "\n") != strings.Count(in, "\n") {
			t.Fatalf("%s: from\n%s\nto\n%s", name, in, out)
		}
		got := must(x509.ParseCertificate(block.Bytes))
		if got.Subject.CommonName != "system:node:host001-n001" || got.DNSNames[0] != "*.apps.name0001.domain0001.example" ||
			got.IPAddresses[0].String() != replacer.Replace("10.0.1.5") || got.IPAddresses[0].Equal(template.IPAddresses[0]) {
			t.Errorf("%s: %s %s %s", name, got.Subject, got.DNSNames, got.IPAddresses)
		}
	}
	if cut := mapOf(text).Replacer().Replace(text[:200]); strings.Contains(cut, text[100:140]) {
		t.Errorf("a certificate that is cut short keeps its names:\n%s", cut)
	}
}

func wrappedGzip(s string) string {
	var packed bytes.Buffer
	zw := gzip.NewWriter(&packed)
	must(io.WriteString(zw, s))
	must(0, zw.Close())
	return regexp.MustCompile(`.{1,76}`).ReplaceAllString(base64.StdEncoding.EncodeToString(packed.Bytes()), "$0\n")
}

func unwrappedGzip(s string) string {
	return string(must(io.ReadAll(must(gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(s)))))))
}

func FuzzReplace(f *testing.F) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/texts.yaml")))) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, in string) {
		m := mapOf(in)
		out := m.Replacer().Replace(in)
		if strings.Count(out, "\n") != strings.Count(in, "\n") {
			t.Errorf("the number of lines changed: %q", out)
		}
		if whole, _ := m.Replacer().Originals(out); len(whole) > 0 {
			t.Errorf("%q still holds %q", out, whole)
		}
		m.Restorer().Replace(out)
	})
}
