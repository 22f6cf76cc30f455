package redact

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"fmt"
	"strings"
	"testing"
	"testing/cryptotest"

	"go.yaml.in/yaml/v3"
)

func TestTextRemovesPrivateKeys(t *testing.T) {
	cryptotest.SetGlobalRandom(t, 1)
	shapes := load[map[string]shape]("key-shapes")
	keys := []string{
		pemOf("EC PRIVATE KEY", must(x509.MarshalECPrivateKey(newECKey()))),
		pemOf("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(must(rsa.GenerateKey(rand.Reader, 1024)))),
		pemOf("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(newECKey()))),
	}
	for name, shape := range shapes {
		for i, key := range keys {
			t.Run(fmt.Sprint(name, i), func(t *testing.T) {
				const rest = "\nT pulled sha256:0a1b2c3d4e5f0a1b2c3d4e5f0a1b2c3d4e5f0a1b2c3d4e5f\nT done\n"
				in := shape.of(key) + rest
				out := checkedText(t, in, 7)
				for _, line := range strings.Split(key, "\n") {
					if len(line) > 8 && line[0] != '-' { // a shorter one may read as a word
						assertRemoved(t, in, out, line)
					}
				}
				if !strings.HasSuffix(out, rest) {
					t.Errorf("lost lines:\n%s", out)
				}
			})
		}
	}
}

func TestCertificateAfterAKeyStays(t *testing.T) {
	for _, key := range []string{keyPEM, strings.Split(keyPEM, "-----END")[0]} {
		var doc struct{ Bundle string }
		if err := yaml.Unmarshal([]byte(Text("bundle: |\n"+shape{"§", ".+", "  $0"}.of(key+certificatePEM))), &doc); err != nil || !strings.HasSuffix(doc.Bundle, certificatePEM) {
			t.Errorf("got %q, %v", doc.Bundle, err)
		}
	}
}
