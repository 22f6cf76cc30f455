package redact

import (
	"path"
	"slices"
	"strings"
)

// command is a rule of rules.yaml, which explains each field.
type command struct {
	Programs, Flags, Logins []string
	Needs                   *pattern
	Operands                []int
	Settings                bool
}

var commandsOf = func() map[string][]command {
	byProgram := map[string][]command{}
	for _, c := range rules.Commands {
		for _, program := range c.Programs {
			byProgram[program] = append(byProgram[program], c)
		}
	}
	return byProgram
}()

const (
	maxArguments   = 48
	maxCommandLine = 2048
)

// secretArgument says that an argument is secret from an offset on.
type secretArgument struct{ index, from int }

func secretArguments(program string, args []string) []secretArgument {
	for _, c := range commandsOf[program] {
		if c.Needs == nil || c.Needs.get().MatchString(strings.Join(args, " ")) {
			return slices.DeleteFunc(c.secrets(args), func(a secretArgument) bool { return isExample(args[a.index][a.from:]) })
		}
	}
	return nil
}

// isExample also knows the capitals of a usage text, as in a remedy.
func isExample(value string) bool {
	return isHarmless(value) || isProseWord(value) || envChars.all(value) && !strings.ContainsAny(value, digits)
}

func (c command) secrets(args []string) (found []secretArgument) {
	flags, operand := slices.Clone(c.Flags), 0
	for i, arg := range args {
		for n, flag := range flags {
			if value, ok := valueOfFlag(flag, args, i); ok {
				// Only once: a second -p belongs to the command that sshpass runs.
				found, flags = append(found, value), slices.Delete(flags, n, n+1)
				break
			}
		}
		for _, flag := range c.Logins {
			if value, ok := valueOfFlag(flag, args, i); ok {
				if user := strings.IndexAny(args[value.index][value.from:], ":%="); user >= 0 {
					found = append(found, secretArgument{value.index, value.from + user + 1})
				}
			}
		}
		if c.Settings && i > 0 && nameChars.all(strings.TrimPrefix(args[i-1], "+")) && classify(args[i-1]) == secret {
			found = append(found, secretArgument{index: i})
		}
		isCost := i > 0 && args[i-1] == "-C" // of htpasswd
		if !strings.HasPrefix(arg, "-") && !isCost {
			if operand++; slices.Contains(c.Operands, operand) {
				found = append(found, secretArgument{index: i})
			}
		}
	}
	return found
}

// valueOfFlag returns where the value is, if args[i] is the flag: -p X, -pX, --name X or --name=X.
func valueOfFlag(flag string, args []string, i int) (secretArgument, bool) {
	rest, ok := strings.CutPrefix(args[i], flag)
	switch {
	case !ok:
		return secretArgument{}, false
	case rest == "" || rest == "=":
		return secretArgument{index: i + 1}, i+1 < len(args) && !strings.HasPrefix(args[i+1], "-")
	case rest[0] == '=':
		return secretArgument{i, len(flag) + 1}, true
	}
	return secretArgument{i, len(flag)}, len(flag) == 2 || flag == "<<<"
}

// commandLine removes the secret arguments of the program whose name is at i.
func (sc *scanner) commandLine(i int, program string) {
	end := i + len(program)
	if q, after := quoteAt(sc.s, end); q.mark != 0 && oneOf(byteAt(sc.s, after), ", ") { // an item of a list
		end = after
	} else if end < len(sc.s) && !blankChars[sc.s[end]] {
		return
	}
	if !startsWord(sc.s, i) && !strings.Contains(program, " ") {
		return
	}
	args, starts, stop := splitArguments(ahead(sc.s, end, maxCommandLine))
	sc.unfinished = sc.unfinished || end == len(sc.s) || end+stop == len(sc.s) && len(sc.s) > minFolded
	for _, a := range secretArguments(program, args) {
		sc.removeLater(end+starts[a.index]+a.from, end+starts[a.index]+len(args[a.index]))
	}
}

// splitArguments reads up to the end of a command, in a shell's or a list's notation and however often it has been quoted.
func splitArguments(s string) (args []string, starts []int, stop int) {
	for i := 0; ; {
		if byteAt(s, i) == ',' {
			i++
		}
		if i = blankChars.end(s, i); i == len(s) || len(args) == maxArguments {
			return args, starts, i
		}
		if q, start := quoteAt(s, i); q.mark != 0 {
			end := q.closing(s, start)
			closer, after := quoteAt(s, end)
			if closer != q {
				return args, starts, i
			}
			args, starts, i = append(args, s[start:end]), append(starts, start), after
			continue
		}
		end := i
		for end < len(s) && (wordChars[s[end]] || s[i] != '-' && s[i] != '<' && isInsideWord(s, end) && end > i) {
			end++
		}
		word := strings.TrimRight(s[i:end], ";]")
		if word == "" || oneOf(word[0], "|&>") {
			return args, starts, i
		}
		args, starts = append(args, word), append(starts, i)
		if q, _ := quoteAt(s, end); len(word) < end-i || end < len(s) && !blankChars[s[end]] && (q.mark == 0 || !oneOf(word[0], "-<")) {
			return args, starts, end
		}
		i = end
	}
}

// loggedCommand removes the random words from what sudo has run, since the program may be one that no rule knows.
func (sc *scanner) loggedCommand(i int, _ string) {
	for _, token := range tokensIn(ahead(sc.s, i, maxCommandLine)) {
		sc.removeLater(i+token.start, i+token.end)
	}
}

// pipedSecret removes what the echo at i sends to a program such as chpasswd.
func (sc *scanner) pipedSecret(i int, echo string) {
	i += len(echo)
	sent, receiver, isPiped := strings.Cut(ahead(sc.s, i, 512), "|")
	if !isPiped || !rules.ReadsSecret.get().MatchString(receiver) {
		return
	}
	args, starts, stop := splitArguments(sent)
	if stop < len(sent) {
		return
	}
	for n, arg := range args {
		from := 0
		if strings.Contains(ahead(receiver, 0, 32), "chpasswd") {
			from = strings.IndexByte(arg, ':') + 1
		}
		if !hasAnyPrefix(arg, "-", "%s") && !isExample(arg[from:]) {
			sc.removeLater(i+starts[n]+from, i+starts[n]+len(arg))
		}
	}
}

// commandLine removes the secret arguments from a command that is given as a list, or as two.
func (w *walker) commandLine(first, second []any) {
	if len(first)+len(second) < 2 {
		return
	}
	var words []string
	for _, item := range slices.Concat(first, second) {
		word, ok := item.(string)
		if !ok {
			return
		}
		words = append(words, word)
	}
	for i, word := range words {
		args := words[i+1 : min(len(words), i+1+maxArguments)]
		for _, a := range secretArguments(path.Base(word), args) {
			list, at := first, i+1+a.index
			if at >= len(first) {
				list, at = second, at-len(first)
			}
			list[at], w.changed = args[a.index][:a.from]+marker, true
		}
	}
}
