//go:build linux

// Command lint measures bundlelint against baselines run side by side with it, and prints the ratios.
//
//	lint SUITE
//
// suites.yaml has the suites, and the variables that they take from the environment.
package main

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"text/tabwriter"

	"sigs.k8s.io/yaml"
)

//go:embed suites.yaml
var suitesYAML []byte

// comparison is one row of the result.
type comparison struct {
	Name, Generate, Target string
	Subject, Baseline      commandLine
	Rounds                 int
}

func main() {
	if err := run(os.Args[len(os.Args)-1]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(suite string) error {
	var suites map[string][]comparison
	if err := yaml.UnmarshalStrict(suitesYAML, &suites); err != nil {
		return err
	}
	if suites[suite] == nil {
		return fmt.Errorf("bench/lint/suites.yaml has no suite %q", suite)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Case\tTime\tBaseline\tRatio\tCPU ratio\tPeak memory\tTarget")
	for _, c := range suites[suite] {
		fmt.Fprintln(os.Stderr, "measuring:", c.Name)
		subject, baseline, err := c.measure()
		if err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
		fmt.Fprintf(table, "%s\t%.3f s\t%.3f s\t%.2f\t%.2f\t%d MiB\t%s\n", c.Name, subject.seconds, baseline.seconds,
			subject.seconds/baseline.seconds, subject.cpuSeconds/baseline.cpuSeconds, subject.peakKiB>>10, c.Target)
	}
	return table.Flush()
}

func (c comparison) measure() (subject, baseline cost, err error) {
	work, err := os.MkdirTemp("", "bundlelint-bench")
	if err != nil {
		return subject, baseline, err
	}
	defer os.RemoveAll(work)
	generate := exec.Command("bash", "-euc", c.Generate)
	generate.Dir, generate.Stderr = work, os.Stderr
	if err := generate.Run(); err != nil {
		return subject, baseline, err
	}
	return sideBySide(work, c.Subject, c.Baseline, c.Rounds)
}
