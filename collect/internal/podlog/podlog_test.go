package podlog

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/bundlelint/bundlelint/internal/testcase"
)

func TestToAPIFormat(t *testing.T) {
	long := strings.NewReplacer("LONG", strings.Repeat("x", 3*bufferSize))
	type conversion struct {
		In, Want, Error string
		Since           time.Time
	}
	testcase.Run(t, "conversions.yaml", func(t *testing.T, tc conversion) {
		var got strings.Builder
		err := ToAPIFormat(&got, strings.NewReader(long.Replace(tc.In)), tc.Since)
		if got.String() != long.Replace(tc.Want) || (err == nil) != (tc.Error == "") || !strings.Contains(fmt.Sprint(err), tc.Error) {
			t.Errorf("got %.100q, %v", got.String(), err)
		}
	})
}

func TestBrokenStreamKeepsWhatCame(t *testing.T) {
	var got strings.Builder
	err := ToAPIFormat(&got, io.MultiReader(strings.NewReader("2024-05-01T10:00:00.1Z stdout F a\n"), iotest.ErrReader(io.ErrUnexpectedEOF)), time.Time{})
	if err == nil || !strings.HasSuffix(got.String(), " a\n") {
		t.Errorf("got %q, %v", got.String(), err)
	}
}

func TestToWholeLinesUnpacksAndJoinsEachStream(t *testing.T) {
	const stamp = "2024-05-01T10:00:00.123456789Z "
	var packed bytes.Buffer
	z := gzip.NewWriter(&packed)
	_, _ = io.WriteString(z, stamp+"stdout P a\n"+stamp+"stderr F x\n"+stamp+"stdout F b\n"+stamp+"stdout P end\n")
	_ = z.Close()
	var got strings.Builder
	err := ToWholeLines(&got, &packed, time.Time{})
	if want := stamp + "stderr F x\n" + stamp + "stdout F ab\n" + stamp + "stdout F end\n"; err != nil || got.String() != want {
		t.Errorf("got %q, %v", got.String(), err)
	}
}

func TestFiles(t *testing.T) {
	runs, rotated := Files([]string{"9.log", "10.log", "10.log.20240501-100000", "9.log.20240501-090000.gz", "9.log.20240501-090000.tmp", "../1.log"})
	if !slices.Equal(runs, []string{"10.log", "9.log"}) || !slices.Equal(rotated, []string{"10.log.20240501-100000", "9.log.20240501-090000.gz"}) {
		t.Errorf("got %v, %v", runs, rotated)
	}
}

func BenchmarkToAPIFormat(b *testing.B) {
	log := []byte(strings.Repeat("2024-05-01T10:00:00.12345678Z stdout F I0101 00:00:00.000001 1 sync.go:1] synced object 7919 of the queue\n", 20000))
	b.SetBytes(int64(len(log)))
	for b.Loop() {
		_ = ToAPIFormat(io.Discard, bytes.NewReader(log), time.Time{})
	}
}
