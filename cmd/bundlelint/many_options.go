package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/fleet"
	"github.com/bundlelint/bundlelint/internal/textfile"
)

// manyOptions are the flags for a fleet of bundles.
type manyOptions struct {
	list    string
	shard   fleet.Shard
	isolate bool
	timeout time.Duration
	// child is nil unless each bundle gets a process of its own.
	child *fleet.Child
}

func (m *manyOptions) bind(flags *pflag.FlagSet) {
	flags.StringVar(&m.list, "bundles-from", "", "also lint the bundles in this `FILE`, a path on each line; - is standard input")
	flags.Var(&m.shard, "shard", "lint only this part of the bundles, from 0/4 to 3/4; merge joins the parts' JSON")
	flags.BoolVar(&m.isolate, "isolate", false, "lint each bundle in a process of its own, so that a crash costs only its result")
	flags.DurationVar(&m.timeout, "timeout", 0, "give up on a bundle after this `DURATION`, such as 10m; implies --isolate")
}

// isList reports whether the output must have the form for many bundles, however few they are.
func (m *manyOptions) isList() bool { return m.list != "" || m.shard.Count > 0 }

// complete returns the bundles that were named and those of the list.
func (m *manyOptions) complete(command *cobra.Command, named []string, format string, t terminal) (bundles []string, err error) {
	if bundles = named; command.Flags().Changed("bundles-from") {
		listed, err := readList(m.list, t.in)
		if err != nil {
			return nil, fmt.Errorf("--bundles-from: %w", err)
		}
		bundles = slices.Concat(named, listed)
	}
	isolate := m.isolate || m.timeout > 0
	switch {
	case m.timeout < 0:
		return nil, fmt.Errorf("--timeout %s: expected a duration such as 10m", m.timeout)
	case slices.Contains(bundles, "-") && (m.list == "-" || m.shard.Count > 0 || isolate):
		return nil, errors.New("standard input cannot be a bundle with --shard, --isolate, --timeout or --bundles-from -: save it to a file")
	case isolate && format == "html":
		return nil, errors.New("--isolate and --timeout cannot write HTML: write JSON, and give that to merge -o html")
	case isolate:
		m.child = &fleet.Child{Args: childArgs(command), Timeout: m.timeout}
		m.child.Program, err = os.Executable()
	}
	return bundles, err
}

func readList(path string, stdin io.Reader) ([]string, error) {
	var data []byte
	var err error
	if path == "-" {
		data, err = io.ReadAll(stdin)
		path = "standard input"
	} else {
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, err
	}
	if data = textfile.Normalize(data); textfile.IsBinary(data) {
		return nil, fmt.Errorf("%s is not text: expected a path on each line", path)
	}
	var paths []string
	// find -print0 ends each with a NUL.
	for line := range strings.FieldsFuncSeq(string(data), func(r rune) bool { return r == '\n' || r == 0 }) {
		if line = unpadded(line); line != "" {
			paths = append(paths, line)
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s names no bundle", path)
	}
	return paths, nil
}

// unpadded drops the spaces that a paste or a table leaves, unless they belong to a file's name.
func unpadded(path string) string {
	if trimmed := strings.TrimSpace(path); trimmed != path {
		if _, err := os.Lstat(path); err != nil {
			return trimmed
		}
	}
	return path
}

// childArgs repeats the command line, less the bundles and what concerns the run as a whole.
func childArgs(command *cobra.Command) (args []string) {
	if command.HasParent() {
		args = append(args, command.Name())
	}
	command.Flags().Visit(func(flag *pflag.Flag) {
		if slices.Contains([]string{"bundles-from", "shard", "isolate", "timeout", "dest-file", "output"}, flag.Name) {
			return
		}
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			args = append(args, "--"+flag.Name+"="+value)
		}
	})
	return append(args, "--output=json", "--")
}
