//go:build e2e && linux

package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

const (
	fleetSize = 210
	// fleetGate sorts first, so it is the first bundle of shard 0.
	fleetGate = "0-gate.yaml"
	readyNode = `{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "node-%d"}, "status": {"conditions": [{"type": "Ready", "status": "True"}]}}`

	// The lab has no provisioner. Both nodes see the same folder of this machine there.
	fleetVolume = `{"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": "fleet"},
"spec": {"accessModes": ["ReadWriteMany"], "capacity": {"storage": "100Gi"}, "hostPath": {"path": "/var/fleet"}}}`
)

func succeed(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// writeFleet fills a folder with broken, healthy and bad bundles.
func writeFleet(t *testing.T, dir string) {
	demo := readFile(t, "../testdata/port-9443.tar.gz")
	for i := range fleetSize - 1 {
		name, content := fmt.Sprintf("node %03d.json", i), fmt.Sprintf(readyNode, i)
		switch i % 20 {
		case 0, 1, 2, 3, 4:
			name, content = fmt.Sprintf("run-%03d/must-gather.tar.gz", i), demo
		case 5:
			name, content = fmt.Sprintf("cut-%03d.tar.gz", i), demo[:len(demo)/2]
		case 6:
			name, content = fmt.Sprintf("program-%03d.tar.gz", i), "\x7fELF\x02\x01\x01\x03"
		case 7:
			name, content = fmt.Sprintf("too-deep-%03d.json", i), `{"apiVersion": "v1", "kind": "Node", "status": `+strings.Repeat("[", 20_000)
		}
		path := filepath.Join(dir, name)
		succeed(t, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644))
	}
}

// fleetManifests is deploy/fleet as a user would adapt it.
func fleetManifests(t *testing.T, shards int, patterns string) string {
	dir := t.TempDir()
	succeed(t, os.CopyFS(dir, os.DirFS("../deploy/fleet")))
	job := filepath.Join(dir, "job.yaml")
	edits := strings.NewReplacer("completions: 8", "completions: "+strconv.Itoa(shards), `value: "*"`, "value: "+strconv.Quote(patterns))
	succeed(t, os.WriteFile(job, []byte(edits.Replace(readFile(t, job))), 0o644))
	return strings.ReplaceAll(kubectl(t, "kustomize", dir), "registry.example.com/tools/bundlelint:latest", image)
}

func inFleet(t *testing.T, args ...string) string {
	t.Helper()
	return kubectl(t, append([]string{"--namespace=bundlelint"}, args...)...)
}

// wantSameAsOneProcess waits for the Job, and compares its reports and status with those of one run in the folder.
func wantSameAsOneProcess(t *testing.T, volume string, bundles []string) {
	t.Helper()
	if o := execute(t, "kubectl", "--namespace=bundlelint", "wait", "job/fleet", "--for=condition=Complete", "--timeout=5m"); o.status != 0 {
		t.Fatal(o, inFleet(t, "describe", "job,pods"), inFleet(t, "logs", "--selector=job-name=fleet", "--prefix"))
	}
	for format, file := range map[string]string{"text": "report.txt", "json": "report.json"} {
		cmd := exec.Command(program("bundlelint"), append([]string{"--output=" + format}, bundles...)...)
		cmd.Dir = filepath.Join(volume, "bundles")
		one := start(t, cmd)()
		if got := readFile(t, filepath.Join(volume, "results/latest", file)); got != one.stdout {
			t.Errorf("%s differs from the output of one process:\n%.3000s", file, execute(t, "diff", tempFile(t, "job", got), tempFile(t, "one", one.stdout)))
		}
		if got := readFile(t, filepath.Join(volume, "results/latest/status")); got != fmt.Sprintln(one.status) {
			t.Errorf("status %q, and %d from one process", got, one.status)
		}
	}
}

func bundlesOf(t *testing.T, volume, patterns string) []string {
	return strings.Split(strings.TrimSpace(must(t, "", "bash", "-c", `cd "$0/bundles" && printf '%s\n' `+patterns+` | LC_ALL=C sort`, volume)), "\n")
}

func testFleet(t *testing.T) {
	const patterns = "*.* */*.tar.gz"
	volume := t.TempDir()
	gate := filepath.Join(volume, "bundles", fleetGate)
	writeFleet(t, filepath.Dir(gate))
	// A pipe holds shard 0 at work until its pod has been killed.
	succeed(t, os.Chmod(volume, 0o777), os.Chmod(filepath.Dir(gate), 0o777), unix.Mkfifo(gate, 0o644))
	bundles := bundlesOf(t, volume, patterns)
	share(t, "master-0", volume, "/var/fleet")
	share(t, "worker-0", volume, "/var/fleet")
	apply(t, fleetVolume)
	manifests := fleetManifests(t, 4, patterns)
	must(t, manifests, "kubectl", "apply", "--selector=bundlelint/part=volume", "-f", "-")
	inFleet(t, "wait", "pod/files", "--for=condition=Ready", "--timeout=5m")
	apply(t, manifests)

	var pipe *os.File
	eventually(t, "shard 0 reads its first bundle", func() bool {
		pipe, _ = os.OpenFile(gate, os.O_WRONLY|unix.O_NONBLOCK, 0)
		return pipe != nil
	})
	defer pipe.Close()
	succeed(t, os.Remove(gate), os.WriteFile(gate, fmt.Appendf(nil, readyNode, 0), 0o644))
	// The shard that is run again must not see a bundle that the others did not.
	inFleet(t, "cp", filepath.Dir(tempFile(t, "late.json", fmt.Sprintf(readyNode, 0)))+"/.", "files:/bundles")
	inFleet(t, "delete", "pod", "--selector=batch.kubernetes.io/job-completion-index=0", "--grace-period=1")

	wantSameAsOneProcess(t, volume, bundles)
	if failed := inFleet(t, "get", "job/fleet", "--output=jsonpath={.status.failed}"); failed != "1" {
		t.Errorf("%q pods failed, want the one that was killed", failed)
	}
	report := inFleet(t, "exec", "files", "--", "cat", "/results/latest/report.txt")
	table := report[max(strings.LastIndex(report, "ROOT CAUSES"), 0):]
	wantText(t, "the table", table, fmt.Sprintf("of %d bundles", fleetSize), "network/host-port-conflict", "run-000/must-gather.tar.gz", "no problem found", "could not be linted")
	wantText(t, "a merge by hand", execute(t, "kubectl", "--namespace=bundlelint", "exec", "files", "--", "bundlelint", "merge", "/results/latest/shards").stdout, table)
	wantText(t, "the page", readFile(t, filepath.Join(volume, "results/latest/report.html")), fmt.Sprintf("<h1>%d bundles</h1>", fleetSize))

	// Another Job, with fewer shards and one of them empty, takes nothing from the first.
	inFleet(t, "delete", "job/fleet")
	must(t, fleetManifests(t, 3, "late.json run-000/*"), "kubectl", "apply", "-f", "-")
	wantSameAsOneProcess(t, volume, []string{"late.json", "run-000/must-gather.tar.gz"})
}
