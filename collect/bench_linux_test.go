package collect

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/clustertest"
)

type measurement struct {
	wall, cpu       time.Duration
	peakMiB, logMiB int
	clustertest.Counts
}

// measure runs the program, so that time and memory are not mixed up with the cluster's.
func measure(b *testing.B, spec clustertest.Spec) (m measurement) {
	b.Helper()
	c, dir := clustertest.Start(b, spec), b.TempDir()
	bundle := filepath.Join(dir, "b.tar.gz")
	defer os.Remove(bundle)
	cmd := exec.Command("../bin/bundlegather", "--kubeconfig", c.Kubeconfig, "--ssh-config", c.SSHConfig, "--dest-file", bundle)
	var said bytes.Buffer
	cmd.Env, cmd.Stdout, cmd.Stderr = []string{"HOME=" + dir}, &said, &said
	begun := time.Now()
	if err := cmd.Start(); err != nil {
		b.Fatalf("%v: use make bench-scale", err)
	}
	peak := make(chan int)
	go func() { peak <- peakMiB(cmd.Process.Pid) }()
	if err := cmd.Wait(); (err != nil) != (spec.Dropping+spec.Refusing > 0) {
		b.Fatalf("%v:\n%s", err, &said)
	}
	m.wall, m.cpu = time.Since(begun), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
	m.peakMiB, m.Counts, m.logMiB = <-peak, c.Counts(), c.CheckLogs(b, bundle)>>20
	return m
}

// peakMiB watches a process until it ends. The kernel's own figure for a child starts from its parent's.
func peakMiB(pid int) int {
	for kib := 0; ; time.Sleep(20 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // without it there is no line
		_, line, _ := bytes.Cut(status, []byte("VmHWM:"))
		if _, err := fmt.Sscan(string(line), &kib); err != nil {
			return kib >> 10
		}
	}
}

// BenchmarkScale changes one thing at a time, and gives each run's time against that of the one it was changed from.
func BenchmarkScale(b *testing.B) {
	type spec = clustertest.Spec
	type run struct {
		name, from string
		change     func(*spec)
	}
	const small, large, far = "25 nodes", "250 nodes", "250 nodes, 50 ms"
	dead := func(s *spec) { s.Dropping, s.Refusing = (s.Nodes/10+1)/2, s.Nodes/10/2 }
	specs, results := map[string]spec{}, map[string]measurement{}
	fmt.Printf("\n%-42s %7s %7s %8s %8s %8s %7s  %s\n", "", "wall", "CPU", "log MiB", "peak MiB", "requests", "at once", "ratio")
	for _, r := range []run{
		{small, small, func(s *spec) { *s = spec{Nodes: 25, PodsPerNode: 20, Lines: 300} }},
		{large, small, func(s *spec) { s.Nodes = 250 }},
		{far, large, func(s *spec) { s.Delay = 50 * time.Millisecond }},
		{far + ", half the pods, same bytes", far, func(s *spec) { s.PodsPerNode, s.Lines = 10, 600 }},
		{far + ", four times the bytes", far, func(s *spec) { s.Lines = 1200 }},
		{far + ", by the pod log API", far, func(s *spec) { s.NoProxy = true }},
		{far + ", by SSH", far, func(s *spec) { s.NoCertificates = true }},
		{far + ", 25 dead", far, dead},
		{"25 nodes, 50 ms, 2 dead", far + ", 25 dead", func(s *spec) { s.Nodes = 25; dead(s) }},
	} {
		s := specs[r.from]
		r.change(&s)
		m := measure(b, s)
		specs[r.name], results[r.name] = s, m
		fmt.Printf("%-42s %6.2fs %6.2fs %8d %8d %8d %7d  %.2f of %q\n",
			r.name, m.wall.Seconds(), m.cpu.Seconds(), m.logMiB, m.peakMiB, m.Requests, m.MostAtOnce, m.wall.Seconds()/results[r.from].wall.Seconds(), r.from)
	}
	b.ReportMetric(float64(results[far].wall), "ns/op")
}
