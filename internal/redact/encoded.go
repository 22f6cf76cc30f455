package redact

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

const (
	maxDepth    = 10
	maxInflated = 32 << 20
)

// nesting bounds the work on encodings within encodings. What lies beyond a
// bound cannot be checked, so it is removed.
type nesting struct {
	depth    int
	inflated *int   // bytes gunzipped so far within the outermost gzip stream
	key      []byte // for digests; without one, only sizes are given
}

func (n nesting) deeper() nesting {
	n.depth++
	return n
}

// content redacts decoded bytes of any kind.
func (n nesting) content(s string) string {
	n.depth++
	switch {
	case n.depth > maxDepth, isBinaryKey(s):
		return marker
	case strings.HasPrefix(s, "\x1f\x8b"):
		return n.gzipped(s)
	}
	return n.document(s)
}

// isBinaryKey reports an OpenSSH key, a Java key store, or DER that starts with
// a version number, as PKCS #1, #8, #12 and SEC 1 do and certificates do not.
func isBinaryKey(s string) bool {
	if hasAnyPrefix(s, "openssh-key-v1\x00", "\xfe\xed\xfe\xed") {
		return true
	}
	if len(s) < 16 || s[0] != 0x30 || s[1] > 0x82 {
		return false
	}
	body := s[2+max(0, int(s[1])-0x80):]
	return hasAnyPrefix(body, "\x02\x01\x00\x02", "\x02\x01\x00\x30", "\x02\x01\x01\x04", "\x02\x01\x03\x30")
}

func (n nesting) gzipped(s string) string {
	zr, err := gzip.NewReader(strings.NewReader(s))
	if err != nil {
		return s
	}
	if n.inflated == nil {
		n.inflated = new(int)
	}
	// A stream that is cut short still gives up its beginning, so an error changes nothing.
	plain, _ := io.ReadAll(io.LimitReader(zr, int64(maxInflated-*n.inflated+1)))
	clean := marker
	if *n.inflated += len(plain); *n.inflated <= maxInflated {
		if clean = n.content(string(plain)); clean == string(plain) {
			return s
		}
	}
	return deflate(clean)
}

func deflate(s string) string {
	var out bytes.Buffer
	zw := gzip.NewWriter(&out)
	_, _ = io.WriteString(zw, s) // a bytes.Buffer does not fail
	_ = zw.Close()
	return out.String()
}

// decodeBase64 takes either alphabet, and text that is cut short.
func decodeBase64(s string) (string, *base64.Encoding) {
	encoding := base64.StdEncoding
	if strings.ContainsAny(s, "-_") {
		encoding = base64.URLEncoding
	}
	plain, _ := encoding.WithPadding(base64.NoPadding).DecodeString(strings.TrimRight(s, "=\r\n"))
	return string(plain), encoding
}

func (n nesting) base64(s string) string {
	plain, encoding := decodeBase64(s)
	if clean := n.content(plain); clean != plain {
		return encoding.EncodeToString([]byte(clean))
	}
	return s
}

// isEncodedDocument reports the base64 of a pull secret, which is searched rather than removed.
func isEncodedDocument(s string) bool {
	plain, _ := decodeBase64(ahead(s, 0, 32))
	return strings.HasPrefix(plain, "{") && strings.Contains(plain, `"auths"`)
}

// decodePercent leaves a % that starts no escape as it is.
func decodePercent(s string) string {
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '%' && i+2 < len(s) {
			if n, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c, i = byte(n), i+2
			}
		}
		out = append(out, c)
	}
	return string(out)
}

// encodePercent escapes s in the manner of original: what was left bare there stays bare.
func encodePercent(s, original string) string {
	bare := only(alnums + "-_.~" + original)
	var out strings.Builder
	for _, c := range []byte(s) {
		if bare[c] && c != '%' {
			out.WriteByte(c)
		} else {
			out.Write([]byte{'%', "0123456789ABCDEF"[c>>4], "0123456789ABCDEF"[c&15]})
		}
	}
	return out.String()
}

func (n nesting) percent(s string) string {
	// A pull secret that went through Printf as the format: %22a became %!a(MISSING).
	if strings.Contains(s, "(MISSING)uths") {
		return marker
	}
	plain := decodePercent(s)
	if clean := n.content(plain); clean != plain {
		return encodePercent(clean, s)
	}
	return s
}

// recode replaces s[start:end] with what redact makes of it, and reports whether that differs.
func (sc *scanner) recode(start, end int, redact func(string) string) bool {
	value, clean := sc.s[start:end], marker
	if sc.maxEncoded == 0 || len(value) <= sc.maxEncoded {
		clean = redact(value)
	}
	if clean != value {
		sc.replace(start, end, clean)
	}
	return clean != value
}

// base64Word handles base64 with a telling start, and JSON web tokens.
func (sc *scanner) base64Word(i int, _ string) {
	s := sc.s
	if i < sc.base64End || !startsWord(s, i) {
		return
	}
	if token := jwt().FindString(s[i:]); token != "" {
		sc.remove(i, i+len(token))
		return
	}
	end := anyBase64Chars.end(s, i)
	if sc.base64End = end; end-i < 16 {
		return
	}
	head, _ := decodeBase64(ahead(s[:end], i, 32))
	if isBinaryKey(head) {
		end = keyMaterialEnd(s, base64Chars.end(s, i))
		sc.remove(i, end)
	} else if !sc.recode(i, end, sc.base64) {
		return
	}
	if len(s)-end <= 4 { // it may be wrapped
		sc.key = keyBlock{patience: 1, fields: countFields(behind(s, i+1, 512))}
	}
}

// jwt also matches a token that is cut short.
var jwt = sift.Lazy(`^eyJ[\w-]{7,}(?:\.[\w-]+)+`)

func (sc *scanner) percentWord(i int, _ string) {
	if i < sc.percentEnd || sc.s[i] != '%' {
		return
	}
	start := percentChars.start(sc.s, i, max(sc.done, sc.percentEnd))
	if byteAt(sc.s, start-1) == '\\' && start < i {
		start++
	}
	sc.percentEnd = percentChars.end(sc.s, i)
	if word := sc.s[start:sc.percentEnd]; decodePercent(word) != word {
		sc.recode(start, sc.percentEnd, sc.percent)
	}
}

var (
	dataURLHead    = sift.Lazy(`^data:[\w/+.;=-]*,`)
	ignitionSource = sift.Lazy(`[sS]ource\\*"?: *&?\\*["']?$`)
)

func (sc *scanner) dataURL(i int, _ string) {
	s := sc.s
	if byteAt(s, i+4) != ':' || !startsWord(s, i) || i < sc.percentEnd {
		return
	}
	head := dataURLHead().FindString(ahead(s, i, 96))
	start := i + len(head)
	if head != "" && ignitionSource().MatchString(behind(s, i, 24)) {
		end := urlChars.end(s, start)
		end = start + len(strings.TrimRight(s[start:end], "',)]}"))
		// The file's path is out of sight, so it cannot count as one that is kept.
		if sc.recode(i, end, func(url string) string { return sc.embeddedURL("", url) }) {
			return
		}
	}
	switch {
	case strings.HasSuffix(head, "base64,"):
		sc.base64End = anyBase64Chars.end(s, start)
		sc.recode(start, sc.base64End, sc.base64)
	case head != "":
		end := urlChars.end(s, start)
		sc.percentEnd = start + len(strings.TrimRight(s[start:end], "',)]}"))
		sc.recode(start, sc.percentEnd, sc.percent)
	}
}
