package redact

import (
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

var (
	keyBegins = sift.Lazy(`^BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{3,5}`)
	keyEnds   = sift.Lazy(`-{3,5} ?END [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{3,5}`)
	// keyGap is a line break as it looks once a key is on one line.
	keyGap = sift.Lazy(`^(?:\\+[nrt]|#01[25]|[ \t\r])*`)
)

const (
	maxKeyBytes = 16 << 10
	// keyPatience is how many other lines may come between those of a key, as in a journal.
	keyPatience = 50
)

// privateKey removes a PEM private key whose BEGIN is at i, and its header
// with it, so that reading the result again starts no block.
func (sc *scanner) privateKey(i int, _ string) {
	s := sc.s
	n := len(keyBegins().FindString(ahead(s, i, 64)))
	if n == 0 {
		return
	}
	start := dashChars.start(s, i, max(sc.done, i-5))
	body := i + n
	if rest := ahead(s, body, maxKeyBytes); strings.Contains(rest, "END ") {
		if end := keyEnds().FindStringIndex(rest); end != nil && (!strings.ContainsAny(rest[:end[0]], `"'`) || looksRandom(rest[:end[0]])) {
			sc.remove(start, body+end[1])
			return
		}
	}
	end := keyMaterialEnd(s, body)
	if end > body || strings.Trim(keyGap().ReplaceAllString(ahead(s, body, 64), ""), "\"'`\\,+ ") == "" {
		sc.remove(start, end)
		sc.key = keyBlock{patience: keyPatience, adjacent: true, fields: countFields(behind(s, body, 512))}
	} else {
		sc.key = keyBlock{patience: 1} // most likely an error that names the header
	}
}

// keyMaterialEnd returns where the lines of a key, joined into one from i on, end.
func keyMaterialEnd(s string, i int) int {
	for {
		gap := keyGap().FindString(ahead(s, i, 256))
		start := i + len(gap)
		end := base64Chars.end(s, start)
		if end == start || !strings.Contains(gap, `\`) && !looksRandom(s[start:end]) {
			return i
		}
		i = end
	}
}

// keyBlock follows a private key over lines that may each have a log prefix.
// It takes only what looks like key material, so a missing END costs no log.
type keyBlock struct {
	patience int  // lines left before giving up; 0 outside a key
	adjacent bool // the previous line was part of the key
	fields   int  // in that line
}

func (k *keyBlock) follow(line string) string {
	if k.patience == 0 {
		return line
	}
	if strings.Contains(line, "-BEGIN ") {
		*k = keyBlock{}
		return line
	}
	if strings.Contains(line, "END ") {
		if end := keyEnds().FindStringIndex(line); end != nil {
			*k = keyBlock{}
			start := len(strings.TrimSuffix(line[:end[0]], `\n`))
			return removeKeyMaterial(line[:base64Chars.start(line, start, 0)]) + marker + line[end[1]:]
		}
	}
	clean, fields := removeKeyMaterial(line), countFields(line)
	if clean == line {
		clean = k.removeShortLine(line, fields)
	}
	if clean != line {
		*k = keyBlock{patience: keyPatience, adjacent: true, fields: fields}
	} else {
		k.patience--
		k.adjacent = k.adjacent && fields < k.fields
	}
	return clean
}

// removeShortLine handles the last line of a key, which is told by its padding or its place.
func (k *keyBlock) removeShortLine(line string, fields int) string {
	end := len(strings.TrimSuffix(strings.TrimRight(line, "\"'`\\,+ "), `\n`))
	start := anyBase64Chars.start(line, end, 0)
	word := line[start:end]
	if word == "" || !oneOf(byteAt(line, start-1), "\x00 \t\"'`") || strings.Trim(word, "-") == "" {
		return line
	}
	encoded := len(word)%4 == 0 && base64Chars.all(word) && !isWords(word) && !kubeNameChars.all(word)
	if k.adjacent && fields == k.fields && (!isWords(word) || len(word) == 12 || len(word) >= 16) || encoded && fields <= k.fields {
		return line[:start] + marker + line[end:]
	}
	return line
}

func removeKeyMaterial(line string) string {
	var edits []edit
	for i := 0; i < len(line); i++ {
		if byteAt(line, i-1) == '\\' {
			continue
		}
		end := base64Chars.end(line, i)
		run := line[i:end]
		isLast := len(run)%4 == 0 && (strings.HasSuffix(run, "=") || strings.HasPrefix(line[end:], `\n`))
		longEnough := len(run) >= 40 || len(run) >= 12 && isLast
		if longEnough && !kubeNameChars.all(run) && !isPath(run) && !isWords(strings.TrimSuffix(run, "=")) && !isFieldWithID(run) && !envChars.all(run) {
			edits = append(edits, edit{i, end, marker})
		}
		i = end
	}
	return apply(line, 0, len(line), edits)
}

// isFieldWithID reports text such as containerID=0a1b2c.
func isFieldWithID(run string) bool {
	_, value, _ := strings.Cut(strings.TrimRight(run, "="), "=")
	return value != "" && kubeNameChars.all(value)
}

func countFields(s string) int { return len(strings.Fields(s)) }
