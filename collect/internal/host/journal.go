package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// Units are the journals taken from a host.
func Units(role layout.Role) []string {
	if role == layout.RoleBootstrap {
		return slices.Concat(catalog().BootstrapUnits, catalog().Units)
	}
	return slices.Concat(catalog().Units, catalog().NodeUnits)
}

// IsServiceLog reports whether must-gather joins a unit's journals from all masters.
func IsServiceLog(unit string) bool { return slices.Contains(catalog().ServiceLogs, unit) }

// WindowsLogs are the files below /var/log that stand in for journals on Windows.
func WindowsLogs() []string { return catalog().WindowsLogs }

// JournalPeriod is how far back journals go unless the user says otherwise. It is must-gather's.
const JournalPeriod = 7 * 24 * time.Hour

func (h *Host) journalctl(format string, args ...string) []string {
	return h.journalctlFor(JournalPeriod, format, args...)
}

func (h *Host) journalctlFor(period time.Duration, format string, args ...string) []string {
	argv := append([]string{"journalctl", "--no-pager", "--quiet", "--utc", "--output=" + format}, args...)
	switch {
	case !h.Since.IsZero():
		argv = append(argv, fmt.Sprintf("--since=@%d", h.Since.Unix()))
	case h.Role != layout.RoleBootstrap: // an install fails at its start, however long ago that was
		// Relative, since the host's clock may be the fault.
		argv = append(argv, fmt.Sprintf("--since=-%dh", period/time.Hour))
	}
	return argv
}

// A Journal is one unit's journal, being sought.
type Journal struct {
	Unit string
	// Period replaces JournalPeriod.
	Period time.Duration
	*sink.Piece
}

var errNoEntries = errors.New("the journal has no entries for the unit")

// RuleOut settles the journals of units that have never logged. Most hosts run few of them, and each would cost a search.
func (h *Host) RuleOut(ctx context.Context, journals []Journal) {
	argv := []string{"silent_units"}
	for _, j := range journals {
		argv = append(argv, j.Unit)
	}
	var silent hostshell.Output
	if h.run(ctx, silent.Capture(argv...)); silent.Err != nil {
		return
	}
	for _, j := range journals {
		if slices.Contains(strings.Fields(string(silent.Data)), j.Unit) {
			j.Miss(h.Source, sink.Absent(errNoEntries))
		}
	}
}

// Journals fetches them.
func (h *Host) Journals(ctx context.Context, journals []Journal) {
	var commands []hostshell.Command
	for _, j := range journals {
		commands = append(commands, hostshell.Command{Argv: h.journalctlFor(cmp.Or(j.Period, JournalPeriod), "short-precise", "--unit="+j.Unit), Handle: func(r io.Reader) {
			_ = j.Fetch(h.Source, func(w io.Writer) error { // the piece keeps the error
				n, err := io.Copy(w, r)
				if n == 0 && err == nil {
					return sink.Absent(errNoEntries)
				}
				return classify(err)
			})
		}})
	}
	h.run(ctx, commands...)
}

// WholeJournal takes the journal of all units and the kernel.
func (h *Host) WholeJournal(ctx context.Context) {
	h.run(ctx, h.converted(h.path(layout.WholeJournalFile), hostshell.Gzipped(h.journalctl("with-unit")...), unzipped))
}

// A LogFile is a file below /var/log, being sought.
type LogFile struct {
	Name string
	*sink.Piece
}

// LogFiles fetches them.
func (h *Host) LogFiles(ctx context.Context, files []LogFile) {
	var commands []hostshell.Command
	for _, f := range files {
		commands = append(commands, hostshell.Command{Argv: hostshell.Cat("/var/log/" + f.Name), Handle: func(r io.Reader) {
			_ = f.Fetch(h.Source, func(w io.Writer) error { return classify(plain(w, r)) }) // the piece keeps the error
		}})
	}
	h.run(ctx, commands...)
}
