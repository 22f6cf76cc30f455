// Package redact removes secrets from text, streams, JSON documents and
// Kubernetes objects, and leaves the evidence around them alone.
package redact

import (
	"strings"
	"sync"
)

// marker stands in for a secret. It needs no quoting in YAML, JSON, a URL or a
// shell, and is valid base64, so whatever held the secret still parses.
const marker = "REDACTED"

// Text returns s without its secrets. It is idempotent and keeps the number of lines.
func Text(s string) string {
	return nesting{}.text(s)
}

func (n nesting) text(s string) string {
	r := spareRedactors.Get().(*lineRedactor)
	r.nesting, r.lookahead = n, maxLookahead
	clean, _ := r.lines(s, true)
	*r = lineRedactor{}
	spareRedactors.Put(r)
	return clean
}

var spareRedactors = sync.Pool{New: func() any { return new(lineRedactor) }}

// lineRedactor redacts consecutive lines, and remembers what a line says about those after it.
type lineRedactor struct {
	nesting
	maxEncoded int // longer encoded values are removed unread; 0 for no limit
	lookahead  int
	key        keyBlock
	manifest   secretManifestLines
	diff       Diff
	output     secretOutput
	sawDiff    bool // this line may open one
	// unfinished says that some line ended where a secret could follow, as when YAML folds a long string.
	unfinished bool
	yaml       yamlBlock
	scanner    scanner // used again for each line, which spares an allocation
}

// minFolded is shorter than any line that a YAML writer folds.
const minFolded = 60

// lines redacts the first n bytes of s, with no copy when they hold no secret.
// Unless s is the last of the text, it stops where it needs to see more.
func (r *lineRedactor) lines(s string, last bool) (clean string, n int) {
	var out strings.Builder
	copied := 0
	for whole := range strings.Lines(s) {
		line, complete := strings.CutSuffix(whole, "\n")
		if !complete && !last {
			break
		}
		line = strings.TrimSuffix(line, "\r")
		if opensData(line) {
			rest := s[n+len(whole):]
			if last && len(rest) < r.lookahead {
				rest += "\n"
			}
			if !r.manifest.lookAhead(line, rest, r.lookahead) && !last {
				break
			}
		}
		if clean := r.line(line); clean != line {
			out.WriteString(s[copied:n])
			out.WriteString(clean)
			copied = n + len(line)
		}
		n += len(whole)
	}
	if copied == 0 {
		return s[:n], n
	}
	out.WriteString(s[copied:n])
	return out.String(), n
}

func (r *lineRedactor) line(line string) string {
	line = r.yaml.follow(r.manifest.follow(r.key.follow(r.diff.follow(r.output.follow(line)))))
	// Removing one secret can change how its neighbours read, so a changed line is read again.
	const maxPasses = 8
	for range maxPasses {
		clean := apply(line, 0, len(line), r.scan(line, 0, len(line)))
		if r.sawDiff {
			clean, r.sawDiff = r.diff.open(clean), false
		}
		if clean == line {
			break
		}
		line = clean
	}
	return line
}

// edit replaces the bytes from start up to end.
type edit struct {
	start, end int
	with       string
}

// apply returns s[from:to] with the edits, which are in order and do not overlap.
func apply(s string, from, to int, edits []edit) string {
	if len(edits) == 0 {
		return s[from:to]
	}
	var out strings.Builder
	for _, e := range edits {
		out.WriteString(s[from:e.start])
		out.WriteString(e.with)
		from = e.end
	}
	out.WriteString(s[from:to])
	return out.String()
}
