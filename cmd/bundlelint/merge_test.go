package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	textunicode "golang.org/x/text/encoding/unicode"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/rewrite"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
)

type ran struct {
	Status         int
	Stdout, Stderr string
}

func runWith(stdin string, args ...string) ran {
	var out, said strings.Builder
	code := run(args, terminal{strings.NewReader(stdin), &out, &said})
	return ran{code, out.String(), said.String()}
}

func TestMergeGivesWhatOneRunGives(t *testing.T) {
	bundles := []string{"../../testdata/absent", "../../testdata/format-1.tar.gz", demoBundle}
	var shards string
	for _, shard := range []string{"--shard=1/2", "--shard=0/2"} {
		shards += runWith("", append([]string{shard, "-o=json"}, bundles...)...).Stdout
	}
	for _, format := range report.Formats() {
		flags := []string{"--verbose", "--output=" + format}
		one, merged := runWith("", append(flags, bundles...)...), runWith(shards, append(flags, "merge", "-")...)
		if format == "html" { // the reports below the table have less
			one.Stdout, _, _ = strings.Cut(one.Stdout, `<details class="member"`)
			merged.Stdout, _, _ = strings.Cut(merged.Stdout, `<details class="member"`)
		}
		if diff := cmp.Diff(one, merged); diff != "" || !strings.Contains(one.Stdout, "network/host-port-conflict") {
			t.Errorf("%s: %s", format, diff)
		}
	}
}

func TestMergeReadsJSONAsItIsSaved(t *testing.T) {
	lines := runWith("", "-o=json", "../../testdata/absent", demoBundle).Stdout
	var array bytes.Buffer
	if err := json.Indent(&array, []byte("["+strings.Replace(lines, "\n", ",", 1)+"]"), "", "  "); err != nil {
		t.Fatal(err)
	}
	crlf := strings.ReplaceAll(array.String(), "\n", "\r\n")
	wide, err := textunicode.UTF16(textunicode.LittleEndian, textunicode.UseBOM).NewEncoder().String(crlf)
	if err != nil {
		t.Fatal(err)
	}
	for name, saved := range map[string]string{"array": array.String(), "CRLF": crlf, "UTF-16": wide, "BOM": "\ufeff" + lines, "one line": strings.ReplaceAll(lines, "\n", "")} {
		if got := runWith(saved, "merge", "-o=json", "-"); got.Stdout != lines {
			t.Errorf("%s: %s", name, got.Stderr)
		}
	}
}

func TestMergeTrustsNoText(t *testing.T) {
	const secret = "Zq81vKw0pLx77Rt2"
	var r lint.Report
	if err := json.Unmarshal([]byte(runWith("", "-o=json", demoBundle).Stdout), &r); err != nil {
		t.Fatal(err)
	}
	rewrite.Strings(&r, func(field, text string) string {
		switch field {
		case "Verdict", "Severity", "List":
			return text
		case "Path", "Subject", "Subjects":
			return text + "\x1b[2J\nforged"
		case "Summary", "Text", "Remedy":
			return text + "\x1b[2J\u202e<script>bad password=" + secret
		}
		return text + "\x1b[2J\nforged\a<script>bad password=" + secret
	})
	hostile, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range report.Formats() {
		got := runWith(string(hostile), "merge", "--verbose", "--output="+format, "-")
		shown := got.Stdout + got.Stderr
		control := strings.ContainsFunc(shown, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) })
		if got.Status != exitFindings || control || strings.Contains(shown, secret) || strings.Contains(shown, "[2J") ||
			strings.Contains(shown, "\nforged") || format == "html" && strings.Contains(shown, "<script>bad") {
			t.Errorf("%s: status %d:\n%.1500s", format, got.Status, shown)
		}
	}
}

func TestTheTableOfALargeFleetIsShort(t *testing.T) {
	const problem = `{"schemaVersion":1,"verdict":"problems","bundle":{"name":"run-%04d"},"findings":[{"id":"F1","severity":"error","check":"%s"}]}`
	var reports strings.Builder
	for i := range 1200 {
		check := "workload/crash-loop"
		if i < 1000 {
			check = fmt.Sprintf("some/cause-%02d", i%100)
		}
		fmt.Fprintf(&reports, problem, i, check)
	}
	table := runWith(reports.String(), "merge", "-o=json", "-").Stderr
	for _, want := range []string{"of 1200 bundles", "10 some/cause-19 run-0019, and 9 more", "800 rarer causes", "and 195 more, among them 195 workload/crash-loop"} {
		if !strings.Contains(strings.Join(strings.Fields(table), " "), want) || strings.Count(table, "\n") > 30 {
			t.Errorf("too long, or no %q:\n%s", want, table)
		}
	}
	if all := runWith(reports.String(), "merge", "-o=json", "--verbose", "-").Stderr; strings.Count(all, "run-") != 1200 {
		t.Errorf("--verbose does not name all:\n%.2000s", all)
	}
}
