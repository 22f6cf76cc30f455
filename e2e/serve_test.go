//go:build e2e

package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// notCollected is the one kind that the collector leaves out although the lab has objects of it.
const notCollected = "componentstatuses"

func TestServeReadsOtherToolsBundles(t *testing.T) {
	if _, err := os.Stat("../../shared/corpus"); err != nil {
		t.Skip("needs the corpus")
	}
	runScripts(t, "serve")
}

// The lab does not stand still, so it is asked before and after the collection. What it says both times, the bundle must say too.
func TestServedBundleAnswersAsTheCluster(t *testing.T) {
	serveFixtures(t)
	commands := comparedCommands(t)
	var b *bundle
	var kubeconfig string
	var differences []string
	for range 3 { // an event that comes in between shifts all lines after it
		before := answers(t, labFile("kubeconfig"), commands)
		b = gather(t, 0, "--all-namespaces", "--ssh=never")
		after := answers(t, labFile("kubeconfig"), commands)
		kubeconfig, differences = serve(t, b.path), nil
		for i, served := range answers(t, kubeconfig, commands) {
			if difference := firstDifference(commands[i], before[i], after[i], served); difference != "" {
				differences = append(differences, fmt.Sprintf("%.80s: %s", commands[i], difference))
			}
		}
		if len(differences) == 0 {
			break
		}
		t.Log(strings.Join(differences, "\n"))
	}
	if len(differences) > 0 {
		t.Errorf("%d of %d commands differ", len(differences), len(commands))
	}
	wantText(t, notCollected, execute(t, "kubectl", "--kubeconfig", kubeconfig, "get", notCollected).stderr, "does not hold", "NotCollected")
	journal := must(t, "", "oc", "--kubeconfig", kubeconfig, "adm", "node-logs", "master-0", "-u", "kubelet")
	for line := range strings.Lines(string(b.files[masterJournal])) {
		if !strings.HasPrefix(line, "-- ") && !strings.Contains(journal, line) {
			t.Fatalf("oc adm node-logs lacks %q", line)
		}
	}
}

func serveFixtures(t *testing.T) {
	quietPods(t)
	namespace(t, "serve")
	apply(t, readFile(t, "testdata/serve/definition.yaml"))
	kubectl(t, "wait", "--for=condition=Established", "crd/gauges.serve.example.com")
	kubectl(t, "api-resources") // renews the clients' cache
	apply(t, readFile(t, "testdata/serve/objects.yaml"))
	eventually(t, "the pods are in their last states", func() bool {
		pods := kubectl(t, "-n", "serve", "get", "pods,deployments,jobs,pvc")
		settled := regexp.MustCompile(`(?s)failed +0/1 +Error.*Init:0/1.*restarted +2/2 +Running +1 .*apps/web +1/1.*Complete .*Bound`)
		return settled.MatchString(pods) && strings.Contains(execute(t, "kubectl", "-n", "serve", "logs", "restarted").stdout, "last")
	})
}

// comparedCommands has each form of get and describe for all kinds at once, since a client takes long to start.
func comparedCommands(t *testing.T) (commands []string) {
	kinds := slices.DeleteFunc(strings.Fields(kubectl(t, "api-resources", "--verbs=list", "-o", "name")), func(kind string) bool {
		return kind == notCollected
	})
	// describe stops at a kind of which the bundle has no list, as for one that the namespace has none of.
	present := strings.Fields(execute(t, "kubectl", "-n", "serve", "get", strings.Join(kinds, ","), "-o", "name").stdout)
	for i, name := range present {
		present[i], _, _ = strings.Cut(name, "/")
	}
	present = slices.Compact(present)
	all := strings.Join(present, ",")
	if len(present) < 45 {
		t.Fatalf("the lab has only %s", all)
	}
	for _, client := range []string{"oc", "kubectl"} {
		for _, form := range []string{"get %", "get % -o wide", "get % -o yaml", "describe %"} {
			commands = append(commands, client+" -n serve "+strings.Replace(form, "%", all, 1))
		}
	}
	later := strings.Fields(kubectl(t, "-n", "serve", "logs", "restarted", "--timestamps", "--tail=2"))[0]
	for line := range strings.Lines(strings.ReplaceAll(readFile(t, "testdata/serve/commands.txt"), "LATER", later)) {
		if !strings.HasPrefix(line, "#") {
			commands = append(commands, strings.TrimSpace(line))
		}
	}
	return commands
}

// answers returns what each command prints, with its errors but not its warnings.
func answers(t *testing.T, kubeconfig string, commands []string) (printed []string) {
	for _, command := range commands {
		args := strings.Fields(command)
		o := execute(t, args[0], append(args[1:], "--kubeconfig", kubeconfig)...)
		printed = append(printed, o.stdout+strings.Join(errorLine.FindAllString(o.stderr, -1), ""))
	}
	return printed
}

var (
	errorLine = regexp.MustCompile(`(?m)^[Ee]rror.*\n`)
	age       = regexp.MustCompile(`\b(\d+[smhdy]){1,2}\b`)
	// lastApplied may be emptied by redaction, which changes the lines that it takes.
	lastApplied = regexp.MustCompile(`last-applied-configuration(: ""|: \|\n.*|=\{.*\n|=)`)
	redacted    = regexp.MustCompile(`REDACTED|^password: `)
)

func firstDifference(command, before, after, served string) string {
	lines := func(text string) []string {
		all := strings.Split(text, "\n")
		if strings.Contains(command, " logs ") {
			return all
		}
		all = strings.Split(age.ReplaceAllString(lastApplied.ReplaceAllString(text, ""), "AGE"), "\n")
		for i, line := range all {
			all[i] = strings.Join(strings.Fields(line), " ") // an age can widen its column
		}
		return all
	}
	want, again, got := lines(before), lines(after), lines(served)
	for i := range min(len(want), len(again), len(got)) {
		if want[i] == again[i] && got[i] != want[i] && !redacted.MatchString(got[i]) {
			return fmt.Sprintf("line %d, after %.200q:\n  live: %.300q\nserved: %.300q", i+1, want[max(i-1, 0)], want[i], got[i])
		}
	}
	if len(got) != len(want) || len(again) != len(want) {
		return fmt.Sprintf("the cluster gives %d lines and then %d, the bundle %d", len(want), len(again), len(got))
	}
	return ""
}

// serve returns the kubeconfig of a server that lasts until the test ends, and must then leave nothing behind.
func serve(t *testing.T, bundle string) string {
	dir := t.TempDir()
	kubeconfig := filepath.Join(dir, "kubeconfig")
	server := exec.Command(program("bundlelint"), "serve", bundle, "--kubeconfig", kubeconfig)
	server.Env, server.Stderr = append(os.Environ(), "TMPDIR="+dir), os.Stderr
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt) // Wait tells if it had ended
		err := server.Wait()
		if left, _ := os.ReadDir(dir); err != nil || len(left) > 0 {
			t.Errorf("serve ended with %v and left %v", err, left)
		}
	})
	if _, err := bufio.NewReader(out).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	return kubeconfig
}
