package bundle_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// exportEntry writes an entry as journalctl does: a message that is not plain text becomes a binary field.
func exportEntry(second int, boot, message string) string {
	field := "MESSAGE=" + message
	if strings.ContainsFunc(message, func(r rune) bool { return r < ' ' }) {
		field = "MESSAGE\n" + string(binary.LittleEndian.AppendUint64(nil, uint64(len(message)))) + message
	}
	return fmt.Sprintf("__CURSOR=s=1\n__REALTIME_TIMESTAMP=%d000000\n_BOOT_ID=%s\n%s\n_HOSTNAME=m0\n_SYSTEMD_UNIT=crio.service\n\n", 1714557600+second, boot, field)
}

func readText(t *testing.T, text string, patterns ...*bundle.Pattern) *bundle.Bundle {
	t.Helper()
	b, err := bundle.Read(t.Context(), "input", strings.NewReader(text), bundle.Options{Patterns: patterns})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestAnExportIsCitedByTheLinesOfItsFile(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		var export strings.Builder
		for i, message := range rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("a= \n\x00\x01é")), 0, 300, -1), 0, 5).Draw(r, "messages") {
			export.WriteString(exportEntry(i, "1", message))
		}
		export.WriteString(exportEntry(9, "1", rapid.StringMatching(`(a{0,5}\n){0,3}boom(\n\n)?`).Draw(r, "last")))
		p := boom()
		b := readText(t, export.String(), p)
		before, _, _ := strings.Cut(export.String(), "boom")
		want := []string{fmt.Sprintf("m0/crio x1 input:%d", 1+strings.Count(before, "\n"))}
		if got := sightings(b, p); !slices.Equal(got, want) || len(b.Unreadable) > 0 {
			r.Fatalf("got %q and %v, want %q", got, b.Unreadable, want)
		}
	})
}

func TestAnExportIsNoCaptureThoughItsMessagesLookLikePrompts(t *testing.T) {
	p := boom()
	b := readText(t, exportEntry(0, "1", " and\n"+strings.Repeat("a", 31))+exportEntry(1, "1", "run\n$ oc get pods\nboom"), p)
	if got := sightings(b, p); !slices.Equal(got, []string{"m0/crio x1 input:16"}) || len(b.Unreadable) > 0 {
		t.Errorf("got %q and %v", got, b.Unreadable)
	}
}

func TestTheFirstOfAnEntrysMessagesCounts(t *testing.T) {
	for _, second := range []string{"MESSAGE=fine\n", "MESSAGE\n\x04\x00\x00\x00\x00\x00\x00\x00fine\n", "MESSAGE"} {
		p := boom()
		text := strings.TrimSuffix(exportEntry(0, "1", "a\nboom"), "\n") + second
		if got, want := sightings(readText(t, text, p), p), []string{"m0/crio x1 input:6"}; !slices.Equal(got, want) {
			t.Errorf("then %q: got %q, want %q", second, got, want)
		}
	}
}

func TestAnErrorBeforeARebootInAnExportIsHistory(t *testing.T) {
	for boot, want := range map[string]bundle.State{"1": bundle.Failing, "2": bundle.History} {
		p := boom()
		if got := readText(t, exportEntry(0, "1", "boom")+exportEntry(1, boot, "fine"), p).Signals(p)[0].State; got != want {
			t.Errorf("next boot %s: got state %d, want %d", boot, got, want)
		}
	}
}

func TestDamageInAJournalCostsOneEntry(t *testing.T) {
	const entry = `{"__REALTIME_TIMESTAMP":"1714557600000000","_HOSTNAME":"m0","SYSLOG_IDENTIFIER":"crio","MESSAGE":"boom"}` + "\n"
	for _, text := range []string{
		strings.Replace(exportEntry(0, "1", "a\nb"), "\x00\x00\x00\x00a", "\xff\xff\xff\xffa", 1) + exportEntry(1, "1", "boom"),
		strings.Replace(exportEntry(0, "1", "a\nb"), "a\nb", "a\r\nb", 1) + exportEntry(1, "1", "boom"),
		entry[:60] + "\n" + entry,
	} {
		p := boom()
		b := readText(t, text, p)
		before, _, _ := strings.Cut(text, "boom")
		want := []string{fmt.Sprintf("m0/crio x1 input:%d", 1+strings.Count(before, "\n"))}
		if got := sightings(b, p); !slices.Equal(got, want) || len(b.Unreadable) != 1 {
			t.Errorf("got %q and %v, want %q for %q", got, b.Unreadable, want, text)
		}
	}
}

func TestJournalAsJSON(t *testing.T) {
	var lines, pretty bytes.Buffer
	for _, message := range []string{`null`, `"boom"`, `[27,91,48,109,98,111,111,109]`, `["boom","again"]`, `"first\nboom"`} {
		entry := `{"MESSAGE":` + message + `,"__REALTIME_TIMESTAMP":"1714557600000000","_HOSTNAME":"m0","_SYSTEMD_UNIT":"crio.service"}` + "\n"
		lines.WriteString(entry)
		if err := json.Indent(&pretty, []byte(entry), "", "\t"); err != nil {
			t.Fatal(err)
		}
	}
	for _, text := range []string{lines.String(), pretty.String(), strings.ReplaceAll(lines.String(), "{", "\x1e{"), "$ journalctl -o json\n" + lines.String()} {
		p := boom()
		b := readText(t, text, p)
		want := []string{fmt.Sprintf("m0/crio x4 input:%d", 1+strings.Count(text[:strings.LastIndex(text, "boom")], "\n"))}
		if got := sightings(b, p); !slices.Equal(got, want) || len(b.Unreadable) > 0 || b.Now.Time.Unix() != 1714557600 {
			t.Errorf("got %q and %v at %s, want %q", got, b.Unreadable, b.Now.Time, want)
		}
	}
}
