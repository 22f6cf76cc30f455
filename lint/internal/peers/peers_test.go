package peers_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/internal/testcase"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/internal/peers"
)

// nodes reads hosts that each have "ZONE KERNEL SERIAL".
func nodes(tb testing.TB, traits []string) (*bundle.Bundle, []peers.Member) {
	var text strings.Builder
	for i, line := range traits {
		words := strings.Fields(line)
		fmt.Fprintf(&text, `{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n%06d", "labels": {"topology.kubernetes.io/zone": %q, "serial": %q}},
			"status": {"nodeInfo": {"kernelVersion": %q}}}`+"\n", i, words[0], words[2], words[1])
	}
	b, err := bundle.Read(tb.Context(), "nodes.json", strings.NewReader(text.String()), bundle.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	var members []peers.Member
	for _, host := range b.Hosts {
		members = append(members, peers.Member{Host: host})
	}
	return b, members
}

func TestCompare(t *testing.T) {
	testcase.Run(t, "hosts.yaml", func(t *testing.T, c struct {
		Failing, Working []string
		Want             string
	}) {
		b, all := nodes(t, append(c.Failing, c.Working...))
		var got []string
		for _, d := range peers.Compare(b, all[:len(c.Failing)], all[len(c.Failing):], peers.Symptoms{}) {
			got = append(got, fmt.Sprintf("%s=%s %d:%d %.2f", d.Fields[0].Name, d.Fields[0].New, d.Failing, d.Working, d.Strength()))
		}
		if strings.Join(got, ", ") != c.Want {
			t.Errorf("got %q, want %q", got, c.Want)
		}
	})
}

// BenchmarkCompare gives the same time for each peer at every size, if the work is linear.
func BenchmarkCompare(b *testing.B) {
	for _, size := range []int{500, 5000} {
		traits := make([]string, size)
		for i := range traits {
			traits[i] = fmt.Sprintf("z%d k%d %d", i%3, min(10*i/size, 1), i)
		}
		facts, all := nodes(b, traits)
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			for b.Loop() {
				if len(peers.Compare(facts, all[:size/10], all[size/10:], peers.Symptoms{})) != 1 {
					b.Fatal("the kernel does not stand out")
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/peer")
		})
	}
}
