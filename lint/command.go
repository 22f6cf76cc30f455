package lint

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Command is a line for a POSIX shell. Make it with Shell when any part comes from a bundle.
type Command string

var (
	shellSafe = regexp.MustCompile(`^[A-Za-z0-9_@%+:,./][A-Za-z0-9_@%+=:,./-]*$`)
	// An argument must not end its line or start an option.
	shellUnsafe = regexp.MustCompile(`^-+|[\x00-\x1f\x7f]`)
)

// Shell fills each %s of format with one argument, quoted so that it stays one word of text.
// Do not put a %s inside quotes or in the command that ssh runs: both would be read twice.
func Shell(format string, args ...string) Command {
	quoted := make([]any, len(args))
	for i, arg := range args {
		if quoted[i] = arg; !shellSafe.MatchString(arg) {
			quoted[i] = "'" + strings.ReplaceAll(shellUnsafe.ReplaceAllString(arg, "?"), "'", `'\''`) + "'"
		}
	}
	return Command(fmt.Sprintf(format, quoted...))
}

// OnHost wraps a command to run on a host over SSH. For a host that is nil or
// has no usable name, the command has the placeholder HOST.
func OnHost(host *bundle.Host, command Command) Command {
	return Command(string(Shell("ssh %s ", "core@"+sshAddress(host))) + quoteWhole(string(command)))
}

func sshAddress(host *bundle.Host) string {
	switch {
	case host == nil:
		return "HOST"
	case len(host.Addresses) > 0 && host.Node == nil:
		return host.Addresses[0].String()
	case host.Name == string(bundle.Bootstrap):
		return "BOOTSTRAP"
	case host.Name == bundle.UnknownHost, host.Name == "localhost", !shellSafe.MatchString(host.Name):
		return "HOST"
	}
	return host.Name
}

// quoteWhole leaves plain words bare and prefers the quotes that need no escapes.
func quoteWhole(command string) string {
	switch {
	case shellSafe.MatchString(strings.ReplaceAll(command, " ", "")):
		return command
	case strings.Contains(command, "'") && !strings.ContainsAny(command, "\"$`\\!"):
		return `"` + command + `"`
	}
	return "'" + strings.ReplaceAll(command, "'", `'\''`) + "'"
}
