package hostshell

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
)

// local runs scripts with this machine's bash, and passes the output through wrap.
type local struct {
	wrap func(context.Context, []byte) io.Reader
}

func (l local) Start(ctx context.Context, script string) (io.ReadCloser, error) {
	cmd := exec.Command("bash", "-s")
	cmd.Stdin = strings.NewReader("echo a chatty login script\n" + script)
	out, err := cmd.Output()
	return io.NopCloser(l.wrap(ctx, out)), err
}

func needBash(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
}

func TestOutputsAndStatusesStayApart(t *testing.T) {
	needBash(t)
	dir := t.TempDir()
	name := filepath.Join(dir, "-a b'\"$(exit 9)`x`;\n*")
	content := bytes.Repeat([]byte("\x00\xff\nno final newline"), 100)
	if err := os.WriteFile(name, content, 0o600); err != nil {
		t.Fatal(err)
	}
	var file, missing, unknown, failed, stdin, last Output
	Run(t.Context(), local{func(_ context.Context, out []byte) io.Reader { return iotest.OneByteReader(bytes.NewReader(out)) }}, time.Minute, []Command{
		file.Capture(Cat(name)...),
		missing.Capture(Cat(filepath.Join(dir, "none"))...),
		unknown.Capture(Merged("no-such-program")...),
		failed.Capture("sh", "-c", "echo out; echo one >&2; echo two >&2; exit 3"),
		stdin.Capture("cat"),
		{Argv: []string{"echo", "unread"}, Handle: func(io.Reader) {}},
		last.Capture("echo", "last"),
	})
	if file.Err != nil || !bytes.Equal(file.Data, content) {
		t.Errorf("file: %d bytes, %v", len(file.Data), file.Err)
	}
	if !NotFound(missing.Err) || !NotFound(unknown.Err) || len(unknown.Data) > 0 {
		t.Errorf("want not found: %v, %+v", missing.Err, unknown)
	}
	if exit, _ := errors.AsType[*ExitError](failed.Err); string(failed.Data) != "out\n" || exit == nil || *exit != (ExitError{3, "one two"}) {
		t.Errorf("failed: %q, %v", failed.Data, failed.Err)
	}
	if len(stdin.Data) > 0 || string(last.Data) != "last\n" || last.Err != nil {
		t.Errorf("a command read the script, or the stream lost step: %q, %+v", stdin.Data, last)
	}
}

func TestStreamThatEndsEarlyFailsTheRest(t *testing.T) {
	needBash(t)
	var cut, after Output
	Run(t.Context(), local{func(_ context.Context, out []byte) io.Reader {
		before, _, _ := bytes.Cut(out, []byte("lost"))
		return bytes.NewReader(before)
	}}, time.Minute, []Command{cut.Capture("echo", "kept lost"), after.Capture("true")})
	if string(cut.Data) != "kept " || cut.Err == nil || after.Err == nil {
		t.Errorf("got %+v, %+v", cut, after)
	}
}

type blocked struct{ ctx context.Context }

func (b blocked) Read([]byte) (int, error) {
	<-b.ctx.Done()
	return 0, b.ctx.Err()
}

func TestSilentCommandHoldsUpNoOther(t *testing.T) {
	needBash(t)
	// In a bubble, the time that bash takes on a busy machine does not count.
	synctest.Test(t, func(t *testing.T) {
		var silent, after Output
		Run(t.Context(), local{func(ctx context.Context, out []byte) io.Reader {
			if before, _, hangs := bytes.Cut(out, []byte("hang")); hangs {
				return io.MultiReader(bytes.NewReader(before), blocked{ctx})
			}
			return bytes.NewReader(out)
		}}, time.Minute, []Command{silent.Capture("echo", "hang"), after.Capture("echo", "after")})
		if silent.Err == nil || !strings.Contains(silent.Err.Error(), "timed out") || string(after.Data) != "after\n" {
			t.Errorf("got %+v, %+v", silent, after)
		}
	})
}

func TestCommandsTogetherRunAtOnceAndStayApart(t *testing.T) {
	needBash(t)
	// The first ends only once the last has run.
	flag := filepath.Join(t.TempDir(), "flag")
	var first, absent, last Output
	Together(t.Context(), local{func(_ context.Context, out []byte) io.Reader { return bytes.NewReader(out) }}, time.Minute, []Command{
		first.Capture("sh", "-c", `for i in $(seq 600); do [ -e "$1" ] && exec echo saw it; sleep 0.05; done`, "sh", flag),
		absent.Capture("probe", "1", "no-such-program", "true"),
		last.Capture("sh", "-c", `touch "$1"; echo last; exit 3`, "sh", flag),
	})
	if string(first.Data) != "saw it\n" || first.Err != nil || !NotFound(absent.Err) || string(last.Data) != "last\n" || last.Err == nil {
		t.Errorf("got %+v, %+v, %+v", first, absent, last)
	}
}

func TestUnitsAreSilentOnlyIfASearchAgrees(t *testing.T) {
	needBash(t)
	for name, tc := range map[string]struct{ search, want string }{
		"agrees":          {"true", "crio let"},
		"finds an entry":  {"echo an entry", ""},
		"cannot be asked": {"false", ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			script := `#!/bin/sh
case $* in
*=_SYSTEMD_UNIT) echo kubelet.service ;;
*=UNIT) echo pivot.service ;;
*"1 --unit=crio --unit=let") ` + tc.search + ` ;;
*) exit 2 ;;
esac`
			if err := os.WriteFile(filepath.Join(dir, "journalctl"), []byte(script), 0o700); err != nil {
				t.Fatal(err)
			}
			t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
			var out Output
			Run(t.Context(), local{func(_ context.Context, out []byte) io.Reader { return bytes.NewReader(out) }}, time.Minute,
				[]Command{out.Capture("silent_units", "kubelet", "crio", "pivot", "let")})
			if got := strings.TrimSpace(string(out.Data)); got != tc.want {
				t.Errorf("got %q, %v", got, out.Err)
			}
		})
	}
}
