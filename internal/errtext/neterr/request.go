package neterr

import (
	"net/netip"
	"strconv"
	"strings"
)

// wrappers are the words that Go puts between a request's URL and its innermost error.
var wrappers = [...]string{
	"dial tcp: ", "dial tcp4: ", "dial tcp6: ", "proxyconnect tcp: ", "tls: failed to verify certificate: ", "remote error: ",
	"net/http: ", "http: ", "http2: ", "error dialing backend: ",
}

// lastURL returns the last URL in text, and what follows it.
func lastURL(text string) (scheme, authority, path, rest string) {
	i := strings.LastIndexByte(text, ':') // LastIndex would hash every byte
	for i >= 0 && !strings.HasPrefix(text[i:], "://") {
		i = strings.LastIndexByte(text[:i], ':')
	}
	switch {
	case i < 0:
		return "", "", "", ""
	case strings.HasSuffix(text[:i], "https"):
		scheme = "https"
	case strings.HasSuffix(text[:i], "http"):
		scheme = "http"
	default:
		return "", "", "", ""
	}
	url := strings.TrimRight(leading(text[i+3:], isURLByte), ":,")
	rest = text[i+3+len(url):]
	url, _, _ = strings.Cut(url, "?")
	authority = leading(url, func(c byte) bool { return c != '/' })
	path = url[len(authority):]
	return scheme, authority[strings.LastIndexByte(authority, '@')+1:], path, rest
}

// readRequest takes the URL from the text before an error, unless another sentence stands between them.
func (e *Error) readRequest(before string) {
	const longestGap = 100
	scheme, authority, path, rest := lastURL(before)
	host, port := splitHostPort(authority)
	if host == "" || len(skipQuery(rest)) > longestGap {
		return
	}
	// A lookup that is not a proxy's is of the URL's own host.
	if e.Layer == Lookup && !e.Proxy && !strings.EqualFold(e.Name, host) && !strings.Contains(rest, "proxyconnect") {
		return
	}
	if port == 0 {
		if port = 443; scheme == "http" {
			port = 80
		}
	}
	e.Host, e.Port, e.Path = host, port, path
}

// skipQuery passes over the rest of a URL whose "&" was written as an escape.
func skipQuery(rest string) string {
	if strings.HasPrefix(strings.TrimLeft(rest, `\`), "u00") {
		return rest[len(leading(rest, func(c byte) bool { return c != '"' && c != ' ' })):]
	}
	return rest
}

// followsRequest reports whether an error after this text is the direct outcome of a request.
func followsRequest(before string) bool {
	before = trimSuffixes(before, wrappers[:]...)
	for _, withoutURL := range [...]string{"Unable to connect to the server: ", "failed to GET route: "} {
		if strings.HasSuffix(before, withoutURL) {
			return true
		}
	}
	scheme, _, _, rest := lastURL(before)
	gap := strings.Trim(skipQuery(rest), `\"': `)
	return scheme != "" && (gap == "" || gap == "failed")
}

func splitHostPort(authority string) (host string, port int) {
	host = authority
	if i := strings.LastIndexByte(authority, ':'); i >= 0 && (strings.IndexByte(authority, ':') == i || authority[i-1] == ']') {
		if number, err := strconv.ParseUint(authority[i+1:], 10, 16); err == nil {
			port = int(number)
		}
		host = authority[:i]
	}
	return strings.TrimSuffix(strings.Trim(host, "[]"), "."), port
}

func parseAddrPort(text string) netip.AddrPort {
	address, _ := netip.ParseAddrPort(text) // a name or a masked address leaves it invalid
	return address
}
