package anonymize

import (
	"context"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// copyOf anonymises one file.
func copyOf(t *testing.T, name, content string) (clean string) {
	t.Helper()
	input := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(input, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	eachFile(t, anonymized(t, input).Dest, func(text string) { _, clean, _ = strings.Cut(text, "\n") })
	return clean
}

func TestFormsOfAFile(t *testing.T) {
	export := func(host, message string) string {
		size := binary.LittleEndian.AppendUint64(nil, uint64(len(message)))
		return "__CURSOR=a\n__REALTIME_TIMESTAMP=1700000000000000\n_HOSTNAME=" + host + "\nMESSAGE\n" + string(size) + message + "\n\n"
	}
	// Long lines keep the number of lines, and so the time under the race detector, small.
	filler := strings.Repeat(strings.Repeat("~", 1023)+"\n", maxHeld>>10)
	for name, c := range map[string]struct{ in, want string }{
		"journal.export": {export("wk-a", "on wk-a\ntoken=fake1"), export("host001-n001", "on host001-n001\ntoken=REDACTED")},
		"journal.json": {
			`{"__REALTIME_TIMESTAMP":"1","_HOSTNAME":"wk-a","MESSAGE":[119,107,45,97,9]}` + "\n",
			`{"__REALTIME_TIMESTAMP":"1","_HOSTNAME":"host001-n001","MESSAGE":"host001-n001\t"}` + "\n",
		},
		"from-windows.txt": {"\xff\xfea\x00c\x00m\x00e\x00.\x00c\x00o\x00m\x00\r\x00\n\x00", "domain0001.example\n"},
		"large.log":        {"on wk-a\n" + filler + "nodeName: wk-a\ntoken=fake1", "on host001-n001\n" + filler + "nodeName: host001-n001\ntoken=REDACTED"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := copyOf(t, name, c.in); got != c.want {
				t.Errorf("got %q", strings.ReplaceAll(got, filler, "..."))
			}
		})
	}
}

func TestAnInterruptedRunLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Run(ctx, Options{Input: "stdin", Stream: strings.NewReader("text\n"), Dest: filepath.Join(dir, "out.tar.gz"), Map: filepath.Join(dir, "map")})
	if left, _ := os.ReadDir(dir); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("got %v, and left %v", err, left)
	}
}
