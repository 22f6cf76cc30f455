// Package hook wraps openshift-install, which has no hook of its own, and decides whether its failure is worth a bundle.
package hook

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// The installer's exit statuses. Older versions exit with 1 for all of these.
const (
	exitInstallConfig  = 3
	exitInfrastructure = 4
	exitInstall        = 6
	exitOperators      = 7
	exitInterrupted    = 8
)

// An Install is one run of the installer.
type Install struct {
	dir string
	// waits means that the command creates or waits for a cluster.
	waits bool
	// onlyWaits means that it is wait-for, which destroys no bootstrap host.
	onlyWaits bool
	// The log is appended to, and bundles pile up, so what was there before says nothing about this run.
	logSize    int64
	logBundles map[string]time.Time
}

// Before notes the state of the install directory. dir replaces the one that argv names, unless it is empty.
func Before(argv []string, dir string) Install {
	named, words := parse(argv)
	if dir == "" {
		dir = named
	}
	create := slices.Index(words, "create")
	install := Install{
		dir: dir, logBundles: logBundles(dir), onlyWaits: slices.Contains(words, "wait-for"),
		waits: slices.Contains(words, "wait-for") || create >= 0 && slices.Contains(words[create:], "cluster"),
	}
	// Behind a script, the command is unknown, and only the exit status and the directory can tell.
	if !slices.ContainsFunc(words, isInstallerCommand) {
		install.waits = true
	}
	if info, err := os.Stat(filepath.Join(dir, layout.InstallerLogFile)); err == nil {
		install.logSize = info.Size()
	}
	return install
}

func isInstallerCommand(word string) bool {
	return slices.Contains([]string{
		"create", "destroy", "wait-for", "gather", "analyze", "agent", "image-based", "coreos", "explain", "graph", "migrate", "version", "completion", "help",
	}, word)
}

// parse finds --dir and the words that are no flags, wherever a wrapper such as env or timeout has put them.
func parse(argv []string) (dir string, words []string) {
	dir = "."
	for i := 1; i < len(argv); i++ {
		switch arg := argv[i]; {
		case arg == "--dir" && i+1 < len(argv):
			i++
			dir = argv[i]
		case strings.HasPrefix(arg, "--dir="):
			dir = strings.TrimPrefix(arg, "--dir=")
		case !strings.HasPrefix(arg, "-"):
			words = append(words, arg)
		}
	}
	return filepath.Clean(dir), words
}

// A Failure is an install that has left something to look at.
type Failure struct {
	Dir           string
	BootstrapGone bool
	// LogBundle is the bundle that the installer gathered during this run, if any.
	LogBundle string
}

var (
	badInstallConfig = regexp.MustCompile(`level=(?:fatal|error) .*(?:failed to (?:load|generate) asset \\?"Install Config|invalid \\?"install-config\.yaml)`)
	pastBootstrap    = regexp.MustCompile(`for the cluster at \S+ to initialize`)
)

// After judges how the run ended. With no Failure, an error is the reason to give the user, if one is due.
func (in Install) After(end End) (*Failure, error) {
	if end.Status == 0 || end.Interrupted || end.Status == exitInterrupted || end.Status == exitInstallConfig || !in.waits {
		return nil, nil
	}
	log := in.newLog()
	specific := end.Status >= exitInfrastructure && end.Status <= exitOperators
	switch {
	case !specific && badInstallConfig.Match(log):
		return nil, nil
	case !specific && !in.has("metadata.json") && !in.has("auth", "kubeconfig"):
		return nil, errors.New("nothing to collect: no cluster was started from " + in.dir)
	}
	gone := end.Status == exitInstall || end.Status == exitOperators || !specific && pastBootstrap.Match(log)
	failure := &Failure{Dir: in.dir, BootstrapGone: gone && !in.onlyWaits && os.Getenv("OPENSHIFT_INSTALL_PRESERVE_BOOTSTRAP") == ""}
	for name, modified := range logBundles(in.dir) {
		// Names sort by time.
		if !modified.Equal(in.logBundles[name]) && name > failure.LogBundle {
			failure.LogBundle = name
		}
	}
	return failure, nil
}

func (in Install) has(path ...string) bool {
	_, err := os.Stat(filepath.Join(in.dir, filepath.Join(path...)))
	return err == nil
}

// newLog returns the end of what this run has logged.
func (in Install) newLog() []byte {
	const most = 8 << 20
	file, err := os.Open(filepath.Join(in.dir, layout.InstallerLogFile))
	if err != nil {
		return nil
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd) // an unreadable log says nothing
	start := in.logSize
	if size < start {
		start = 0
	}
	log, _ := io.ReadAll(io.NewSectionReader(file, max(start, size-most), most))
	return log
}

func logBundles(dir string) map[string]time.Time {
	found := map[string]time.Time{}
	entries, _ := os.ReadDir(dir) // the installer creates a missing directory
	for _, e := range entries {
		if info, err := e.Info(); err == nil && strings.HasPrefix(e.Name(), "log-bundle-") && strings.HasSuffix(e.Name(), ".tar.gz") {
			found[filepath.Join(dir, e.Name())] = info.ModTime()
		}
	}
	return found
}

// Destination returns the directory for the bundle: artifacts if that can be written, else the install directory.
func (f *Failure) Destination(artifacts string) (string, error) {
	if artifacts == "" {
		return f.Dir, nil
	}
	if err := os.MkdirAll(artifacts, 0o755); err != nil {
		return f.Dir, err
	}
	probe, err := os.CreateTemp(artifacts, ".bundlegather")
	if err != nil {
		return f.Dir, err
	}
	return artifacts, errors.Join(probe.Close(), os.Remove(probe.Name()))
}
