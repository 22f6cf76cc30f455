package fleet

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bundlelint/bundlelint/internal/textfile"
)

const (
	// maxReportSize bounds what a foreign file can cost, since each value is held in memory.
	maxReportSize = 512 << 20
	// maxBreaks bounds the attempts to go on after broken JSON, each of which reads some text again.
	maxBreaks = 1000
	// reportStart begins every report as bundlelint writes it.
	reportStart = `{"schemaVersion"`
)

var (
	errCutOff  = errors.New("it is cut off")
	errNotText = errors.New("it is not text: merge takes the output of bundlelint -o json, not a bundle")
)

// eachValue passes on the JSON values of a text, and those in its arrays, one at a time. In place of
// what it cannot read it passes an error, and then goes on with the next report that it finds.
func eachValue(r io.Reader, use func(jsontext.Value, error)) {
	text := bufio.NewReader(textfile.NewReader(r))
	if head, _ := text.Peek(text.Size()); textfile.IsBinary(head) {
		use(nil, errNotText)
		return
	}
	for range maxBreaks {
		room := &io.LimitedReader{R: text, N: maxReportSize}
		decoder := jsontext.NewDecoder(room)
		err := decodeAll(decoder, func(value jsontext.Value) {
			room.N = maxReportSize
			use(value, nil)
		})
		broken, isBroken := errors.AsType[*jsontext.SyntacticError](err)
		switch {
		case room.N == 0:
			use(nil, fmt.Errorf("it holds a value of over %d MiB, which is no report", maxReportSize>>20))
			return
		case errors.Is(err, io.EOF):
			return
		case errors.Is(err, io.ErrUnexpectedEOF):
			use(nil, errCutOff)
		case isBroken:
			use(nil, fmt.Errorf("it holds text that is not JSON: %w", broken.Err))
		default:
			use(nil, err)
			return
		}
		unread := bytes.TrimLeft(decoder.UnreadBuffer(), " \t\n")
		text = bufio.NewReader(io.MultiReader(bytes.NewReader(unread), text))
		skipToReport(text)
	}
}

// decodeAll returns io.EOF at a proper end.
func decodeAll(decoder *jsontext.Decoder, use func(jsontext.Value)) error {
	for {
		if kind := decoder.PeekKind(); kind == '[' || kind == ']' {
			if _, err := decoder.ReadToken(); err != nil {
				return err
			}
			continue
		}
		value, err := decoder.ReadValue()
		if err != nil {
			return err
		}
		use(value)
	}
}

// skipToReport drops at least one byte. A report may start within a line, where cat has joined it to a file that was cut off.
func skipToReport(text *bufio.Reader) {
	for {
		last, err := text.ReadByte()
		next, _ := text.Peek(len(reportStart))
		if err != nil || string(next) == reportStart || last == '\n' && bytes.HasPrefix(next, []byte("{")) {
			return
		}
	}
}
