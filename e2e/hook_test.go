//go:build e2e

package e2e

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/bundlelint/bundlelint/internal/layout"
)

const (
	bootstrapIP       = "10.77.0.5"
	kubeadminPassword = "Xk3pq-7hTzM-w9RbN-c2VdL"
	vcenterPassword   = "swordfish-on-toast"
	stateSecret       = "only-in-the-state-file"
	masterResolvConf  = "control-plane/master-0/" + layout.ResolvConfFile
)

// generations gives the files of each generation's install directory.
func generations(t *testing.T) map[string]map[string]string {
	all := map[string]map[string]string{}
	for _, file := range txtar.Parse([]byte(readFile(t, "testdata/generations.txtar"))).Files {
		generation, name, _ := strings.Cut(file.Name, "/")
		if all[generation] == nil {
			all[generation] = map[string]string{}
		}
		all[generation][name] = strings.TrimSpace(string(file.Data))
	}
	return all
}

// A failingInstall is an install directory and a stand-in for the installer.
type failingInstall struct {
	t              *testing.T
	dir, installer string
	secrets        []string
}

func newInstall(t *testing.T, generation string) *failingInstall {
	t.Helper()
	key := base64.StdEncoding.EncodeToString([]byte(readFile(t, labFile("id_ed25519"))))
	platform := "{}"
	if generation == "bare metal" {
		platform = `{"baremetal": {"bootstrapProvisioningIP": "` + bootstrapIP + `"}}`
	}
	kubeconfig := readFile(t, labFile("kubeconfig"))
	files := map[string]string{
		"auth/kubeconfig": kubeconfig, "auth/kubeadmin-password": kubeadminPassword,
		"metadata.json": `{"clusterName": "lab", "vsphere": {"vcenters": [{"password": "` + vcenterPassword + `"}]}}`,
		".openshift_install_state.json": fmt.Sprintf(`{"*tls.BootstrapSSHKeyPair": {"Priv": %q},
			"*installconfig.InstallConfig": {"config": {"metadata": {"name": "lab"}, "platform": %s, "pullSecret": %q}}}`, key, platform, stateSecret),
	}
	maps.Copy(files, generations(t)[generation])
	_, clientKey, _ := strings.Cut(kubeconfig, "client-key-data: ")
	in := &failingInstall{t: t, dir: filepath.Join(t.TempDir(), "my [install]"), installer: filepath.Join(t.TempDir(), "openshift-install")}
	in.secrets = []string{kubeadminPassword, stateSecret, key, strings.TrimSpace(clientKey)}
	if files["metadata.json"] != "" {
		in.secrets = append(in.secrets, vcenterPassword)
	}
	for name, content := range files {
		if content != "" {
			must(t, content, "install", "-D", "/dev/stdin", filepath.Join(in.dir, name))
		}
	}
	must(t, "", "install", "testdata/openshift-install", in.installer)
	return in
}

// command wraps the installer, with the user's own kubeconfig out of the way.
func (in *failingInstall) command(status int, verb string, flags ...string) *exec.Cmd {
	cmd := exec.Command(program("bundlegather"), slices.Concat([]string{"hook"}, flags, []string{"--", in.installer}, strings.Fields(verb), []string{"--dir", in.dir})...)
	cmd.Env = append(os.Environ(), fmt.Sprint("STATUS=", status), "KUBECONFIG="+os.DevNull)
	cmd.Stdin = strings.NewReader("typed")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // away from the developer's terminal
	return cmd
}

// finish checks that the installer's status and streams have come through.
func (in *failingInstall) finish(o outcome, status int) outcome {
	in.t.Helper()
	if o.status != status || o.stdout != "out: typed\n" || !strings.HasPrefix(o.stderr, "err: ") {
		in.t.Fatalf("want the installer's output and status %d, got %s", status, o)
	}
	return o
}

func (in *failingInstall) run(status int, verb string, flags ...string) outcome {
	in.t.Helper()
	return in.finish(start(in.t, in.command(status, verb, flags...))(), status)
}

// bundleIn returns the one bundle in dir, having checked that it holds no secret and was linted.
func (in *failingInstall) bundleIn(dir string, o outcome) *bundle {
	t := in.t
	t.Helper()
	names := bundlesIn(dir)
	if len(names) != 1 {
		t.Fatalf("want one bundle, got %v and %s", names, o)
	}
	b := readBundle(t, names[0])
	b.outcome = o
	b.want(layout.InstallerLogFile, layout.SourceInstaller, "OpenShift Installer 4.18.0", "then with REDACTED")
	b.files["report"] = []byte(readFile(t, strings.TrimSuffix(names[0], ".tar.gz")+".report.json") + o.stderr)
	for name, content := range b.files {
		leak := slices.IndexFunc(in.secrets, func(secret string) bool { return bytes.Contains(content, []byte(secret)) })
		if leak >= 0 || strings.HasPrefix(name, "auth/") || strings.Contains(name, "install_state") {
			t.Errorf("%s is or holds a secret (number %d)", name, leak)
		}
	}
	lines := strings.Split(strings.TrimSpace(o.stderr), "\n")
	wantText(t, "the last line", lines[len(lines)-1], "root cause")
	return b
}

func bundlesIn(dir string) []string {
	var names []string
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if ok, _ := filepath.Match("bundle-*.tar.gz", e.Name()); ok {
			names = append(names, filepath.Join(dir, e.Name()))
		}
	}
	return names
}

func (in *failingInstall) wantNoCollection(o outcome) {
	in.t.Helper()
	if names := bundlesIn(in.dir); len(names) > 0 || strings.Contains(o.stderr, "bundlegather") {
		in.t.Errorf("want no collection, got %v and %s", names, o)
	}
}

func withKey() []string { return []string{"--key", labFile("id_ed25519"), "--since", "1m"} }

func TestHookReadsEachGeneration(t *testing.T) {
	for generation := range generations(t) {
		t.Run(generation, func(t *testing.T) {
			in := newInstall(t, generation)
			verb, flags := "create cluster", withKey()
			switch generation {
			case "agent":
				verb = "agent wait-for bootstrap-complete"
			case "user-provisioned":
				verb, flags = "wait-for bootstrap-complete", append(flags, "--bootstrap", bootstrapIP, "--master", masterIP)
			}
			// Without a kubeconfig, only the directory's records can lead to the hosts.
			must(t, "", "rm", filepath.Join(in.dir, "auth/kubeconfig"))
			b := in.bundleIn(in.dir, in.run(5, verb, flags...))
			b.want(masterResolvConf, layout.SourceSSH)
			b.want("serial/lab-master-0-serial.log", layout.SourceInstaller, "on the console")
			if generation != "agent" {
				b.want("bootstrap/"+layout.ResolvConfFile, layout.SourceSSH)
			}
		})
	}
}

func TestHookAfterEachStatus(t *testing.T) {
	for _, status := range []int{0, 1, 3, 4, 5, 6, 7, 8} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			in := newInstall(t, "cluster API")
			// With no --key, the bootstrap host opens only to the key in the state file.
			flags := withKey()
			if status == 5 {
				flags = flags[2:]
			}
			o := in.run(status, "create cluster", flags...)
			if status == 0 || status == 3 || status == 8 {
				in.wantNoCollection(o)
				return
			}
			b := in.bundleIn(in.dir, o)
			b.wantStatus(etcdLog, layout.StatusOK) // empty if etcd has been quiet for a minute
			if status < 6 {
				b.want("bootstrap/"+layout.ResolvConfFile, layout.SourceSSH)
				return
			}
			b.wantStatus("bootstrap", layout.StatusAbsent, "destroyed")
			if !b.manifest.Complete || slices.ContainsFunc(b.manifest.Hosts, func(h layout.Host) bool { return h.Role == layout.RoleBootstrap }) {
				t.Errorf("want a complete bundle that did not try the bootstrap host: %+v\n%s", b.manifest.Hosts, o)
			}
		})
	}
	t.Run("1 from a bad install-config", func(t *testing.T) {
		in := newInstall(t, "terraform state")
		t.Setenv("FATAL", `failed to fetch Metadata: failed to load asset \"Install Config\": invalid \"install-config.yaml\" file`)
		in.wantNoCollection(in.run(1, "create cluster"))
	})
	t.Run("interrupt", func(t *testing.T) {
		in, ready := newInstall(t, "cluster API"), filepath.Join(t.TempDir(), "ready")
		t.Setenv("HANG", ready)
		cmd := in.command(1, "create cluster")
		wait := start(t, cmd)
		eventually(t, "the installer runs", func() bool { _, err := os.Stat(ready); return err == nil })
		if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		in.wantNoCollection(in.finish(wait(), 1))
	})
}

func TestHookInCI(t *testing.T) {
	fault(t, "port")
	in, artifacts := newInstall(t, "cluster API"), filepath.Join(t.TempDir(), "new", "artifacts")
	cmd := exec.Command("../deploy/ci-step.sh")
	cmd.Stdin = strings.NewReader("typed")
	cmd.Env = append(os.Environ(), "STATUS=6", "INSTALL_DIR="+in.dir, "ARTIFACT_DIR="+artifacts, "SSH_KEY="+labFile("id_ed25519"),
		"PATH="+strings.Join([]string{program(""), filepath.Dir(in.installer), os.Getenv("PATH")}, ":"))
	o := in.finish(start(t, cmd)(), 6)
	in.bundleIn(artifacts, o)
	_, cause, _ := strings.Cut(o.stderr, "Probable root cause:")
	wantText(t, "the root cause", cmp.Or(cause, o.stderr), "haproxy holds port 9443")
	if names := bundlesIn(in.dir); len(names) > 0 {
		t.Errorf("the install directory got %v", names)
	}
}

func TestHookNeverHidesTheInstaller(t *testing.T) {
	t.Run("artifact directory cannot be made", func(t *testing.T) {
		in := newInstall(t, "cluster API")
		o := in.run(7, "wait-for install-complete", "--ssh=never", "--since=1m", "--artifact-dir", filepath.Join(in.installer, "below-a-file"))
		wantText(t, "the output", o.stderr, "--artifact-dir", "not a directory")
		in.bundleIn(in.dir, o)
	})
	t.Run("bundle cannot be written", func(t *testing.T) {
		in := newInstall(t, "cluster API")
		wantText(t, "the output", in.run(5, "create cluster", "--dest-file", in.installer).stderr, "exists already")
	})

	fault(t, "blackhole")
	slow := []string{"--ssh=never", "--stall-timeout=10m"}
	t.Run("deadline", func(t *testing.T) {
		in := newInstall(t, "cluster API")
		b := in.bundleIn(in.dir, in.run(5, "create cluster", append(slow, "--timeout=2s")...))
		wantText(t, "the manifest", b.manifest.Interrupted, "--timeout")
	})
	t.Run("collector is killed", func(t *testing.T) {
		in := newInstall(t, "cluster API")
		cmd := in.command(5, "create cluster", slow...)
		wait, pid := start(t, cmd), ""
		eventually(t, "the collector runs", func() bool {
			pid = strings.TrimSpace(execute(t, "pgrep", "--parent", fmt.Sprint(cmd.Process.Pid), "--full", "after-failure").stdout)
			return pid != ""
		})
		must(t, "", "kill", "-KILL", pid)
		wantText(t, "the output", in.finish(wait(), 5).stderr, "the collection broke off")
	})
}
