package capture

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

const (
	longestPrompt = 2000
	programs      = `(?:\S*/)?(?:oc|kubectl|k|omc|journalctl|crictl|podman|docker|ss|netstat|systemctl|ssh|openshift-install)`
)

var (
	// shellPrompt is one that only a shell prints, whatever was typed at it.
	shellPrompt = sift.Lazy(`^(?:\([^)]*\) ?)*(?:\[[\w.-]+@([\w.-]+)[^\]]*\] ?(?:\([^)]*\) ?)?[$#%]\s*|[a-zA-Z][\w.-]*@([\w.-]+)(?::[^$#%]*| [^$#%]* )?[$#%](?:\s+|$)|` +
		`(?:ba|z)?sh-[\d.]+[$#]\s*|PS [^>]*>\s*|[A-Z]:\\[^>]*>\s*|[$❯](?:\s+|$))(.*)$`)
	// anyPrompt is what people leave of theirs. It counts only before a program that we know.
	anyPrompt  = sift.Lazy("^(?:➜ +\\S+(?: git:\\S+)?(?: ✗)?|\\S*[$#%>+❯λ»]|\\S+ [$#%>❯])? *`?((?:sudo +)?" + programs + " +[^`]*)`?:?$")
	clientVerb = sift.Lazy(`^(?:-\S+|get|describe|logs|events|adm|project|debug|exec|rsh|apply|create|delete|edit|patch|scale|rollout|version|whoami|status|top|config|cluster-info)$`)
	fence      = sift.Lazy("^(?:(?:```|~~~)[`~]* ?[\\w-]*|\\{(?:code|noformat)(?::[^}]*)?\\}|</?(?:pre|code|details)>(?:</?(?:pre|code)>)?)$")
)

// prompt is a line at which a command was typed.
type prompt struct{ host, typed string }

// promptIn takes a line without its indentation and escapes.
func promptIn(line []byte) (prompt, bool) {
	// Most lines are a log's, and must cost little.
	head := line[:min(len(line), 120)]
	first, _, _ := bytes.Cut(head, []byte(" "))
	if len(line) > longestPrompt || len(first) == 0 || '0' <= first[0] && first[0] <= '9' ||
		!bytes.ContainsAny(head, "$#%>+`❯➜λ»") && !sift.ContainsAny(string(first), "oc", "ctl", "sudo", "omc") {
		return prompt{}, false
	}
	if m := shellPrompt().FindSubmatch(line); m != nil {
		return prompt{cmp.Or(string(m[1]), string(m[2])), string(m[3])}, true
	}
	m := anyPrompt().FindSubmatch(line)
	if m == nil {
		return prompt{}, false
	}
	typed := strings.TrimSuffix(string(m[1]), ":")
	// A sentence may start with a program's name too.
	words := strings.Fields(strings.TrimPrefix(typed, "sudo "))
	if len(words) < 2 || isClient(words[0]) && !clientVerb().MatchString(words[1]) {
		return prompt{}, false
	}
	bare := bytes.HasPrefix(line, m[1]) || line[0] == '#'
	return prompt{typed: typed}, !bare || isClient(words[0]) || words[1][0] == '-' || len(words) <= 4
}

// IsFence reports whether a line opens or closes a block of code, in Markdown or a ticket's markup.
func IsFence(line []byte) bool {
	line = bytes.TrimSpace(line)
	return len(line) >= 3 && len(line) < 80 && strings.IndexByte("`~{<", line[0]) >= 0 && fence().Match(line)
}
