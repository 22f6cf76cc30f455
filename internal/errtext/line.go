// Package errtext reads the errors that programs print: which line is the error, where it
// continues, what it says the program lacks, and which of its words name the thing at fault.
package errtext

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// Level is how much a line says about a failure.
type Level int

// The levels.
const (
	// Noise is a shell trace, systemd's bookkeeping, usage text or part of an orderly shutdown.
	Noise Level = iota
	// Plain reports no failure.
	Plain
	// Mention has the words of a failure at the level of information or warning.
	Mention
	// Suspect has the words of a failure and no level.
	Suspect
	Error
	Fatal
)

// Line is a log line without its prefixes.
type Line struct {
	Level Level
	// Text is the message, followed by its error where the format keeps that in a field.
	Text string
}

// maxLine bounds the work on one line. The end is kept, since a nested error has its cause there.
const maxLine = 8 << 10

var (
	stampPrefix = sift.Lazy(`^(?:\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d| UTC)?\]?:?\s+|` +
		`[A-Z][a-z]{2} [A-Z][a-z]{2} +\d+ \d\d:\d\d:\d\d (?:[A-Z]+ )?\d{4}: |` +
		`[A-Z][a-z]{2} +\d+ \d\d:\d\d:\d\d(?:\.\d+)? \S+ [^\s:]+: )+`)
	klogPrefix  = sift.Lazy(`^([IWEF])\d{4} \d\d:\d\d:\d\d\.\d+ +\d+ \S+:\d+\] ?`)
	levelPrefix = sift.Lazy(`^(?:\[(?i:(debug|info|notice|warn|warning|error|alert|emerg|crit|fatal))\]:?(?: +\(\d+\) :| \d+#\d+:)?|` +
		`(DEBU|INFO|WARN|ERRO|FATA|PANI)\[[^\]]*\]|([DINWEC]) \||\S+\|\d+\|\S+\|(DBG|INFO|WARN|ERR|EMER)\||` +
		`(?:\d\.\d+e\+\d+\t|\[\d+\] )?(DEBUG|LOG|HINT|INFO|WARN|WARNING|ERROR|CRITICAL|FATAL|PANIC)(?::|\s)|` +
		`(debug|info|warn|error|fatal)\t|([Ww]arning|[Ee]rror|[Ff]atal):)\s*`)
	rubyCrash = sift.Finder(`^\S+\.rb:\d+:in .[^']*': (.* \([A-Z][\w:]+\))$`)
	field     = sift.Lazy(`(?:^|\s)"?([\w.-]+)"?=("(?:[^"\\]|\\.)*"|\S*)`)
)

// Parse reads a line of klog, logrus, zap, logfmt, JSON or plain text.
func Parse(raw string) Line {
	if len(raw) > maxLine {
		raw = strings.ToValidUTF8(raw[:maxLine/2]+" ... "+raw[len(raw)-maxLine/2:], "")
	}
	raw = raw[len(stampPrefix().FindString(raw)):]
	level, text := split(strings.TrimSpace(raw))
	text = strings.TrimSpace(text)
	return Line{Level: judge(level, raw, text), Text: text}
}

// Text returns a line without its log prefixes.
func Text(raw string) string { return Parse(raw).Text }

// split returns the level as the line spells it, or "", and the message.
func split(raw string) (level, text string) {
	if m := klogPrefix().FindStringSubmatch(raw); m != nil {
		return m[1], structured(raw[len(m[0]):])
	}
	if strings.HasPrefix(raw, "{") {
		if record, ok := decode(raw); ok {
			return record.level(), join(record.message(), record.cause())
		}
	}
	if strings.Contains(raw, "level=") && sift.ContainsAny(raw, "msg=", ` err="`) {
		return logfmt(raw)
	}
	if m := levelPrefix().FindStringSubmatch(raw); m != nil {
		return strings.Join(m[1:], ""), console(raw[len(m[0]):])
	}
	if thrown := rubyCrash(raw); thrown != "" {
		return "fatal", thrown
	}
	return "", raw
}

// structured turns klog's `"message" err="cause" key="value"` into "message: cause".
func structured(text string) string {
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil || text[0] != '"' {
		return text
	}
	rest := text[len(quoted):]
	fields := fieldsOf(rest)
	switch cause := fields.cause(); {
	case strings.HasPrefix(rest, "="): // klogr quotes its keys as well
		fields = fieldsOf(text)
		return join(fields.message(), fields.cause())
	case cause == "<", cause == "" && rest != "":
		return text
	case quoted == `"Unhandled Error"`, quoted == `"command failed"`:
		return cause
	default:
		return join(unquote(quoted), cause)
	}
}

func logfmt(raw string) (level, text string) {
	fields := fieldsOf(raw)
	// The installer does not quote its messages.
	if _, rest, _ := strings.Cut(raw, "msg="); !strings.HasPrefix(rest, `"`) && fields.cause() == "" {
		return fields.level(), rest
	}
	return fields.level(), join(fields.message(), fields.cause())
}

// console reads zap's columns, which end in the message and its fields as JSON.
func console(text string) string {
	columns := strings.Split(text, "\t")
	last := len(columns) - 1
	if last > 0 && strings.HasPrefix(columns[last], "{") {
		fields, _ := decode(columns[last])
		return join(columns[last-1], fields.cause())
	}
	return columns[last]
}

// record has the names that logging libraries give to the same three things.
type record struct {
	Attr                                        struct{ Error string }
	S, Severity, Msg, Message, Exception, Stack string
	Level, Error, Err                           loose
	StackTrace                                  string `json:"stack_trace"`
}

func (r record) level() string   { return cmp.Or(string(r.Level), r.Severity, r.S) }
func (r record) message() string { return r.Msg + r.Message }

func (r record) cause() string {
	cause := join(string(r.Error), cmp.Or(string(r.Err), r.Attr.Error))
	if trace := cmp.Or(r.StackTrace, r.Exception, r.Stack); cause == "" && trace != "" {
		if thrown, _ := Last(strings.Split(trace, "\n")); thrown.Level >= Error {
			return thrown.Text
		}
	}
	return cause
}

// loose is a field that one library writes as a string, and another as a number or as an object with a message.
type loose string

func (l *loose) UnmarshalJSON(data []byte) error {
	var object struct{ Message string }
	switch first := data[0]; {
	case first == '"':
		return json.Unmarshal(data, (*string)(l))
	case '1' <= first && first <= '9':
		*l = loose(data)
	case json.Unmarshal(data, &object) == nil:
		*l = loose(object.Message)
	}
	return nil
}

func decode(text string) (record, bool) {
	var r record
	// A field of another type is an error too, but leaves the others filled.
	_ = json.Unmarshal([]byte(text), &r)
	return r, r.message() != "" || r.cause() != ""
}

func fieldsOf(text string) record {
	var r record
	for _, m := range field().FindAllStringSubmatch(text, -1) {
		switch value := unquote(m[2]); m[1] {
		case "level":
			r.Level = loose(value)
		case "msg":
			r.Msg = value
		case "err", "error":
			if value != "null" && value != "<nil>" {
				r.Err = loose(value)
			}
		}
	}
	return r
}

func unquote(text string) string {
	if plain, err := strconv.Unquote(text); err == nil && text[0] == '"' {
		return plain
	}
	return text
}

func join(message, cause string) string {
	if message == "" || cause == "" {
		return message + cause
	}
	return strings.TrimRight(message, ":. ") + ": " + cause
}
