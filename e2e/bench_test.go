//go:build e2e

package e2e

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/probe"
)

type measurement struct {
	wall     time.Duration
	peakMiB  int64
	requests int
	cpu      time.Duration
}

// measure counts the requests of the client whose user agent starts with the program's name.
func measure(b *testing.B, name string, args ...string) (measurement, outcome) {
	b.Helper()
	requests := func() (n int) {
		count := shell(b, "master-0", fmt.Sprintf(`cat /etc/kubernetes/audit*.log | grep -c '"userAgent":"%s/' || true`, filepath.Base(name)))
		_, _ = fmt.Sscan(count, &n)
		return n
	}
	syscall.Sync() // so that no run pays for writing out what the one before has left
	before, cmd, begun := requests(), exec.Command(name, args...), time.Now()
	o := start(b, cmd)()
	wall, state := time.Since(begun), cmd.ProcessState
	return measurement{wall, state.SysUsage().(*syscall.Rusage).Maxrss >> 10, requests() - before, state.UserTime() + state.SystemTime()}, o
}

// measureGather returns the median of five complete runs, and the last one's bundle.
func measureGather(b *testing.B) (measurement, string) {
	b.Helper()
	var runs []measurement
	var file string
	for range 5 {
		file = filepath.Join(b.TempDir(), "b.tar.gz")
		m, o := measure(b, program("bundlegather"), "--ssh-config", labFile("ssh_config"), "--dest-file", file)
		if o.status != 0 {
			b.Fatal(o)
		}
		runs = append(runs, m)
	}
	slices.SortFunc(runs, func(x, y measurement) int { return cmp.Compare(x.wall, y.wall) })
	median := runs[len(runs)/2]
	for _, m := range runs {
		median.peakMiB = max(median.peakMiB, m.peakMiB)
	}
	return median, file
}

// firstByte is the time until the first file from a master is stored.
func firstByte(b *testing.B) time.Duration {
	b.Helper()
	dir, begun := filepath.Join(b.TempDir(), "bundle"), time.Now()
	wait := start(b, exec.Command(program("bundlegather"), "--ssh-config", labFile("ssh_config"), "--dest-dir", dir))
	defer wait()
	for ; time.Since(begun) < time.Minute; time.Sleep(5 * time.Millisecond) {
		if _, err := os.Stat(filepath.Join(dir, masterDir)); err == nil {
			return time.Since(begun)
		}
	}
	b.Fatal("nothing came over SSH")
	return 0
}

const loadPods, loadLines = 40, 20_000

func applyLoad(b *testing.B) {
	b.Helper()
	if execute(b, "kubectl", "get", "namespace", "openshift-load-0").status != 0 {
		must(b, must(b, "", "python3", "lab/load.py"), "kubectl", "create", "-f", "-")
	}
	for _, node := range []string{"master-0", "worker-0"} {
		eventually(b, "the logs on "+node+" are written", func() bool {
			return shell(b, node, "cat /var/log/pods/openshift-load-*/main/0.log | wc -l") == fmt.Sprintln(loadPods/2*loadLines)
		})
	}
	kubectl(b, "wait", "pod", "--all", "--all-namespaces", "--for=condition=Ready", "--timeout=5m")
}

// compareLogs demands a bundle that was made with probes, and has as many lines of each log as oc's, and the load's byte for byte.
func compareLogs(b *testing.B, inspected, file string) (ocLines, ourLines int) {
	b.Helper()
	ours := readBundle(b, file)
	ours.want(layout.ProbePath(layout.RoleMaster, "master-0", probe.KindAddresses), layout.SourceSSH)
	ours.want(layout.ProbePath(layout.RoleWorker, "worker-0", probe.KindMTU), layout.SourceSSH)
	err := fs.WalkDir(os.DirFS(inspected), "namespaces", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.Contains(name, "/logs/") {
			return err
		}
		theirs := []byte(readFile(b, filepath.Join(inspected, name)))
		want, got := bytes.Count(theirs, []byte("\n")), bytes.Count(ours.files[name], []byte("\n"))
		if got < want || strings.Contains(name, "/openshift-load-") && !bytes.Equal(ours.files[name], theirs) {
			b.Errorf("%s differs: oc has %d lines, and the bundle %d", name, want, got)
		}
		ocLines, ourLines = ocLines+want, ourLines+got
		return nil
	})
	if err != nil || ocLines < loadPods*loadLines {
		b.Fatalf("oc wrote %d lines: %v", ocLines, err)
	}
	return ocLines, ourLines
}

// BenchmarkCollect compares the collector with oc, side by side, under the load of lab/load.py.
func BenchmarkCollect(b *testing.B) {
	applyLoad(b)
	namespaces := slices.DeleteFunc(strings.Fields(kubectl(b, "get", "namespaces", "-o", "name")), func(ns string) bool {
		return !strings.Contains(ns, "/openshift") && !strings.Contains(ns, "/kube-") && ns != "namespace/default"
	})
	dir := filepath.Join(b.TempDir(), "inspect")
	// oc's exit status is that of the OpenShift kinds which the lab lacks.
	oc, _ := measure(b, "oc", append([]string{"adm", "inspect", "--dest-dir", dir}, namespaces...)...)
	pack, _ := measure(b, "tar", "czf", dir+".tar.gz", "-C", dir, ".")
	oc.wall += pack.wall

	healthy, healthyFile := measureGather(b)
	const eachLogDir = "for dir in /var/log/pods/openshift-load-*/main; do %s; done"
	shell(b, "worker-0", fmt.Sprintf(eachLogDir, `for i in $(seq 16); do cat "$dir/0.log"; done >"$dir/0.log.20240501-100000"`))
	bulky, _ := measureGather(b)
	shell(b, "worker-0", fmt.Sprintf(eachLogDir, `rm "$dir"/0.log.2024*`))
	lab(b, "fault", "blackhole")
	dropping := firstByte(b)
	lab(b, "heal", "blackhole")
	fault(b, "csr", "master-0")
	fault(b, "csr", "worker-0")
	pending, pendingFile := measureGather(b)
	fault(b, "api")
	refusing := firstByte(b)

	// Last, since a child's peak memory starts from its parent's.
	ocLines, ourLines := compareLogs(b, dir, healthyFile)
	compareLogs(b, dir, pendingFile)
	fmt.Printf("\n%-36s %8s %7s %9s %9s\n", fmt.Sprint(len(namespaces), " namespaces"), "wall", "ratio", "peak MiB", "requests")
	row := func(name string, m measurement) {
		fmt.Printf("%-36s %7.2fs %6.1fx %9d %9d\n", name, m.wall.Seconds(), oc.wall.Seconds()/m.wall.Seconds(), m.peakMiB, m.requests)
	}
	row("oc adm inspect, then tar czf", oc)
	row("bundlegather", healthy)
	row("bundlegather, every CSR pending", pending)
	fmt.Printf("lines in the logs that oc wrote: %d by oc, %d by bundlegather\n", ocLines, ourLines)
	fmt.Printf("bundlegather's own CPU time: %.2fs\n", healthy.cpu.Seconds())
	fmt.Printf("with nine times the log volume: %.2fs, peak %d MiB\n", bulky.wall.Seconds(), bulky.peakMiB)
	fmt.Printf("first file over SSH: %.2fs with the API refusing, %.2fs with it dropping packets\n\n", refusing.Seconds(), dropping.Seconds())
	b.ReportMetric(float64(healthy.wall), "ns/op")
	b.ReportMetric(oc.wall.Seconds()/healthy.wall.Seconds(), "x-oc")
}
