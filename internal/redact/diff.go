package redact

import (
	"bytes"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// A Diff follows the diffs that the machine config daemon logs, of a file or of two MachineConfigs. They cut
// secrets from their names and may be of any file, so all their content goes. The zero value is outside a diff.
type Diff struct {
	patience int    // how many other lines may still come between those of the diff; 0 outside one
	tag      string // the host and program that write it, in a journal
	// verbatim is the form of OpenShift 4.6 and older: the file's own lines, until the daemon's next message.
	verbatim bool
	inBlock  bool // between go-cmp's triple quotes
}

const diffPatience = 50

var (
	diffOpens  = sift.Lazy(`Raw diff:|mismatch for file \S+ \(-want \+got\):|(mismatch for file /\S+:(?: |$))`)
	logStamp   = sift.Lazy(`^(?:(?:[A-Z][a-z]{2} +\d+ [\d:.]+|\d{4}-\d\d-\d\d[T ][\d:.]+\S*)(?: std(?:out|err) [FP])? ?)*`)
	logTag     = sift.Lazy(`^(?:[a-z0-9]\S* [^\s:]+:(?: |$)|MESSAGE=)`)
	klogHeader = sift.Lazy(`^[IWEF]\d{4} \d\d:\d\d:\d\d`)
	// go-cmp writes a no-break space at random, so that nobody parses its output.
	diffMargin  = sift.Lazy(`^(?:[-+]?(?:[\s\x{a0}]|#011)+|[-+])`)
	diffSyntax  = sift.Lazy(`^(?:\w+: +)?(?:[\w.*&\[\]]*[({]+|[)}]+(?:, "(?:\\n)?"\))?,?|\.\.\. // \d+ [\w ,]+|(?:nil|true|false|\{\}|""),)$`)
	diffQuoted  = sift.Lazy("^((?:\\w+: +)?[\\w.&\\[\\]{(]*[\"`]).*([\"`][)}]*,?)$")
	escapedLine = sift.Lazy(`\\+n`)
)

// Line returns the next line of a log, without any content of a diff. It is for those who quote single lines, and cheap.
func (d *Diff) Line(line []byte) []byte {
	mayOpen := len(line) > 0 && oneOf(line[len(line)-1], ":{(") && (bytes.Contains(line, []byte("+got):")) || bytes.Contains(line, []byte("Raw diff:"))) ||
		bytes.Contains(line[:min(len(line), 192)], []byte("] content mismatch"))
	if !mayOpen && d.patience == 0 {
		return line
	}
	return []byte(d.open(d.follow(string(line))))
}

// open starts a diff if the line announces one, and removes what the line itself has of it.
func (d *Diff) open(line string) string {
	m := diffOpens().FindStringSubmatchIndex(line)
	if m == nil {
		return line
	}
	head, rest := line[len(logStamp().FindString(line[:m[0]])):m[0]], line[m[1]:]
	opened := Diff{patience: diffPatience, tag: logTag().FindString(head), verbatim: m[2] >= 0}
	isOwnMessage := klogHeader().MatchString(head[len(opened.tag):])
	if lineBreak := escapedLine().FindString(rest); lineBreak != "" && (!opened.verbatim || strings.Contains(rest, `\nA: `)) {
		// All of it is quoted within this line.
		return line[:m[1]] + marker + rest[quote{'"', len(lineBreak) - 2}.closing(rest, 0):]
	}
	if opened.verbatim && !isOwnMessage {
		return line
	}
	*d = opened
	if content := strings.Trim(rest, " \u00a0"); content == "" || !d.verbatim && (diffSyntax().MatchString(content) || strings.HasPrefix(content, marker)) {
		return line
	}
	return line[:m[1]] + marker
}

func (d *Diff) follow(line string) string {
	if d.patience == 0 {
		return line
	}
	body, isSameWriter := strings.CutPrefix(line[len(logStamp().FindString(line)):], d.tag)
	margin := diffMargin().FindString(body)
	content := body[len(margin):]
	switch {
	case isSameWriter && klogHeader().MatchString(body):
		*d = Diff{}
		return line
	case !isSameWriter, strings.HasPrefix(body, "-- "), !d.verbatim && margin == "" && !hasAnyPrefix(body, `"`, "`", "0x"):
		d.patience--
		return line
	case content == "":
		return line
	}
	d.patience = diffPatience
	return line[:len(line)-len(content)] + d.blank(content, strings.Contains(margin, "\t"))
}

func (d *Diff) blank(content string, isNested bool) string {
	switch {
	case d.verbatim && hasAnyPrefix(content, "A: ", "B: "):
		return content[:len("A: ")] + marker
	case d.verbatim:
		return marker
	case content == `"""` || content == `""",`:
		d.inBlock = !d.inBlock
		return content
	case d.inBlock && !strings.HasPrefix(content, "... // "):
		return marker
	case diffSyntax().MatchString(content):
		if !isNested && oneOf(content[0], ")}") && !strings.HasSuffix(content, ",") {
			*d = Diff{}
		}
		return content
	}
	if m := diffQuoted().FindStringSubmatch(content); m != nil {
		return m[1] + marker + m[2]
	}
	return marker
}
