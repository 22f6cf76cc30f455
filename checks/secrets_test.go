package checks_test

import (
	"fmt"
	"strings"
	"testing"
)

// Checks and reports shorten text in several places, and no cut may part a secret from its label.
func TestNoCutOfALongLineLetsASecretOut(t *testing.T) {
	const secret = " password: fakeCanary123x token=fakeCanary456x http://user:fakeCanary789x@proxy.example.com "
	for _, length := range []int{0, 110, 170, 1020, 3060, 7000} {
		for shift := 0; shift < len(secret); shift += 13 {
			padding := strings.Repeat("so ", max(length-shift, 0)/3)
			text := "cannot start: " + padding + secret + padding + "dial tcp: lookup api-int.demo.example.com on 10.0.0.1:53: no such host" + padding + secret + padding
			log := ""
			for minute := range 20 {
				log += fmt.Sprintf("May 01 10:%02d:00 m0 kubelet[1]: F0501 10:00:00.000000 1 a.go:1] %s\n", minute, text)
			}
			operator := fmt.Sprintf(`{"apiVersion":"config.openshift.io/v1","kind":"ClusterOperator","metadata":{"name":"dns"},`+
				`"status":{"conditions":[{"type":"Degraded","status":"True","message":%q}]}}`, "cannot sync: "+padding+secret+padding)
			for _, input := range []string{log, operator} {
				report, err := lintBytes(t, []byte(input))
				if err != nil {
					t.Fatal(err)
				}
				if got := fmt.Sprint(*report); len(report.Findings) == 0 || strings.Contains(got, "anary") {
					t.Fatalf("length %d, shift %d: %s", length, shift, got)
				}
			}
		}
	}
}
