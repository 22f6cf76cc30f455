// Package hostparse reads the output of a host's commands, and its configuration files.
package hostparse

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/bundlelint/bundlelint/internal/textfile"
)

// Line is a line of a file, or what stands there in other words.
type Line struct {
	Number int
	Text   string
}

// Lines returns the lines of a small text file that are not blank.
func Lines(data []byte) []Line {
	var lines []Line
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if text := strings.TrimRight(string(textfile.StripEscapes(line)), " \t\n"); text != "" {
			lines = append(lines, Line{number, text})
		}
	}
	return lines
}

// LineOf returns the line on which needle first stands, or 0.
func LineOf(data []byte, needle string) int {
	at := bytes.Index(data, []byte(needle))
	if at < 0 {
		return 0
	}
	return 1 + bytes.Count(data[:at], []byte("\n"))
}

var jsonStart = regexp.MustCompile(`^\s*(\{|\[(\s*$| ?\{|\]))`)

// DecodeOutput decodes a command's JSON output, past any warnings that it printed before or after.
// It returns false when there is no JSON at all, as when the command failed.
func DecodeOutput(data []byte, v any) (bool, error) {
	at := 0
	for line := range bytes.Lines(data) {
		if jsonStart.Match(line) {
			return true, json.NewDecoder(bytes.NewReader(data[at:])).Decode(v)
		}
		at += len(line)
	}
	return false, nil
}

// EachElement decodes a JSON array and gives each element with the line on which it starts.
func EachElement[T any](data []byte, use func(element T, line int)) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if token, err := decoder.Token(); err != nil || token != json.Delim('[') {
		if token == nil && err == nil {
			return nil
		}
		return fmt.Errorf("expected a JSON array, found %.30q", data)
	}
	line, counted := 1, 0
	for decoder.More() {
		start := int(decoder.InputOffset())
		start += max(bytes.IndexByte(data[start:], '{'), 0)
		var element T
		if err := decoder.Decode(&element); err != nil {
			return err
		}
		if start > counted {
			line, counted = line+bytes.Count(data[counted:start], []byte("\n")), start
		}
		use(element, line)
	}
	return nil
}
