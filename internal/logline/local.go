package logline

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// months holds how each month's short name starts in the languages written in Latin and Cyrillic letters.
var months = [12]string{
	"jan ene gen jän sty led oca tammi ian янв січ",
	"feb fév fev lut úno şub helmi фев лют",
	"mar mär mrt maa mrz bře már maalis мар бер",
	"apr avr abr kwi dub nis ápr huhti апр кві",
	"may mai mag mei maj kvě máj touko мая май тра",
	"jun juin giu cze čen haz jún iun kesä июн чер",
	"jul juil lug lip čec tem júl iul heinä июл лип",
	"aug agu aoû ago sie srp ağu elo авг сер",
	"sep set wrz zář eyl sze syys сен вер",
	"oct okt ott out paź říj eki loka окт жов",
	"nov lis kas marras ноя лис",
	"dec déc dic dez des gru pro ara joulu дек гру",
}

// monthOf returns 0 for a word that it does not know. The longest name that fits counts: "marras" is November.
func monthOf(word string) (month int) {
	word, longest := strings.ToLower(word), 0
	for i, names := range months {
		for name := range strings.FieldsSeq(names) {
			if len(name) > longest && strings.HasPrefix(word, name) {
				month, longest = i+1, len(name)
			}
		}
	}
	return month
}

// longestName bounds the short name of a month or weekday, in bytes.
const longestName = 24

// cutName takes a word of letters, which may end in a dot, and the spaces after it.
func cutName(b []byte) (name string, n int) {
	for n < min(len(b), longestName) {
		r, size := utf8.DecodeRune(b[n:])
		if !unicode.IsLetter(r) && !unicode.IsMark(r) && (r != '.' || n == 0) {
			break
		}
		n += size
	}
	name = string(b[:n])
	if gap := len(b[n:]) - len(bytes.TrimLeft(b[n:], " ")); n > 0 && gap > 0 && gap < 5 {
		return name, n + gap
	}
	return "", 0
}

// localStamp reads "févr. 11 13:30:00" or " 2月 11 13:30:00". With a month that it does not know, the stamp is undated.
func localStamp(b []byte) (Stamp, int) {
	start := len(b) - len(bytes.TrimPrefix(b, []byte(" ")))
	digits := len(b[start:]) - len(bytes.TrimLeft(b[start:], "0123456789"))
	name, n := cutName(b[start+digits:])
	n += start + digits
	if name == "" || digits > 2 || digits > 0 != slices.Contains([]string{"月", "월"}, name) || !shaped(b[n:], "dd dd:") {
		return Stamp{}, 0
	}
	clock, length := timeOfDay(b[n+3:])
	if length == 0 {
		return Stamp{}, 0
	}
	if t, valid := date(PlaceholderYear, number(b[start:start+digits])+monthOf(name), number(b[n:n+2]), clock); valid {
		return Stamp{t, Yearless}, n + 3 + length
	}
	return Stamp{}, n + 3 + length
}

// FullStamp reads the weekday, date, time and zone name of journalctl's short-full, with-unit and verbose, and returns their length.
func FullStamp(b []byte) (Stamp, int) {
	if at := bytes.IndexByte(b[:min(len(b), longestName)], ' '); at < 0 || !shaped(b[at:], " dddd-") {
		return Stamp{}, 0
	}
	_, start := cutName(b)
	stamp, n := isoStamp(b[start:])
	if n += start; start == 0 || n == start || len(b) < n+2 {
		return Stamp{}, 0
	}
	return stamp, n + 1 + max(bytes.IndexByte(b[n+1:], ' '), 0)
}

// IsJournal reports whether a line is surely a journal's. A pod log's "TIME word word: text" has that shape too, but no process id.
func IsJournal(raw []byte) bool {
	line, ok := Journal(raw)
	return ok && (line.Stamp.Clock == Yearless || string(line.Tag) == "kernel" || bytes.Contains(line.Process, []byte("[")))
}
