package checks_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/lint"
)

// entry is a line of a host whose kubelet has had no network for 40 minutes, beside an error of the runtime that has passed.
type entry struct {
	at            time.Time
	unit, message string
}

func entries() (all []entry) {
	start := time.Date(2025, 2, 11, 13, 0, 0, 0, time.UTC)
	for minute := range 60 {
		e := entry{start.Add(time.Duration(minute) * time.Minute), "kubelet", `"Container runtime network not ready" networkReady="NetworkReady=false ` +
			`reason:NetworkPluginNotReady message:Network plugin returns error: No CNI configuration file in /etc/kubernetes/cni/net.d/. Has your network provider started?"`}
		if minute < 20 {
			e.unit, e.message = "crio", "listen tcp :9443: bind: address already in use"
		}
		all = append(all, e)
	}
	return all
}

func (e entry) short(stamp string) string {
	return fmt.Sprintf("%s wk-a %s[7]: %s\n", stamp, e.unit, e.message)
}

func (e entry) json() string {
	text, _ := json.Marshal(map[string]string{ // strings always have a JSON form
		"__REALTIME_TIMESTAMP": fmt.Sprint(e.at.UnixMicro()), "_HOSTNAME": "wk-a", "_SYSTEMD_UNIT": e.unit + ".service", "MESSAGE": e.message,
	})
	return string(text) + "\n"
}

// lineFormats print an entry on one line, and longFormats on several or in JSON.
var (
	lineFormats = map[string]func(entry) string{
		"short":         func(e entry) string { return e.short(e.at.Format("Jan 02 15:04:05")) },
		"short-precise": func(e entry) string { return e.short(e.at.Format("Jan 02 15:04:05.000000")) },
		"short-iso":     func(e entry) string { return e.short(e.at.Format("2006-01-02T15:04:05-0700")) },
		"short-full":    func(e entry) string { return e.short(e.at.Format("Mon 2006-01-02 15:04:05 MST")) },
		"short-unix":    func(e entry) string { return e.short(fmt.Sprintf("%d.000000", e.at.Unix())) },
		"short-delta":   func(e entry) string { return e.short(fmt.Sprintf("[%5d.000000 <   60.000000 >]", 60+60*e.at.Minute())) },
		"French":        func(e entry) string { return e.short(e.at.Format("févr. 02 15:04:05")) },
		"Japanese":      func(e entry) string { return e.short(" 2月" + e.at.Format(" 02 15:04:05")) },
		"cat": func(e entry) string {
			return e.at.Format("E0102 15:04:05.000000    7 ") + e.unit + ".go:28] " + e.message + "\n"
		},
		"--no-hostname": func(e entry) string { return strings.Replace(e.short(e.at.Format("Jan 02 15:04:05")), " wk-a", "", 1) },
	}
	longFormats = map[string]func(entry) string{
		"json": entry.json,
		"json-pretty": func(e entry) string {
			return strings.NewReplacer(`{"`, "{\n\t\"", `","`, "\",\n\t\"", `"}`, "\"\n}").Replace(e.json())
		},
		"json-sse": func(e entry) string { return "data: " + e.json() + "\n" },
		"export": func(e entry) string {
			return fmt.Sprintf("__REALTIME_TIMESTAMP=%d\n_HOSTNAME=wk-a\n_SYSTEMD_UNIT=%s.service\nMESSAGE=%s\n\n", e.at.UnixMicro(), e.unit, e.message)
		},
		"verbose": func(e entry) string {
			return fmt.Sprintf("%s [s=1;i=2;b=3;m=4;t=%x;x=5]\n    _HOSTNAME=wk-a\n    _SYSTEMD_UNIT=%s.service\n    MESSAGE=%s\n",
				e.at.Format("Mon 2006-01-02 15:04:05.000000 MST"), e.at.UnixMicro(), e.unit, e.message)
		},
	}
)

func journalIn(format func(entry) string, reverse bool) string {
	all := entries()
	if reverse {
		slices.Reverse(all)
	}
	var text strings.Builder
	for _, e := range all {
		text.WriteString(format(e))
	}
	return text.String()
}

func eachLine(text string, change func(number int, line string) string) string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i := range lines {
		lines[i] = change(i+1, lines[i]) + "\n"
	}
	return strings.Join(lines, "")
}

// wrap breaks a line as a terminal does, or between words as a mail program does.
func wrap(line string, width int, atWords bool) string {
	runes := []rune(line)
	if len(runes) <= width {
		return line
	}
	if at := strings.LastIndexByte(string(runes[:width+1]), ' '); atWords && at > 0 {
		return line[:at] + "\n" + wrap(line[at+1:], width, atWords)
	}
	return string(runes[:width]) + "\n" + wrap(string(runes[width:]), width, atWords)
}

// journalChecks are the two that the journal could wake. Preparing all would take most of the tests' time.
var journalChecks = sync.OnceValue(func() []*lint.Check {
	return slices.DeleteFunc(checks.All(), func(c *lint.Check) bool {
		return c.ID != "network/cni-not-ready" && c.ID != "network/host-port-conflict"
	})
})

func lintJournal(t *testing.T, text string) (*lint.Report, error) {
	return lint.RunReader(t.Context(), "journal.txt", strings.NewReader(text), lint.Options{Checks: journalChecks()})
}

func TestAJournalGivesTheSameFindingsInAnyForm(t *testing.T) {
	check := func(t interface{ Fatalf(string, ...any) }, report *lint.Report, text string) {
		roots := report.Roots()
		if len(roots) != 1 || roots[0].Check != "network/cni-not-ready" || !strings.Contains(roots[0].Evidence[0].Text, "No CNI configuration file in /etc/kubernetes/cni/net.d/. Has") {
			t.Fatalf("got %+v from\n%.900s", report.Findings, text)
		}
		if cited := strings.Split(text, "\n")[roots[0].Evidence[0].Line-1]; !strings.Contains(cited, "kubelet") && !strings.Contains(cited, "CNI") {
			t.Fatalf("it cites %q", cited)
		}
	}
	for _, formats := range []map[string]func(entry) string{lineFormats, longFormats} {
		for name, format := range formats {
			t.Run(name, func(t *testing.T) {
				quoted := eachLine(journalIn(format, false), func(_ int, line string) string { return "> " + line })
				for _, text := range []string{journalIn(format, false), "$ journalctl -r\n" + journalIn(format, true), quoted} {
					report, err := lintJournal(t, text)
					if err != nil {
						t.Fatal(err)
					}
					check(t, report, text)
				}
			})
		}
	}
	margins := []string{"", "> ", ">> ", "    ", "%d:", "journal.txt:%d:", "%6d\t", "[2025-02-11T14:12:07.%03dZ] ", "2025-02-11T14:12:07.%07dZ ", "wk-a: "}
	rapid.Check(t, func(r *rapid.T) {
		name := rapid.SampledFrom([]string{"short", "short-iso", "short-full", "French", "--no-hostname", "json", "verbose"}).Draw(r, "format")
		format, width := lineFormats[name], rapid.SampledFrom([]int{1000, 72, 80, 132}).Draw(r, "width")
		if format == nil {
			format, width = longFormats[name], 1000
		}
		margin, atWords := rapid.SampledFrom(margins).Draw(r, "margin"), rapid.Bool().Draw(r, "at words")
		text := eachLine(journalIn(format, false), func(_ int, line string) string { return wrap(line, width, atWords) })
		text = rapid.SampledFrom([]string{"", "The worker still shows this:\n\n"}).Draw(r, "prose") + eachLine(text, func(number int, line string) string {
			if strings.Contains(margin, "%") {
				return fmt.Sprintf(margin, number) + line
			}
			return margin + line
		})
		report, err := lintJournal(t, text)
		if err != nil {
			r.Fatalf("%v from\n%.900s", err, text)
		}
		check(r, report, text)
	})
}

func TestAJournalThatCannotBeMendedIsNeverClean(t *testing.T) {
	whole := journalIn(lineFormats["short"], false)
	for name, change := range map[string]func(int, string) string{
		"less -S":       func(_ int, line string) string { return line[:min(len(line), 79)] + ">"[:min(1, len(line)/80)] },
		"cut":           func(_ int, line string) string { return line[:min(len(line), 80)] },
		"uneven breaks": func(n int, line string) string { return wrap(line, 45+n%7*20, false) },
	} {
		report, err := lintJournal(t, eachLine(whole, change))
		if err != nil || report.Verdict == lint.Clean || !slices.ContainsFunc(report.Incomplete, func(s string) bool { return strings.Contains(s, "save the journal") }) {
			t.Errorf("%s: got %+v, %v", name, report, err)
		}
	}
}
