package capture

import (
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bundlelint/bundlelint/internal/printed"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// Output is the sort of text that a command prints.
type Output int

// The outputs. With Other, the text itself must tell.
const (
	Other   Output = iota
	Printed        // tables or descriptions
	Objects        // YAML or JSON
	Journal
	ContainerLog
	InstallerLog
	Interfaces
	Routes
	// InPod comes from inside a container, and so says nothing of a host.
	InPod
)

// Command is what a command line says of its output. It is zero for text without one.
type Command struct {
	Output Output
	// Typed is the command line.
	Typed string
	// Client is the name of oc or kubectl, if it ran one of them.
	Client string
	// Host is where it ran, or whose logs it asked for.
	Host string
	printed.Request
	Unit                        string
	Pod, Container, ContainerID string
	Previous                    bool

	// switchesTo is the namespace that it makes the current one.
	switchesTo string
}

var shellWord = sift.Lazy(`(?:'[^']*'|"[^"]*"|\d?>&?|[^\s;&|'"<>])+|&&|\|\||[;|]`)

// parse reads a command line. The namespace is the current one, if that is known.
func parse(p prompt, namespace string) Command {
	// Word processors make a dash of a hyphen.
	typed := plainDashes.Replace(p.typed)
	var commands []Command
	for _, pipeline := range cutAt(shellWord().FindAllString(typed, -1), ";", "&&", "||") {
		stages := cutAt(pipeline, "|")
		if len(stages) == 0 {
			continue
		}
		c := Command{Host: p.host}
		c.read(stages[0], namespace)
		for _, stage := range stages[1:] {
			c.Filtered = c.Filtered || !slices.Contains([]string{"cat", "less", "more", "tee", "sort", "column"}, stage[0]) && (stage[0] != "tail" || c.Output == Printed)
		}
		commands, namespace = append(commands, c), cmp.Or(c.switchesTo, namespace)
	}
	c := joint(commands)
	if c.Typed = p.typed; len(commands) > 1 {
		c.switchesTo = namespace
	}
	return c
}

// joint keeps what the commands of one line have in common, since nothing shows where one's output ends.
func joint(commands []Command) Command {
	if known := sift.Where(commands, func(c Command) bool { return c.Output != Other }); len(known) > 0 {
		commands = known
	}
	if len(commands) == 0 {
		return Command{}
	}
	first := commands[0]
	if len(commands) == 1 {
		return first
	}
	common := Command{Host: first.Host, Request: printed.Request{Namespace: first.Namespace}}
	for _, c := range commands {
		if c.Namespace != first.Namespace {
			common.Namespace = ""
		}
		if c.Host != first.Host {
			common.Host = ""
		}
	}
	return common
}

func cutAt(words []string, separators ...string) (runs [][]string) {
	for len(words) > 0 {
		end := slices.IndexFunc(words, func(word string) bool { return slices.Contains(separators, word) })
		if end < 0 {
			end = len(words)
		}
		if end > 0 {
			runs = append(runs, words[:end])
		}
		words = words[min(end+1, len(words)):]
	}
	return runs
}

func isClient(program string) bool {
	return slices.Contains([]string{"oc", "kubectl", "k", "omc"}, strings.TrimSuffix(path.Base(program), ".exe"))
}

// read takes the words of one command, past those that only run another.
func (c *Command) read(words []string, namespace string) {
	if end := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, ">") || word[0] == '#' }); end >= 0 {
		words = words[:end]
	}
	for len(words) > 0 && (strings.Contains(words[0], "=") || slices.Contains([]string{"sudo", "time", "env", "chroot", "/host", "microk8s", "k3s"}, words[0])) {
		words = words[1:]
	}
	if len(words) == 0 {
		return
	}
	args := make([]string, len(words)-1)
	for i, word := range words[1:] {
		args[i] = unquoted.Replace(word)
	}
	switch program := path.Base(words[0]); {
	case isClient(program):
		c.readClient(args, namespace)
		c.Client = strings.TrimSuffix(program, ".exe")
	case program == "journalctl":
		c.readJournal(args)
	case program == "ssh":
		c.readSSH(args, namespace)
	case program == "openshift-install":
		c.Output = InstallerLog
	case program == "ip":
		c.readIP(args)
	case slices.Contains([]string{"crictl", "podman", "docker"}, program) && len(args) > 1 && args[0] == "logs":
		c.Output, c.ContainerID = ContainerLog, args[len(args)-1]
	}
}

// flagsOf returns a set that passes over the flags which it does not know. The switches are those that take no value.
func flagsOf(switches ...string) *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	for _, name := range switches {
		long, short, _ := strings.Cut(name, ",")
		flags.BoolP(long, short, false, "")
	}
	return flags
}

func (c *Command) readSSH(args []string, namespace string) {
	flags := flagsOf("tty,t", "no-tty,T", "quiet,q", "agent,A", "verbose,v", "no-input,n")
	flags.SetInterspersed(false)
	if flags.Parse(args) != nil || flags.NArg() == 0 {
		return
	}
	c.Host = literal(flags.Arg(0)[strings.IndexByte(flags.Arg(0), '@')+1:])
	remote := strings.Fields(strings.Join(flags.Args()[1:], " "))
	if len(remote) > 0 && remote[0] != "ssh" {
		c.read(remote, namespace)
	}
}

func (c *Command) readJournal(args []string) {
	flags := flagsOf("pager-end,e", "catalog,x", "follow,f", "reverse,r", "full,l", "all,a", "dmesg,k", "quiet,q")
	units, grep := flags.StringArrayP("unit", "u", nil, ""), flags.StringP("grep", "g", "", "")
	priority := flags.StringP("priority", "p", "", "")
	_ = flags.Parse(args) // what was read before a mistake still holds
	if c.Output, c.Filtered = Journal, *grep != "" || *priority != ""; len(*units) == 1 {
		c.Unit = literal((*units)[0])
	}
}

func abbreviates(typed, word string) bool { return strings.HasPrefix(word, typed) }

func (c *Command) readIP(args []string) {
	args = sift.Where(args, func(arg string) bool { return !slices.Contains([]string{"show", "s", "list", "-j", "-c", "-d"}, arg) })
	switch {
	case len(args) != 1 || args[0] == "": // a part of the list would show the rest as missing
	case abbreviates(args[0], "address"):
		c.Output = Interfaces
	case abbreviates(args[0], "route"):
		c.Output = Routes
	}
}

// literal returns "" for an argument that the shell has replaced, or that stands for several names.
func literal(arg string) string {
	if strings.ContainsAny(arg, "$`*{") {
		return ""
	}
	return arg
}

var (
	plainDashes = strings.NewReplacer(" –", " -", " —", " --")
	unquoted    = strings.NewReplacer(`"`, "", "'", "")
)
