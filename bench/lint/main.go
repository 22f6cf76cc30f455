//go:build linux

// Command lint measures bundlelint against baselines run side by side with it, and prints the ratios.
//
//	lint SUITE
//	lint inflate FILE
//
// suites.yaml has the suites, and the variables that they take from the environment.
package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"text/tabwriter"

	"sigs.k8s.io/yaml"
)

//go:embed suites.yaml
var suitesYAML []byte

// comparison is a row of the result, and one more for each command beside it.
type comparison struct {
	Name, Generate, Target string
	Subject, Baseline      commandLine
	Beside                 []struct {
		Name    string
		Command commandLine
	}
	Rounds int
}

func main() {
	do := run
	if len(os.Args) == 3 && os.Args[1] == "inflate" {
		do = inflate
	}
	if err := do(os.Args[len(os.Args)-1]); err != nil {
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
	self, err := os.Executable()
	if err = errors.Join(err, os.Setenv("SELF", self)); err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "bundlelint-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Case\tTime\tBaseline\tRatio\tCPU ratio\tPeak memory\tTarget")
	for _, c := range suites[suite] {
		fmt.Fprintln(os.Stderr, "measuring:", c.Name)
		if err := c.measure(work, table); err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
	}
	return table.Flush()
}

func (c comparison) measure(work string, table io.Writer) error {
	if c.Generate != "" {
		generate := exec.Command("bash", "-euc", c.Generate)
		generate.Dir, generate.Stderr = work, os.Stderr
		if err := errors.Join(os.RemoveAll(work), os.Mkdir(work, 0o700), generate.Run()); err != nil {
			return err
		}
		syscall.Sync() // or writing the input back would count against the first rounds
	}
	commands := []commandLine{c.Subject, c.Baseline}
	for _, other := range c.Beside {
		commands = append(commands, other.Command)
	}
	costs, err := sideBySide(work, commands, c.Rounds)
	if err != nil {
		return err
	}
	row := func(name string, of cost, target string) {
		baseline := costs[1]
		fmt.Fprintf(table, "%s\t%.3f s\t%.3f s\t%.2f\t%.2f\t%d MiB\t%s\n", name, of.seconds, baseline.seconds,
			of.seconds/baseline.seconds, of.cpuSeconds/baseline.cpuSeconds, of.peakKiB>>10, target)
	}
	row(c.Name, costs[0], c.Target)
	for i, other := range c.Beside {
		row("  "+other.Name, costs[2+i], "")
	}
	return nil
}
