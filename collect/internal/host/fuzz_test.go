package host

import (
	"encoding/json"
	"io/fs"
	"slices"
	"testing"
)

// FuzzOutputs gives the parsers whatever a host may print. Nothing in it may become an option, or a path that leaves the bundle.
func FuzzOutputs(f *testing.F) {
	f.Add(`{"containers": [{"id": "0123456789ab"}, {"id": "--all"}], "status": {"id": "a"}, "env": ["A=b"]}`)
	f.Add("2: eth0    inet 192.0.2.10/24\ndefault via 192.0.2.1 dev eth0\nserver m [2001:db8::1]:6443\n")
	f.Add("1714557600.5 ../a b\x001 /\x00")
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range parseContainers([]byte(text)) {
			if c.ID[0] == '-' {
				t.Errorf("the ID %q", c.ID)
			}
		}
		for _, doc := range splitInspections([]byte(text)) {
			if !json.Valid(withoutEnvValues(doc)) {
				t.Errorf("%q is no JSON any more", doc)
			}
		}
		for _, file := range parseFind([]byte(text)) {
			if !fs.ValidPath(escapePath(file.name)) {
				t.Errorf("the path %q", escapePath(file.name))
			}
		}
		if peers := parsePeers(text); slices.ContainsFunc(peers, IsLocal) {
			t.Errorf("the peers %q", peers)
		}
		if (primaryAddress(text, text) == "") != (len(parseAddresses(text)) == 0) {
			t.Error("there are addresses, and no primary one, or the reverse")
		}
		if config := parseKubeconfig([]byte(text), func(inline []byte, _ string) []byte { return inline }); config != nil && config.ExecProvider != nil {
			t.Error("a program would be run")
		}
	})
}
