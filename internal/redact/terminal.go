package redact

import "strings"

// secretOutput follows, in the capture of a terminal, what a command prints that is known to print a bare secret.
type secretOutput struct {
	prompt string // as far as it is the same in every directory
	lines  int    // how many may still come
}

func (sc *scanner) printingCommand(i int, _ string) {
	const maxPrompt, maxLines = 256, 20
	if i > maxPrompt {
		return
	}
	if m := rules.PrintsSecret.get().FindStringSubmatch(ahead(sc.s, 0, maxCommandLine)); m != nil {
		prompt := strings.TrimLeft(m[1], " >")
		sc.output = secretOutput{prompt: prompt[:strings.IndexAny(prompt, " :")+1], lines: maxLines}
	}
}

func (o *secretOutput) follow(line string) string {
	if o.lines == 0 {
		return line
	}
	o.lines--
	secret := line
	switch at := strings.Index(line, o.prompt); {
	case strings.HasPrefix(line, "# ") && strings.Count(line, " ") == 1, hasAnyPrefix(line, "Error ", "error: ", "cat: "): // oc extract names each key
		return line
	case strings.TrimSpace(line) == "" || strings.HasPrefix(line, "```"):
		secret, *o = "", secretOutput{}
	case at >= 0 && o.prompt != "": // output without a line end runs into the next prompt
		secret, *o = line[:at], secretOutput{}
	}
	if strings.Trim(secret, " >") == "" {
		return line
	}
	return marker + line[len(secret):]
}
