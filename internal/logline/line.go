package logline

import (
	"bytes"
	"time"
)

// Line is a log line without its outermost prefix. Its slices point into the input.
type Line struct {
	Stamp Stamp
	// Host and Tag are set for journal lines; Tag also for console lines that name a program.
	Host, Tag []byte
	// Process is a journal line's tag together with its process id.
	Process []byte
	Message []byte
	// Partial marks a piece of a long line in a CRI log file; the next piece continues it.
	Partial bool
}

// Plain takes apart a line of a container's or program's log.
func Plain(raw []byte) Line {
	stamp, n := isoStamp(raw)
	if n == 0 {
		return Line{Stamp: ownStamp(raw), Message: raw}
	}
	line := Line{Stamp: stamp, Message: bytes.TrimPrefix(raw[n:], []byte(" "))}
	if rest := line.Message; shaped(rest, "st???? ?") && (rest[7] == 'F' || rest[7] == 'P') &&
		(string(rest[:6]) == "stdout" || string(rest[:6]) == "stderr") {
		line.Message, line.Partial = rest[min(9, len(rest)):], rest[7] == 'P'
	}
	return line
}

// Journal takes apart a line in any of journalctl's short formats or with-unit, in any language, with or without its host.
// It returns false for markers and continuation lines.
func Journal(raw []byte) (Line, bool) {
	stamp, n := journalStamp(raw)
	if n == 0 || n >= len(raw) || raw[n] != ' ' {
		return Line{Message: raw}, false
	}
	host, rest, _ := bytes.Cut(raw[n+1:], []byte(" "))
	if tag, message, ok := cutTag(raw[n+1:]); ok && (string(tag) == "kernel" || bytes.HasSuffix(host, []byte("]:"))) { // --no-hostname
		return Line{Stamp: stamp, Tag: tag, Process: raw[n+1 : len(raw)-len(message)], Message: message}, true
	}
	tag, message, ok := cutTag(rest)
	// A second time stands behind one that a CI job put before the line.
	if !ok || len(host) == 0 || shaped(host, "dddd-dd-ddT") {
		return Line{Stamp: stamp, Message: raw[n+1:]}, false
	}
	return Line{Stamp: stamp, Host: host, Tag: tag, Process: rest[:len(rest)-len(message)], Message: message}, true
}

func journalStamp(raw []byte) (Stamp, int) {
	if stamp, n := syslogStamp(raw); n > 0 {
		return stamp, n
	}
	if shaped(raw, "dddddddddd.dddddd ") { // short-unix
		return Stamp{time.Unix(int64(number(raw[:10])), int64(number(raw[11:17]))*1000).UTC(), Dated}, 17
	}
	if stamp, n := isoStamp(raw); n > 0 {
		return stamp, n
	}
	if stamp, n := uptimeStamp(raw); n > 0 {
		return stamp, n
	}
	if stamp, n := FullStamp(raw); n > 0 {
		return stamp, n
	}
	return localStamp(raw)
}

// cutTag splits "program[12]: message".
func cutTag(b []byte) (tag, message []byte, ok bool) {
	word, message, _ := bytes.Cut(b, []byte(" "))
	word, ok = bytes.CutSuffix(word, []byte(":"))
	tag, _, _ = bytes.Cut(word, []byte("["))
	return tag, message, ok && len(tag) > 0
}

// Console takes apart a line of a serial console, where most lines start with the uptime.
func Console(raw []byte) Line {
	stamp, n := uptimeStamp(raw)
	if n == 0 {
		if line, ok := Journal(raw); ok {
			return line
		}
		return Line{Message: raw}
	}
	rest := bytes.TrimLeft(raw[n:], " ")
	// Only a tag with a process id is a program's; "eth0: link up" is the kernel's.
	if tag, message, ok := cutTag(rest); ok && rest[len(tag)] == '[' {
		return Line{Stamp: stamp, Tag: tag, Message: message}
	}
	return Line{Stamp: stamp, Message: rest}
}

// Marker is a line that journalctl adds between entries.
type Marker struct {
	Reboot bool
	// Date is the last date that a "Logs begin at" header names.
	Date time.Time
}

// ParseMarker recognises journalctl's "-- ... --" lines.
func ParseMarker(raw []byte) (Marker, bool) {
	if !bytes.HasPrefix(raw, []byte("-- ")) {
		return Marker{}, false
	}
	marker := Marker{Reboot: bytes.HasPrefix(raw, []byte("-- Reboot")) || bytes.HasPrefix(raw, []byte("-- Boot "))}
	if i := bytes.LastIndex(raw, []byte(" at ")); i >= 0 && len(raw) > i+8 {
		stamp, _ := isoStamp(raw[i+8:])
		marker.Date = stamp.Time
	}
	return marker, true
}

// IsFiller reports whether a message is blank or a frame of a stack trace.
// A trace can run to thousands of lines and would push its cause out of a log's tail.
func IsFiller(message []byte) bool {
	if len(message) == 0 {
		return true
	}
	switch message[0] {
	case '\t', ' ':
		return isIndentedFrame(bytes.TrimSpace(message))
	case 'g':
		if shaped(message, "goroutine d") {
			return true
		}
	case 'c':
		if bytes.HasPrefix(message, []byte("created by ")) {
			return true
		}
	}
	if message[len(message)-1] != ')' {
		return false
	}
	open := bytes.LastIndexByte(message, '(')
	if open <= 0 || bytes.IndexByte(message[:open], ' ') >= 0 {
		return false
	}
	arguments := message[open+1 : len(message)-1]
	return len(arguments) == 0 || string(arguments) == "..." || bytes.Contains(arguments, []byte("0x"))
}

// isIndentedFrame takes a line without its indentation.
func isIndentedFrame(text []byte) bool {
	starts := func(prefix string) bool { return bytes.HasPrefix(text, []byte(prefix)) }
	holds := func(part string) bool { return bytes.Contains(text, []byte(part)) }
	switch {
	case starts("at "): // Java, .NET and Node.js, but not "at least one is required"
		function, _, called := bytes.Cut(text[len("at "):], []byte("("))
		return called && bytes.IndexByte(bytes.TrimSpace(function), ' ') < 0
	case starts("... "):
		return holds(" more") || holds(" frames omitted")
	case starts("/") && holds(".go:"), IsPythonFrame(text):
		return true
	}
	return len(bytes.Trim(text, "^~")) == 0 || holds(" +0x")
}

// IsPythonFrame reports whether a message names a frame of a traceback. The frame's source follows it, indented further.
func IsPythonFrame(message []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(message, " "), []byte(`File "`)) && bytes.Contains(message, []byte(`", line `))
}
