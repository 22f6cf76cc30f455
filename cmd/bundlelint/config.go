package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint"
)

// loadConfig walks the YAML itself, so that a mistake gets its line and field rather than the name of a Go type.
func loadConfig(path string, checks []*lint.Check) ([]lint.Silence, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("--config: %w", err)
	}
	data = textfile.Normalize(data)
	if err := textfile.Unfenced(data); err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	var silences []lint.Silence
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return silences, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		more, err := parseConfig(document.Content[0], checks)
		if err != nil {
			return nil, fmt.Errorf("%s:%w", path, err)
		}
		silences = append(silences, more...)
	}
}

// parseConfig returns an error that starts with a line number.
func parseConfig(root *yaml.Node, checks []*lint.Check) ([]lint.Silence, error) {
	if root.Kind != yaml.MappingNode && root.Tag != "!!null" {
		return nil, fmt.Errorf("%d: expected the field silence", root.Line)
	}
	var silences []lint.Silence
	for pair := range slices.Chunk(root.Content, 2) {
		if pair[0].Value != "silence" {
			return nil, fmt.Errorf("%d: %s: unknown field; expected silence", pair[0].Line, pair[0].Value)
		}
		if pair[1].Kind != yaml.SequenceNode && pair[1].Tag != "!!null" {
			return nil, fmt.Errorf("%d: silence: expected a list", pair[0].Line)
		}
		for _, entry := range pair[1].Content {
			silence, err := parseSilence(entry)
			if err != nil {
				return nil, err
			}
			if err := silence.Validate(checks); err != nil {
				return nil, fmt.Errorf("%d: silence.%w", entry.Line, err)
			}
			silences = append(silences, silence)
		}
	}
	return silences, nil
}

func parseSilence(entry *yaml.Node) (s lint.Silence, _ error) {
	if entry.Kind != yaml.MappingNode {
		return s, fmt.Errorf("%d: silence: expected the fields check, subjects and reason", entry.Line)
	}
	for pair := range slices.Chunk(entry.Content, 2) {
		var problem string
		switch name, value := pair[0].Value, pair[1]; {
		case name == "check" && value.Decode(&s.Check) != nil, name == "reason" && value.Decode(&s.Reason) != nil:
			problem = "expected a single value"
		// An empty list must not come to mean every subject.
		case name == "subjects" && (value.Decode(&s.Subjects) != nil || len(s.Subjects) == 0):
			problem = "expected a list such as [host/worker-3]; leave the field out to silence every subject"
		case name != "check" && name != "subjects" && name != "reason":
			problem = "unknown field; expected check, subjects or reason"
		}
		if problem != "" {
			return s, fmt.Errorf("%d: silence.%s: %s", pair[0].Line, pair[0].Value, problem)
		}
	}
	return s, nil
}
