package redact

import (
	"maps"
	"slices"
	"strings"
)

// literal is text that hints at a secret, and the method that looks closer at it.
type literal struct {
	text    string
	anyCase bool
	examine func(sc *scanner, i int, text string)
}

// literalIndex finds literals in either case by a hash of their first three
// bytes. Aho-Corasick would need every spelling, and is slower than this.
type literalIndex struct {
	slot    [1 << 15]uint8
	buckets [][]literal
}

// literals is filled by init, since its methods come back to it for what they decode.
var literals = literalIndex{buckets: make([][]literal, 1)}

func init() {
	const anyCase, exact = true, false
	literals.add(rules.Clues["name"], anyCase, (*scanner).namedValue)
	literals.add(rules.Clues["url"], exact, (*scanner).url)
	literals.add(rules.Clues["bearer"], anyCase, (*scanner).bearer)
	literals.add(slices.Sorted(maps.Keys(rules.Tokens)), exact, (*scanner).token)
	literals.add(rules.Clues["base64"], exact, (*scanner).base64Word)
	literals.add(rules.Clues["percent"], anyCase, (*scanner).percentWord)
	literals.add(rules.Clues["data"], anyCase, (*scanner).dataURL)
	literals.add(rules.Clues["data"], anyCase, (*scanner).secretData)
	literals.add(rules.Clues["pem"], exact, (*scanner).privateKey)
	literals.add(rules.Clues["diff"], exact, func(sc *scanner, _ int, _ string) { sc.sawDiff = true })
	literals.add(rules.Clues["prints"], exact, (*scanner).printingCommand)
	literals.add(rules.Clues["sudo"], exact, (*scanner).loggedCommand)
	literals.add(rules.Clues["echo"], exact, (*scanner).pipedSecret)
	literals.add(slices.Sorted(maps.Keys(commandsOf)), exact, (*scanner).commandLine)
}

// folded makes letters lower case, and does no harm to other bytes' hashes.
const folded = 0x2020202020202020

// hashOfLow3 is of the three low bytes, since the factor shifts the fourth out.
func hashOfLow3(window uint64) uint32 { return uint32(window) * 0x3779B100 >> 17 }

func hashAt(s string, i int) uint32 {
	return hashOfLow3(uint64(s[i]) | uint64(s[i+1])<<8 | uint64(s[i+2])<<16 | folded)
}

func (x *literalIndex) add(texts []string, anyCase bool, examine func(*scanner, int, string)) {
	for _, text := range texts {
		slot := &x.slot[hashAt(text, 0)]
		if *slot == 0 {
			*slot = uint8(len(x.buckets))
			x.buckets = append(x.buckets, nil)
		}
		x.buckets[*slot] = append(x.buckets[*slot], literal{text, anyCase, examine})
	}
}

// next returns the first place from i where one of the returned literals may start.
func (x *literalIndex) next(s string, i int) (int, []literal) {
	// Every byte of every log passes here, so six places share one load and one branch.
	for ; i+8 <= len(s); i += 6 {
		b := s[i : i+8]
		w := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 | uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		w |= folded
		if x.slot[hashOfLow3(w)]|x.slot[hashOfLow3(w>>8)]|x.slot[hashOfLow3(w>>16)]|x.slot[hashOfLow3(w>>24)]|x.slot[hashOfLow3(w>>32)]|x.slot[hashOfLow3(w>>40)] != 0 {
			break
		}
	}
	for ; i+3 <= len(s); i++ {
		if slot := x.slot[hashAt(s, i)]; slot != 0 {
			return i, x.buckets[slot]
		}
	}
	return len(s), nil
}

// scanner finds the secrets of one line.
type scanner struct {
	*lineRedactor
	s      string
	edits  []edit
	done   int    // no edit may start before this
	queued []edit // in order; see removeLater
	// Where the last name and the last encoded values end, so that each is read once.
	nameEnd, base64End, percentEnd int
	kindKnown, isSecret            bool
}

// scan returns the edits for the secrets whose literal starts in line[from:to].
func (r *lineRedactor) scan(line string, from, to int) []edit {
	sc := &r.scanner
	*sc = scanner{lineRedactor: r, s: line, done: from}
	sc.connectionStrings(from, to)
	for i := from; ; i = max(i+1, sc.done) {
		var candidates []literal
		i, candidates = literals.next(line, i)
		for ; len(sc.queued) > 0 && sc.queued[0].start <= i; sc.queued = sc.queued[1:] {
			sc.remove(max(sc.queued[0].start, sc.done), sc.queued[0].end)
		}
		if i >= to && len(sc.queued) == 0 {
			return sc.edits
		}
		if i < sc.done {
			continue
		}
		for _, l := range candidates {
			if strings.HasPrefix(line[i:], l.text) || l.anyCase && hasPrefixFold(line[i:], l.text) {
				l.examine(sc, i, l.text)
			}
		}
	}
}

func (sc *scanner) remove(start, end int) { sc.replace(start, end, marker) }

// removeLater removes a secret further on, once the text before it has been searched for others.
func (sc *scanner) removeLater(start, end int) {
	if start < end {
		at, _ := slices.BinarySearchFunc(sc.queued, start, func(e edit, start int) int { return e.start - start })
		sc.queued = slices.Insert(sc.queued, at, edit{start: start, end: end})
	}
}

func (sc *scanner) replace(start, end int, with string) {
	if start < sc.done || start >= end {
		return
	}
	if sc.s[start:end] != with {
		sc.edits = append(sc.edits, edit{start, end, with})
	}
	sc.done = end
}
