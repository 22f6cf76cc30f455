//go:build e2e

// Package e2e runs the built programs against the lab. `make e2e` does it all;
// with the lab up and bin/ built, so does `go test -tags e2e -count=1 ./e2e`.
package e2e

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const (
	labScript = "lab/lab.sh"
	masterIP  = "10.77.0.10"
	workerIP  = "10.77.0.11"
)

// TestMain moves the tests onto the lab's network, which has no route to anything else.
func TestMain(m *testing.M) {
	pid, err := os.ReadFile(labFile("lan.pid"))
	if err != nil {
		fmt.Fprintln(os.Stderr, "the lab is not up: use make e2e")
		os.Exit(1)
	}
	if os.Getenv("IN_LAB") != "" {
		// The tests log in to whatever has the lab's addresses, which elsewhere may be somebody's hosts.
		ours, _ := os.Readlink("/proc/self/ns/net")
		if labs, _ := os.Readlink("/proc/" + strings.TrimSpace(string(pid)) + "/ns/net"); ours == "" || ours != labs {
			fmt.Fprintln(os.Stderr, "IN_LAB is set, but this is not the lab's network: unset it, or use make e2e")
			os.Exit(1)
		}
		os.Exit(m.Run())
	}
	home, err := os.MkdirTemp("", "e2e-home")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	cmd := exec.Command(labScript, append([]string{"exec"}, os.Args...)...)
	// Nothing of the developer's own keys and proxies may take part.
	cmd.Env = append(os.Environ(), "IN_LAB=1", "HOME="+home, "SSH_AUTH_SOCK=", "NO_PROXY=*", "no_proxy=*")
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	_ = cmd.Run()
	_ = os.RemoveAll(home)
	os.Exit(cmd.ProcessState.ExitCode())
}

// labFile is kubeconfig, ssh_config, id_ed25519 or known_hosts.
func labFile(name string) string {
	return filepath.Join(cmp.Or(os.Getenv("LAB_DIR"), "/var/tmp/kube-lab"), "run", name)
}

func program(name string) string {
	path, _ := filepath.Abs(filepath.Join("..", "bin", name))
	return path
}

type outcome struct {
	status         int
	stdout, stderr string
}

func (o outcome) String() string {
	return fmt.Sprintf("exit status %d\n%s%s", o.status, o.stderr, o.stdout)
}

// start returns a function that waits for the command.
func start(t testing.TB, cmd *exec.Cmd) func() outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return func() outcome {
		t.Helper()
		err := cmd.Wait()
		if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
			t.Fatal(err)
		}
		return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
	}
}

func execute(t testing.TB, name string, args ...string) outcome {
	t.Helper()
	return start(t, exec.Command(name, args...))()
}

// must runs a command that has to succeed, and returns its output.
func must(t testing.TB, stdin, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Stdin = strings.NewReader(stdin)
	o := start(t, cmd)()
	if o.status != 0 {
		t.Fatalf("%s: %s", cmd, o)
	}
	return o.stdout
}

// asDeveloper runs a build tool with the real home directory, and so with Go's warm caches.
func asDeveloper(t testing.TB, dir, name string, args ...string) string {
	t.Helper()
	account, err := user.Current()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "HOME="+account.HomeDir, "GOPROXY=off", "MAKEFLAGS=")
	o := start(t, cmd)()
	if o.status != 0 {
		t.Fatalf("%s: %s", cmd, o)
	}
	return strings.TrimSpace(o.stdout)
}

func lab(t testing.TB, args ...string) string {
	t.Helper()
	return must(t, "", labScript, args...)
}

func kubectl(t testing.TB, args ...string) string {
	t.Helper()
	return must(t, "", "kubectl", args...)
}

// fault breaks the lab until the test ends.
func fault(t testing.TB, args ...string) {
	t.Helper()
	lab(t, append([]string{"fault"}, args...)...)
	t.Cleanup(func() { lab(t, append([]string{"heal"}, args...)...) })
}

// apply creates objects that last until the test ends.
func apply(t testing.TB, manifests string) {
	t.Helper()
	t.Cleanup(func() { must(t, manifests, "kubectl", "delete", "--ignore-not-found", "-f", "-") })
	must(t, manifests, "kubectl", "apply", "-f", "-")
}

// shell runs a script as root on a host.
func shell(t testing.TB, host, script string) string {
	t.Helper()
	return lab(t, "on", host, "bash", "-ec", script)
}

// plant puts a file on a host until the test ends, with the directories that it needs.
func plant(t testing.TB, host, path, content string) {
	t.Helper()
	const script = `top=$1; until [ -e "$(dirname "$top")" ]; do top=$(dirname "$top"); done; mkdir -p "${1%/*}"; cat >"$1"; chmod +x "$1"; echo "$top"`
	top := strings.TrimSpace(must(t, content, labScript, "on", host, "sh", "-ec", script, "sh", path))
	t.Cleanup(func() { lab(t, "on", host, "rm", "-rf", "--", top) })
}

// oneshot runs a script as a systemd unit, so that it is in that unit's journal.
func oneshot(t testing.TB, host, unit, script string) {
	t.Helper()
	t.Cleanup(func() { shell(t, host, "systemctl reset-failed") })
	// journald can tell a line's unit only while its process lives.
	execute(t, labScript, "on", host, "systemd-run", "--unit="+unit, "--property=Type=oneshot", "sh", "-c", "trap 'journalctl --sync' EXIT; "+script)
}

func tempFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(5 * time.Minute); !holds(); time.Sleep(300 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

func wantText(t testing.TB, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%.2000s", what, part, text)
		}
	}
}

// withSSH is the flags for a collection that may use every host.
func withSSH(more ...string) []string {
	return append([]string{"--ssh-config", labFile("ssh_config"), "--bootstrap", "bootstrap"}, more...)
}

// kubeconfigWithToken is the lab's kubeconfig for another user.
func kubeconfigWithToken(t testing.TB, token string) string {
	t.Helper()
	return tempFile(t, "kubeconfig", fmt.Sprintf(`{"apiVersion": "v1", "kind": "Config", "current-context": "lab",
"contexts": [{"name": "lab", "context": {"cluster": "lab", "user": "u"}}], "users": [{"name": "u", "user": {"token": %q}}],
"clusters": [{"name": "lab", "cluster": {"server": "https://%s:6443", "certificate-authority": %q}}]}`, token, masterIP, labFile("ca.crt")))
}
