//go:build linux

// Command lint measures bundlelint against baselines run side by side with it, and prints the ratios.
//
//	lint BUNDLELINT MUST-GATHER.tar.gz SMALL-BUNDLE
//	lint -findings GENERATOR [-n N] BUNDLELINT
//	lint -against OTHER-BUNDLELINT BUNDLELINT BUNDLE
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"text/tabwriter"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// comparison is one row of the result.
type comparison struct {
	name string
	// generate, if set, writes the input that subject names.
	generate          func(path string) error
	subject, baseline []string
	rounds            int
	target            string
}

func run() error {
	generator := flag.String("findings", "", "compare the CPU time of 2N findings with N; `GENERATOR` N DIR writes such a bundle")
	n := flag.Int("n", 1000, "the N of -findings")
	other := flag.String("against", "", "compare with this other `BUNDLELINT`")
	flag.Parse()
	dir, err := os.MkdirTemp("", "bundlelint-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	generated, args := filepath.Join(dir, "generated"), flag.Args()
	switch {
	case *generator != "" && len(args) == 1:
		return measure(generated, doubledFindings(args[0], *generator, *n, generated))
	case *other != "" && len(args) == 2:
		return measure(generated, comparison{"this / the other", nil, linting(args[0], args[1]), linting(*other, args[1]), 15, "1"})
	case len(args) == 3:
		return measure(generated, standard(args[0], args[1], args[2], generated)...)
	}
	return errors.New("wrong arguments; see go doc ./bench/lint")
}

func linting(bundlelint string, args ...string) []string {
	return append([]string{bundlelint, "--fail-on=never"}, args...)
}

func doubledFindings(bundlelint, generator string, n int, generated string) comparison {
	many, half := filepath.Join(generated, "many"), filepath.Join(generated, "half")
	generate := func(string) error {
		return errors.Join(exec.Command(generator, strconv.Itoa(2*n), many).Run(), exec.Command(generator, strconv.Itoa(n), half).Run())
	}
	return comparison{fmt.Sprintf("%d findings / %d", 2*n, n), generate, linting(bundlelint, many), linting(bundlelint, half), 5, "2.5 of CPU"}
}

func standard(bundlelint, mustGather, small, generated string) []comparison {
	lint := func(args ...string) []string { return linting(bundlelint, args...) }
	scaled := func(namespaces, logs int) func(string) error {
		return func(path string) error { return scale(mustGather, path, namespaces, logs) }
	}
	return []comparison{
		{"must-gather / tar tzf", nil, lint(mustGather), []string{"tar", "tzf", mustGather}, 15, "1.5, 256 MiB"},
		{"10 times the namespaces / as it is", scaled(10, 1), lint(generated), lint(mustGather), 3, "11, 512 MiB"},
		{"10 times the log volume / as it is", scaled(1, 10), lint(generated), lint(mustGather), 3, "11, 512 MiB"},
		{"one 5 GiB log / tar tzf", hugeLog, lint(generated), []string{"tar", "tzf", generated}, 1, "256 MiB"},
		{"a new capture on every line / tar tzf", everyLineMatches, lint(generated), []string{"tar", "tzf", generated}, 1, "256 MiB"},
		{"small bundle / --version", nil, lint(small), []string{bundlelint, "--version"}, 101, "3"},
		{"500 more log rules / none", logRules, lint("--rules", generated, mustGather), lint(mustGather), 15, "1.25"},
	}
}

func measure(generated string, comparisons ...comparison) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Case\tTime\tBaseline\tRatio\tCPU ratio\tPeak memory\tTarget")
	for _, c := range comparisons {
		fmt.Fprintln(os.Stderr, "measuring:", c.name)
		if c.generate != nil {
			if err := c.generate(generated); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
		}
		subject, baseline, err := sideBySide(c.subject, c.baseline, c.rounds)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		fmt.Fprintf(table, "%s\t%.3f s\t%.3f s\t%.2f\t%.2f\t%d MiB\t%s\n", c.name, subject.seconds, baseline.seconds,
			subject.seconds/baseline.seconds, subject.cpuSeconds/baseline.cpuSeconds, subject.peakKiB>>10, c.target)
	}
	return table.Flush()
}
