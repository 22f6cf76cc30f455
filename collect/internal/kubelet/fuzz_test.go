package kubelet

import (
	"bufio"
	"strings"
	"testing"
	"time"
)

// FuzzJournal demands that only a start without entries is ever dropped from a kubelet's answer.
func FuzzJournal(f *testing.F) {
	f.Add("Specifying boot ID has no effect\n-- Logs begin --\nMay 01 10:00:00.000001 n kubelet[1]: a\n more\nMay 01 10:0")
	f.Fuzz(func(t *testing.T, answer string) {
		in := bufio.NewReader(strings.NewReader(answer))
		if journalError(in) != nil {
			return
		}
		var kept strings.Builder
		out := &resumer{w: &kept}
		out.resume(time.Time{})
		rest, err := out.copy(in)
		if err != nil || out.line(rest) != nil || !strings.HasSuffix(answer, kept.String()) {
			t.Errorf("kept %q: %v", kept.String(), err)
		}
		out.resume(time.Time{})
	})
}
