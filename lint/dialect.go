package lint

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var (
	// shellWord matches a word with its quotes, so that quoted text never equals a command's word, or an operator.
	shellWord = sift.Lazy(`(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|>&|[^\s;&|'"\\])+|[;&|]+`)

	openShiftProgram = sift.Lazy(`^(?:(?:\./)?openshift-install|rpm-ostree|podman)$`)
	openShiftPlace   = sift.Lazy(`^(?:(?:KUBECONFIG=)?INSTALL_DIR|/opt/openshift|/etc/kubernetes/static-pod-resources)(?:/|$)`)
	openShiftVerb    = sift.Lazy(`^(?:debug|extract|image|inspect|login|must-gather|node-logs|project|release|rsh|upgrade|whoami)$`)
	openShiftKind    = sift.Lazy(`^(?:co|mcp?|scc|proxy|(?:clusteroperator|clusterversion|machineconfig|machineconfigpool|route)s?|` +
		`[a-z.]+\.(?:openshift\.io|operator|config))(?:/|$)`)
)

// dialect gives commands that were written for OpenShift in the terms of the cluster at hand.
type dialect struct {
	plain, agentBased bool
	// runtime is the unit that stands for crio, or "".
	runtime string
}

// anyRuntime is the placeholder for the runtime of a plain cluster that does not show which it has.
const anyRuntime = "RUNTIME"

func dialectOf(b *bundle.Bundle) dialect { return bundle.Derived(b, findDialect) }

func findDialect(b *bundle.Bundle) dialect {
	d := dialect{plain: b.Cluster.PlainKubernetes, agentBased: b.Cluster.AgentBased}
	switch runtime := b.Cluster.Runtime; {
	case NeedJournal("crio").Present(b): // a host that has CRI-O's journal has that unit, whatever its kubelet uses
	case runtime == "containerd", runtime == "docker":
		d.runtime = runtime
	case runtime == "" && d.plain:
		d.runtime = anyRuntime
	}
	return d
}

// steps leaves out a verification or confirmation that the cluster has no command for. A fix keeps its text.
func (d dialect) steps(steps []Step) []Step {
	if d == (dialect{}) {
		return steps
	}
	kept := []Step{}
	for i, step := range steps {
		command, whole := d.line(string(step.Command))
		if !whole && step.Risk != "" {
			command = "" // what is left may have lost its guard
		}
		onlyLooks := len(steps) > 2 && (i == 0 || i == len(steps)-1)
		if lost := !whole && command == ""; !lost || !onlyLooks {
			kept = append(kept, Step{step.Text, Command(command), step.Risk})
		}
	}
	return kept
}

// line translates each pipeline of a command line, and says whether all of them could be.
func (d dialect) line(line string) (translated string, whole bool) {
	whole, joint := true, ""
	for words := shellWord().FindAllString(line, -1); len(words) > 0; {
		end := slices.IndexFunc(append(words, ";"), func(word string) bool { return word == ";" || word == "&&" || word == "||" })
		pipeline, all := d.pipeline(slices.Clone(words[:end]))
		if whole = whole && all; len(pipeline) > 0 {
			translated += joint + strings.Join(pipeline, " ")
		}
		if end < len(words) && len(pipeline) > 0 {
			joint = map[string]string{";": "; ", "&&": " && ", "||": " || "}[words[end]]
		}
		words = words[min(end+1, len(words)):]
	}
	return translated, whole
}

// pipeline returns nil for one that exists only on OpenShift.
func (d dialect) pipeline(words []string) (translated []string, whole bool) {
	if len(words) > 2 && words[0] == "ssh" {
		return d.remote(words[1], strings.Join(words[2:], " "))
	}
	at := slices.IndexFunc(words, func(word string) bool { return word != "sudo" })
	switch {
	case at < 0:
	case d.runtime != "" && (words[at] == "journalctl" || words[at] == "systemctl"):
		if i := slices.Index(words, "crio"); i > 0 && words[i-1] != "-g" {
			words[i] = d.runtime
			if d.runtime == anyRuntime && words[i-1] == "-u" { // journalctl passes over a unit that does not exist
				words = slices.Replace(words, i, i+1, "containerd", "-u", "crio")
			}
		}
	case d.agentBased && words[at] == "openshift-install" && slices.Contains(words, "wait-for") && !slices.Contains(words, "agent"):
		words = slices.Insert(words, at+1, "agent")
	case !d.plain:
	case openShiftProgram().MatchString(words[at]), slices.ContainsFunc(words, openShiftPlace().MatchString):
		return nil, false
	case words[at] == "oc":
		words[at] = "kubectl"
		words = forKubectl(words, at+1)
	}
	return words, words != nil
}

// remote takes apart what OnHost made.
func (d dialect) remote(target, quoted string) (translated []string, whole bool) {
	if d.plain {
		target = strings.Replace(target, "core@", "", 1)
	}
	command := quoted
	if len(quoted) > 1 && strings.ContainsRune(`'"`, rune(quoted[0])) {
		command = strings.ReplaceAll(quoted[1:len(quoted)-1], `'\''`, "'")
	}
	if quoteWhole(command) != quoted {
		return []string{"ssh", target, quoted}, true
	}
	if command, whole = d.line(command); command == "" {
		return nil, false
	}
	return []string{"ssh", target, quoteWhole(command)}, whole
}

// forKubectl translates the arguments of oc, which start at the given word.
func forKubectl(words []string, verb int) []string {
	if i := slices.Index(words, "-n"); i >= 0 && strings.HasPrefix(strings.Join(words[i+1:], " "), "openshift-") {
		return nil
	}
	for verb < len(words) && strings.HasPrefix(words[verb], "-") {
		verb += 2 // a flag and its value
	}
	if verb < len(words) && words[verb] == "adm" {
		words = slices.Delete(words, verb, verb+1)
	}
	if verb < len(words) && openShiftVerb().MatchString(words[verb]) {
		return nil
	}
	takesKinds := verb+1 < len(words) && slices.Contains([]string{"get", "describe", "edit", "patch", "delete", "wait"}, words[verb])
	if !takesKinds || !shellSafe.MatchString(words[verb+1]) {
		return words
	}
	kinds := slices.DeleteFunc(strings.Split(words[verb+1], ","), openShiftKind().MatchString)
	if words[verb+1] = strings.Join(kinds, ","); len(kinds) == 0 {
		return nil
	}
	return words
}
