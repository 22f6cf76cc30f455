package redact

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

const maxURL = 4096

// url removes the password of the URL whose :// or HTTP method is at i, and the tokens in its path and query.
func (sc *scanner) url(i int, slashes string) {
	i += len(slashes)
	url := ahead(sc.s, i, maxURL)
	end := urlChars.end(url, 0)
	// A backslash may be part of DOMAIN\user, or of the escape for & in JSON.
	for byteAt(url, end) == '\\' && alnumChars[byteAt(url, backslashChars.end(url, end))] {
		end = urlChars.end(url, backslashChars.end(url, end))
	}
	url = url[:end]
	if slashes[0] == ':' {
		from, to := passwordIn(url)
		sc.remove(i+from, i+to)
	}

	path, query, _ := strings.Cut(url, "?")
	sc.pathTokens(i, path[:wordChars.end(path, 0)])
	for at := i + len(path) + 1; query != ""; {
		name, rest, found := strings.Cut(query, "=")
		if !found {
			return
		}
		at, query = at+len(name)+1, rest
		if start := nameChars.start(name, len(name), 0); start == 0 || inQuery(name, start) || byteAt(name, start-1) == '\\' {
			sc.parameter(strings.TrimPrefix(name[start:], "u0026"), at)
		}
	}
}

var uuid = sift.Lazy(`^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$`)

// pathTokens removes the random elements of the host and path at i. For a webhook, less doubt is enough.
func (sc *scanner) pathTokens(i int, path string) {
	for start := range len(path) {
		if path[start] != '/' {
			continue
		}
		end := tokenChars.end(path, start+1)
		element := path[start+1 : end]
		isID := len(element) >= 10 && (alnumChars.all(element) || isMixed(element) || len(element) == 36 && uuid().MatchString(element)) &&
			strings.ContainsAny(element, digits) && !digitChars.all(element)
		if isToken(element) || isID && !strings.Contains(path, "/apis/admission") && rules.HookURL.get().MatchString(path[:start+1]) {
			sc.removeLater(i+start+1, i+end)
		}
	}
}

// inQuery reports whether the name at i is that of a URL's parameter.
func inQuery(s string, i int) bool { return hasAnySuffix(s[:i], "?", "&", `\u0026`, "&amp;") }

// parameter removes the value at i of a URL's parameter, but not the punctuation after the URL.
// Every CDN has its own name for a signature, so a random value goes unless its name is known to be harmless.
func (sc *scanner) parameter(name string, i int) {
	value := ahead(sc.s, i, maxURL)
	value = strings.TrimRight(value[:queryChars.end(value, 0)], ".,:;!?)]}")
	if len(value) == maxURL {
		value = sc.s[i:queryChars.end(sc.s, i)]
	}
	c := classify(name)
	if from, to := c.part(value); from < to {
		sc.removeLater(i+from, i+to)
		return
	}
	if len(value) < 8 || slices.Contains(rules.PublicParameters, strings.ToLower(name)) {
		return
	}
	plain := strings.TrimRight(decodePercent(value), "=")
	isSigned := c == ifRandom || strings.HasSuffix(strings.ToLower(name), "signature")
	if isSigned && bearerChars.all(plain) && strings.ContainsAny(plain, digits) && (!kubeNameChars.all(plain) || !strings.Contains(plain, "/")) ||
		isToken(plain) && !strings.Contains(plain, "=") || len(plain) >= 32 && hexChars.all(plain) {
		sc.removeLater(i, i+len(value))
	}
}

// passwordIn returns the bounds of the password in user:password@host/path.
// People leave @, / and # unescaped in proxy passwords, so net/url would not do.
func passwordIn(url string) (from, to int) {
	url, _, _ = strings.Cut(url, "://")
	colon := strings.IndexAny(url, ":/?[")
	if colon < 0 || url[colon] != ':' {
		// A long user with no password is a token.
		if at := strings.IndexByte(url, '@'); at > 0 && (colon < 0 || at < colon) && looksRandom(url[:at]) {
			return 0, at
		}
		return 0, 0
	}
	at := strings.IndexByte(url[colon:], '@')
	if at < 0 {
		return 0, 0
	}
	at += colon
	if port := digitChars.end(url, colon+1); port > colon+1 && port <= colon+6 && oneOf(url[port], `/?,\`) {
		return 0, 0
	}
	host := url[at:]
	if n := strings.IndexAny(host, `/,\`); n > 0 {
		host = host[:n]
	}
	at += strings.LastIndexByte(host, '@')
	if password := url[colon+1 : at]; (password == "" || password == "x-oauth-basic") && looksRandom(url[:colon]) {
		return 0, colon
	} else if hasAnyPrefix(url[at:], "@sha256:", "@sha512:") || isHarmless(password) && !isPath(password) {
		return 0, 0
	}
	return colon + 1, at
}

var (
	// certainLogin matches what comes before the @ for iSCSI and for Oracle.
	certainLogin = sift.Lazy(`(?:\biscsi:[^:@]*:|\bjdbc:oracle:\w+:[^/@]+/|\b(?:sqlplus|expdp|impdp|rman)(?: -\w+| target)* [^\s/@]+/)([^\s]+)$`)
	// possibleLogin also matches much else, such as mailto:a and host/a.
	possibleLogin = sift.Lazy(`(?:^|[\s"'=(\[,]|\\n)([\w.-]+)([:/])([^\s"'\\]+)$`)
	server        = sift.Lazy(`^(?:(tcp[46]?|unix|)\(|/\w|(?://)?[\w.\[\]-]+(:\d|/\w)?)`)
)

// connectionStrings removes the password before each @ in s[from:to] that is not part of a URL.
func (sc *scanner) connectionStrings(from, to int) {
	const maxLogin = 256
	for at := from; ; at++ {
		n := strings.IndexByte(sc.s[at:to], '@')
		if n < 0 {
			return
		}
		at += n
		after := ahead(sc.s, at+1, 128)
		word := sc.s[fieldChars.start(sc.s, at, at-maxLogin):at]
		word = word[strings.LastIndexByte(word, '"')+1:]
		isRelease := hasAnyPrefix(after, "sha256", "sha512") || byteAt(after, 0) == 'v' && digitChars[byteAt(after, 1)]
		if isRelease || !strings.ContainsAny(word, ":/") || strings.Contains(word, "://") || strings.Contains(word, `:\/`) {
			continue
		}
		if password := passwordBefore(behind(sc.s, at, len(word)+32), word, after); !isHarmless(password) {
			sc.removeLater(at-len(password), at)
		}
	}
}

// passwordBefore returns the password with which word ends, if any. context is word and some text before it.
func passwordBefore(context, word, after string) string {
	if m := certainLogin().FindStringSubmatch(context); m != nil {
		return m[1]
	}
	login, host := possibleLogin().FindStringSubmatch(word), server().FindStringSubmatch(after)
	if login == nil || host == nil || slices.Contains([]string{"mailto", "user", "serviceAccount", "email"}, login[1]) && host[1]+host[2] == "" {
		return ""
	}
	byColon, password := login[2] == ":", login[3]
	switch {
	case byColon && (strings.HasSuffix(host[0], "(") || len(host[0]) == len("/a") && host[0][0] == '/'): // MySQL's
	case strings.ContainsAny(password, ":/"):
		return ""
	case isMixed(password):
	case !byColon || host[2] == "" || isWords(password) && host[2][0] == ':' && strings.Contains(after, ":22") || digitChars.all(password):
		return ""
	}
	return password
}
