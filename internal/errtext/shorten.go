package errtext

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// quoteLength is what a summary has room for.
const quoteLength = 200

var (
	digest = sift.Lazy(`\b([0-9a-f]{12})[0-9a-f]{52}\b`)
	// opaque ids tell a reader nothing.
	opaque      = sift.Lazy(`\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{12,}\b`)
	boilerplate = sift.Lazy(` ?\(e\.g\. .*regex used for validation is '.*'\)|,? (?i:request ?id|host ?id|trace id|correlation id): [^\s,]+|` +
		`Encoded authorization failure message: \S+| preemption: \d+/\d+ nodes are available: [^.]*\.*|Exception in thread "[^"]*" |<[\w.]+ object at 0x\w+>:? ?|` +
		`\]\): \S+: (?:[Ee]rror )?pinging \w+ registry .*`) // after its mirrors, the source is expected to be out of reach
	// dumped is a field of a struct that was printed whole.
	dumped     = sift.Lazy(`[a-zA-Z]"?:"`)
	gaps       = sift.Lazy(`\.\.\.(?: \.\.\.)+`)
	quotedName = sift.Lazy(`(?:^|[\s=(\[])(?:"[^"]*\w[^"]*"|'[^']*\w[^']*')|(?:^|\s)(?:/[\w.@-]+){2,}|(?:^|\s)--[a-z][\w-]+|(?:^|[\s\[])(?:spec|metadata)\.\w`)
	bareName   = sift.Lazy(`[a-zA-Z\]][./_][a-zA-Z]|[a-z]-\w*\d|[a-z]-[a-z]+-[a-z]|[a-z]:\d\d|\d\.\d+\.\d+`)
)

// Quote fits any text from a bundle into a summary. It redacts first, since a secret cut from its label could not be found later.
func Quote(text string) string { return Shorten(redact.Text(redact.Printable(text)), quoteLength) }

// Shorten puts text on one line of about limit bytes. It drops wrappings and prose first. The innermost
// cause stays, and so do the names in quotes, the paths and the flags, for which it may take half as much again.
func Shorten(text string, limit int) string {
	text = digest().ReplaceAllString(strings.Join(strings.Fields(text), " "), "$1")
	if len(text) <= limit {
		return text
	}
	// Gaps would cost the reader more than they save.
	if text = boilerplate().ReplaceAllString(text, ""); len(text) <= limit+limit/2 {
		return text
	}
	parts := cut(text, limit/2)
	appraise(parts)
	secure(parts, limit/2)
	byWorth := slices.Clone(parts)
	slices.Reverse(byWorth) // among equals, the inner one is nearer the cause
	slices.SortStableFunc(byWorth, func(a, b *part) int { return int(b.worth - a.worth) })
	used := 0
	for _, p := range byWorth {
		room := limit
		if p.worth >= named {
			room += limit / 2
		}
		if p.kept = p.worth > repeated && used+len(p.text) <= room; p.kept {
			used += len(p.text) + 1
		}
	}
	return assemble(parts)
}

// part is a run of words that is kept or dropped as one.
type part struct {
	text  string
	worth worth
	kept  bool
	// continues means that only its length parted it from the one before.
	continues bool
}

type worth int

const (
	repeated worth = iota
	prose
	failure
	specific
	named
	firstName
	essential
)

// cut splits text after each wrapping, sentence and item of a list. A longer run ends after a
// name, which so stays with the words that introduce it. The colon in a taint, "{key: }", ends nothing, nor does that of "Invalid value:".
func cut(text string, longest int) []*part {
	parts := []*part{{}}
	words := strings.Fields(text)
	for i, word := range words {
		p := parts[len(parts)-1]
		p.text = strings.TrimSpace(p.text + " " + shortenWord(word, longest))
		if i+1 == len(words) {
			break
		}
		pauses := strings.ContainsAny(word[len(word)-1:], ":.;") && words[i+1][0] != '}' && word != "value:"
		endsSoon := slices.ContainsFunc(words[i+1:min(i+3, len(words))], func(next string) bool { return strings.HasSuffix(next, ":") })
		endsItem := strings.ContainsAny(word[len(word)-1:], `"',`) && len(p.text) > longest/4
		if pauses || endsItem && !endsSoon {
			parts = append(parts, &part{})
		} else if len(p.text) > longest {
			parts = append(parts, &part{continues: true})
		}
	}
	return parts
}

// shortenWord keeps both ends of a long URL or path: where it starts, and the name of the thing itself.
func shortenWord(word string, longest int) string {
	if address, query, ok := strings.Cut(word, "?"); ok && len(word) > longest {
		word = address + query[len(strings.TrimRight(query, `"':,`)):]
	}
	if len(word) <= longest {
		return word
	}
	head, tail := word[:longest/3], word[len(word)-longest*2/3:]
	if slash := strings.LastIndexByte(word[:len(word)-len(tail)+1], '/'); !strings.Contains(tail, "/") && len(word)-slash < longest {
		tail = word[max(slash, len(head)):]
	} else if slash := strings.IndexByte(tail, '/'); slash >= 0 {
		tail = tail[slash:]
	}
	return strings.ToValidUTF8(head+"..."+tail, "")
}

func appraise(parts []*part) {
	seen := map[string]bool{}
	for i, p := range parts {
		plain := opaque().ReplaceAllString(p.text, "")
		switch shape := Fingerprint(p.text); {
		case seen[shape]:
			p.worth = repeated
		case dumped().MatchString(plain) && !soundsLikeFailure(plain):
			p.worth, seen[shape] = prose, true
		case p.continues && !parts[i-1].continues && parts[i-1].worth == named, quotedName().MatchString(plain):
			p.worth, seen[shape] = named, true
		case bareName().MatchString(plain):
			p.worth, seen[shape] = specific, true
		case soundsLikeFailure(plain):
			p.worth, seen[shape] = failure, true
		default:
			p.worth, seen[shape] = prose, true
		}
	}
}

// secure marks what must stay: the first clause says what failed, the first name is that of
// the object, and the sentence after the last colon is the cause. Each clause may take about room bytes.
func secure(parts []*part, room int) {
	clause := func(parts []*part, end string) {
		length := 0
		for _, p := range parts {
			if length += len(p.text); length > room && p != parts[0] {
				return
			}
			if p.worth = essential; strings.HasSuffix(p.text, end) {
				return
			}
		}
	}
	if first := slices.IndexFunc(parts, func(p *part) bool { return p.worth == named }); first >= 0 {
		parts[first].worth = firstName
	}
	clause(parts, ":")
	innermost := len(parts) - 1
	for i := len(parts) - 2; i >= 0; i-- {
		if strings.HasSuffix(parts[i].text, ":") {
			innermost = i + 1
			break
		}
	}
	clause(parts[innermost:], ".")
	// "connection refused" alone would not say to what.
	const shortest = 50
	for i, length := innermost, 0; i >= 0 && length < shortest; i-- {
		parts[i].worth, length = essential, length+len(parts[i].text)
	}
}

func assemble(parts []*part) string {
	var words []string
	for i, p := range parts {
		if p.kept {
			words = append(words, p.text)
		} else if i > 0 && parts[i-1].kept {
			words = append(words, "...")
		}
	}
	return withoutStrayClosers(gaps().ReplaceAllString(strings.Join(words, " "), "..."))
}
