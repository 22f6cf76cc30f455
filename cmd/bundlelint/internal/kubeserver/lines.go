package kubeserver

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"net/http"
	"regexp"
)

// longestPiece bounds the memory for one line. A longer one comes in pieces.
const longestPiece = 256 << 10

// pieces yields the lines of a text with their newlines, and whether each starts a line. They are valid until the next.
func pieces(text io.Reader) iter.Seq2[[]byte, bool] {
	return func(yield func([]byte, bool) bool) {
		reader := bufio.NewReaderSize(text, longestPiece)
		for starts := true; ; {
			piece, err := reader.ReadSlice('\n')
			if len(piece) > 0 && !yield(piece, starts) || errors.Is(err, io.EOF) {
				return
			}
			if starts = err == nil; !errors.Is(err, bufio.ErrBufferFull) {
				abortOn(err)
			}
		}
	}
}

// lastLines yields the last n lines, or all if n is negative. It goes through them twice rather than hold them.
func lastLines(lines iter.Seq2[[]byte, bool], n int) iter.Seq2[[]byte, bool] {
	if n < 0 {
		return lines
	}
	return func(yield func([]byte, bool) bool) {
		left := 0
		for _, starts := range lines {
			if starts {
				left++
			}
		}
		for piece, starts := range lines {
			if starts {
				left--
			}
			if left < n && !yield(piece, starts) {
				return
			}
		}
	}
}

// escapeStart matches what begins an escape sequence, and a whole one that only sets a colour.
var escapeStart = regexp.MustCompile(`\x1b(?:\[[0-9;]*m)?|[\x{90}\x{98}\x{9b}\x{9d}-\x{9f}]`)

// harmless keeps a log's colours and shows its other escape sequences as text: clients print logs as they come.
func harmless(piece []byte) []byte {
	const escape, leadOfC1 = 0x1b, 0xc2
	if bytes.IndexByte(piece, escape) < 0 && bytes.IndexByte(piece, leadOfC1) < 0 {
		return piece
	}
	return escapeStart.ReplaceAllFunc(piece, func(match []byte) []byte {
		if match[len(match)-1] == 'm' {
			return match
		}
		return []byte("^[")
	})
}

// sendLines writes at most limit bytes, or all if that is negative.
func sendLines(w http.ResponseWriter, lines iter.Seq2[[]byte, bool], limit int) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	out := bufio.NewWriterSize(w, 64<<10)
	for piece := range lines {
		if piece = harmless(piece); limit >= 0 {
			piece = piece[:min(len(piece), limit)]
			limit -= len(piece)
		}
		if _, err := out.Write(piece); err != nil || limit == 0 {
			break
		}
	}
	_ = out.Flush() // the client has hung up
}
