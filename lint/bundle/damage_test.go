package bundle_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/internal/archive/archivetest"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func TestHalfAFileGivesNoHalfFacts(t *testing.T) {
	const nodes = "apiVersion: v1\nkind: Node\nmetadata: {name: whole}\n---\napiVersion: v1\nkind: Node\nmetadata: {name: half}\nCUT"
	for path, text := range map[string]string{
		"nodes.yaml": nodes,
		"cluster-scoped-resources/core/nodes.yaml": nodes,
		"bootstrap/network/resolv.conf":            "search example.com\nCUT",
	} {
		packed := archivetest.Tar(t, []archivetest.File{
			{Path: "first.yaml", Data: []byte("apiVersion: v1\nkind: Node\nmetadata: {name: whole}\n")}, {Path: path, Data: []byte(text)},
		})
		kept, _, _ := strings.Cut(string(packed), "CUT")
		b := readText(t, kept)
		if len(b.Damage) != 1 || len(b.Hosts) != 1 || b.Hosts[0].Name != "whole" {
			t.Errorf("%s: got damage %v and %d hosts", path, b.Damage, len(b.Hosts))
		}
	}
}

func TestLimitsAreNamed(t *testing.T) {
	const node = "apiVersion: v1\nkind: Node\nmetadata: {name: n}\n"
	limits := bundle.Limits{ObjectFileSize: 1000, YAMLDepth: 10, YAMLAliases: 100, Filler: 1 << 16}
	for _, c := range []struct{ limit, path, text string }{
		{"object-file-size", "loose.yaml", node + strings.Repeat("# padding\n", 100)},
		{"object-file-size", "cluster-scoped-resources/core/nodes.yaml", node + strings.Repeat("# padding\n", 100)},
		{"yaml-depth", "loose.yaml", node + "spec: " + strings.Repeat("[", 20) + strings.Repeat("]", 20)},
		{"yaml-aliases", "loose.yaml", node + "a: &a [1,2,3,4,5,6]\nb: &b [*a,*a,*a,*a,*a]\nc: [*b,*b,*b,*b,*b]\n"},
		{"filler", "a.log", strings.Repeat("\x00", 1<<18)},
		{"filler", "a.log", strings.Repeat("y\n", 1<<17)},
		{"", "a.log", strings.Repeat("2024-05-01T10:00:00Z the same line again\n", 1<<13)},
	} {
		packed := archivetest.Compress(t, "gz", archivetest.Tar(t, []archivetest.File{{Path: c.path, Data: []byte(c.text)}}))
		_, err := bundle.Read(t.Context(), "input", bytes.NewReader(packed), bundle.Options{Limits: limits})
		if over, ok := errors.AsType[*bundle.LimitError](err); ok && over.Limit != c.limit || !ok && (err != nil || c.limit != "") {
			t.Errorf("%s: got %v, want the limit %q", c.path, err, c.limit)
		}
	}
}

func TestALargeFileThatIsNoLogIsGivenUpOnAndSaidSo(t *testing.T) {
	p := boom()
	b := readText(t, "boom\n"+strings.Repeat(strings.Repeat("0.25,", 800)+"\n", 4300)+"boom\n", p)
	if signals := b.Signals(p); len(signals) != 1 || signals[0].Count != 1 || len(b.Unreadable) != 1 {
		t.Errorf("got %q and %v", sightings(b, p), b.Unreadable)
	}
}

func TestAFileThatLostObjectsIsNamed(t *testing.T) {
	const node = "apiVersion: v1\nkind: Node\nmetadata:\n  creationTimestamp: \"2024-05-01T08:00:00Z\"\n  name: m1\n  uid: a\nstatus:\n  conditions:\n"
	for file, damaged := range map[string]bool{
		"namespaces/a/core/pods.yaml --\n<!DOCTYPE html>\n<title>504</title>":                         true,
		"namespaces/a/core/pods.yaml --\n{\"kind\":\"Status\",\"apiVersion\":\"v1\",\"code\":401}":    true,
		"namespaces/a/core/pods.yaml --\napiVersion: v1\nitems:":                                      true,
		"namespaces/a/core/pods.yaml --\napiVersion: v1":                                              true,
		"namespaces/a/core/pods.yaml --":                                                              true,
		"co.yaml --\nerror: You must be logged in to the server (Unauthorized)":                       true,
		"a.yaml --\napiVersion: v1\nitems: []\nkind: List\nError from server (Forbidden): no":         true,
		"etcd-pods.json --\nno healthy upstream":                                                      true,
		"m1.yaml --\n" + node + "  - {status: 'False', type: DiskPressure}":                           true,
		"m1.yaml --\n" + node + "  - {status: 'True', type: Ready}\n  - status: 'True'":               true,
		"m1.yaml --\n" + node + "  - {status: 'True', type: Ready}":                                   false,
		"pods.yaml --\napiVersion: v1\nitems: []\nkind: List":                                         false,
		"machines.yaml --\nerror: the server doesn't have a resource type \"machines\"":               false,
		"a.yaml --\napiVersion: v1\nitems:\n- {kind: Lease, metadata: {name: a}}\n- kind: Lease":      false,
		"namespaces/a/batch/cronjobs.yaml --\nUnauthorized":                                           false,
		"plug-in/a.json --\nerror: no such command\n-- cluster-scoped-resources/core/secrets.yaml --": false,
	} {
		b, err := bundle.Open(t.Context(), unpack(t, readyNode+"-- "+file), bundle.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := b.DamagedObjects; damaged != (len(got) == 1) || damaged && !strings.HasPrefix(file, got[0].Path) {
			t.Errorf("%q: got %v", file, got)
		}
	}
}
