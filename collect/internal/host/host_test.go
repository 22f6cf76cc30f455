package host

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestParsePeers(t *testing.T) {
	got := parsePeers("server master-1 10.0.0.11:6443\nhttps://10.0.0.11:2380\nhttps://[fd00::12]:2379\nserver m fd00::13:6443\n" +
		"https://localhost:2379\nhttps://0.0.0.0:2380\nhttps://${NODE_IP}:2380\nhttps://etcd-2.c.example:2380\n")
	if want := []string{"10.0.0.11", "fd00::12", "fd00::13", "etcd-2.c.example"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAddressesLeaveOutVIPs(t *testing.T) {
	const vip = "2: eth0 inet 10.0.0.2/32 scope global vip\n"
	if got := parseAddresses("2: eth0 inet 10.0.0.10/24 brd 10.0.0.255 scope global\n" + vip); !slices.Equal(got, []string{"10.0.0.10"}) {
		t.Errorf("got %q", got)
	}
	if got := parseAddresses(vip); len(got) != 1 {
		t.Errorf("a host with only a /32 has an address: got %q", got)
	}
}

func TestSplitInspections(t *testing.T) {
	const a, b = `{"status": {"id": "a"}}`, `{"status": {"id": "b"}}`
	for _, out := range []string{"[" + a + "," + b + "]", a + "\n" + b + "\n", a + b + `{"cut`} {
		if got := splitInspections([]byte(out)); len(got) != 2 || got["b"] == nil {
			t.Errorf("%s: got %q", out, got)
		}
	}
}

func TestAHostsKubeconfigCannotActHere(t *testing.T) {
	config := parseKubeconfig([]byte(`{"current-context": "c", "contexts": [{"name": "c", "context": {"cluster": "c", "user": "u"}}],
"clusters": [{"name": "c", "cluster": {"server": "https://localhost:6443", "tls-server-name": "localhost-recovery", "proxy-url": "http://localhost:1"}}],
"users": [{"name": "u", "user": {"tokenFile": "/token", "exec": {"command": "false"}}}]}`), func(inline []byte, file string) []byte {
		if file == "/token" {
			return []byte("from the host\n")
		}
		return inline
	})
	if config.BearerToken != "from the host" || config.ServerName != "localhost-recovery" || config.ExecProvider != nil || config.BearerTokenFile != "" || config.Proxy != nil {
		t.Errorf("got %#v", config)
	}
}

func TestInspectionsKeepOnlyEnvNames(t *testing.T) {
	got := string(withoutEnvValues([]byte(`{"args": ["a=b"], "process": {"env": ["SALT=hidden"]}, "envs": [{"key": "CONN", "value": "hidden"}], "Config": {"Env": ["X=hidden"]}}`)))
	if strings.Contains(got, "hidden") || !strings.Contains(got, "SALT") || !strings.Contains(got, "CONN") || !strings.Contains(got, "a=b") {
		t.Error(got)
	}
}

func TestARemovedContainerIsNotFoundRatherThanFailed(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("no POSIX shell")
	}
	for complaint, want := range map[string]int{"Error: no such object": 127, "Error: No such container": 127, "database is locked": 125} {
		engine := filepath.Join(t.TempDir(), "engine")
		if err := os.WriteFile(engine, []byte("#!/bin/sh\necho '"+complaint+"' >&2; exit 125\n"), 0o700); err != nil {
			t.Fatal(err)
		}
		argv := unlessRemoved("0123456789ab", engine, "logs")
		command := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
		if err := command.Run(); command.ProcessState.ExitCode() != want {
			t.Errorf("%s: got %v, want status %d", complaint, err, want)
		}
	}
}

func TestPrimaryAddressIsOnTheDefaultRoute(t *testing.T) {
	const addresses = "5: ovn-k8s-mp0    inet 10.128.0.2/23\n7: br-ex    inet 192.0.2.5/32\n7: br-ex    inet 192.0.2.10/24\n"
	if got := primaryAddress(addresses, "default via 192.0.2.1 dev br-ex proto dhcp\n"); got != "192.0.2.10" {
		t.Errorf("got %q", got)
	}
}

func TestCrictlGivesUpJustBeforeWeDo(t *testing.T) {
	h := &Host{Patience: 30 * time.Second}
	if got := strings.Join(h.crictl("ps"), " "); got != "within 21 crictl --timeout=20s ps" {
		t.Errorf("got %q", got)
	}
}
