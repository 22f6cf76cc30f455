package hook

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"github.com/bundlelint/bundlelint/internal/testcase"
)

// TestMain also plays a hook, and an installer that names each signal and ends at SIGUSR2.
func TestMain(m *testing.M) {
	switch os.Getenv("HOOK_TEST_ROLE") {
	case "hook":
		cmd := exec.Command(os.Args[0])
		cmd.Env, cmd.Stdout = append(os.Environ(), "HOOK_TEST_ROLE=installer"), os.Stdout
		end, _ := NewRelay().Run(cmd)
		fmt.Printf("%+v\n", end)
	case "installer":
		signals := make(chan os.Signal, 8)
		signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGUSR2)
		fmt.Println("ready")
		for s := <-signals; s != syscall.SIGUSR2; s = <-signals {
			fmt.Println(s)
		}
		os.Exit(5)
	default:
		os.Exit(m.Run())
	}
}

// startHook returns once the installer listens. The hook leads a session, with tty as its terminal if that is not nil.
func startHook(t *testing.T, tty *os.File) (pid int, out *bufio.Reader) {
	t.Helper()
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "HOOK_TEST_ROLE=hook")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: tty != nil}
	if tty != nil {
		cmd.Stdin = tty
	}
	pipe, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL), cmd.Wait() })
	out = bufio.NewReader(pipe)
	if line, _ := out.ReadString('\n'); line != "ready\n" {
		t.Fatalf("the installer said %q", line)
	}
	return cmd.Process.Pid, out
}

func wantOnce(t *testing.T, pid int, out *bufio.Reader, name string) {
	t.Helper()
	first, _ := out.ReadString('\n')
	if err := syscall.Kill(pid, syscall.SIGUSR2); err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(out)
	if got, want := first+string(rest), name+"\n{Status:5 Interrupted:true}\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachSignalArrivesOnce(t *testing.T) {
	t.Run("sent to the hook", func(t *testing.T) {
		pid, out := startHook(t, nil)
		_ = syscall.Kill(pid, syscall.SIGTERM)
		wantOnce(t, pid, out, "terminated")
	})
	t.Run("sent to its group", func(t *testing.T) {
		pid, out := startHook(t, nil)
		_ = syscall.Kill(-pid, syscall.SIGINT)
		wantOnce(t, pid, out, "interrupt")
	})
	t.Run("typed", func(t *testing.T) {
		keyboard, tty, err := pty.Open()
		if err != nil {
			t.Skip("no terminal can be made:", err)
		}
		defer keyboard.Close()
		defer tty.Close()
		pid, out := startHook(t, tty)
		_, _ = keyboard.WriteString("\x03")
		wantOnce(t, pid, out, "interrupt")
	})
}

func TestInstallerDoesNotOutliveAKilledHook(t *testing.T) {
	pid, out := startHook(t, nil)
	_ = syscall.Kill(-pid, syscall.SIGKILL)
	// The pipe ends only when the installer has let go of it too.
	if rest, err := io.ReadAll(out); err != nil || len(rest) > 0 {
		t.Errorf("got %q, %v", rest, err)
	}
}

func TestStatusIsAsInAShell(t *testing.T) {
	relay := NewRelay()
	defer relay.Close()
	type process struct {
		Argv []string
		End
	}
	testcase.Run(t, "statuses.yaml", func(t *testing.T, c process) {
		if got, err := relay.Run(exec.Command(c.Argv[0], c.Argv[1:]...)); got != c.End || (err != nil) != (c.Argv[0] != "sh") {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}
