package bundle

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAFullShelfKeepsTheSameFilesInAnyOrder(t *testing.T) {
	const room = 100
	kept := func(sizes []int) (all []int) {
		var s shelf
		for _, size := range sizes {
			s.add(&shelved{packed: packed{size: size}}, room)
		}
		for _, f := range s.files {
			all = append(all, f.size)
		}
		return slices.Sorted(slices.Values(all))
	}
	if got := kept([]int{60, 10, 50, 30}); !slices.Equal(got, []int{10, 30, 50}) {
		t.Errorf("kept %v", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOf(rapid.IntRange(1, 60)).Draw(t, "sizes")
		if a, b := kept(sizes), kept(rapid.Permutation(sizes).Draw(t, "order")); !slices.Equal(a, b) {
			t.Fatalf("kept %v and %v", a, b)
		}
	})
}

var encodedHeader = base64.StdEncoding.EncodeToString([]byte("-----BEGIN CERTIFICATE--"))

func TestPackedTextsShareTheirCertificates(t *testing.T) {
	var p packer
	for _, certificate := range []string{"-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----", encodedHeader + "TUlJQg=="} {
		a, b := p.pack([]byte(`{"ca":"`+certificate+`"}`)), p.pack([]byte("tls.crt: "+certificate+"\nother: 1\n"))
		if len(a.certificates) != 1 || len(b.certificates) != 1 || a.certificates[0].text != b.certificates[0].text {
			t.Errorf("%q is held as %v and %v", certificate, a.certificates, b.certificates)
		}
	}
}

func TestAPackedTextComesBackWhole(t *testing.T) {
	var p packer
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{"BEGIN CERTIFICATE", "END CERTIFICATE", encodedHeader, "a", `"`, "\n"})).Draw(t, "parts"), "")
		if got := string(p.pack([]byte(text), nil).unpack(nil)); got != text {
			t.Fatalf("got %q", got)
		}
	})
}
