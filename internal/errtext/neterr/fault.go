package neterr

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/bundlelint/bundlelint/internal/literals"
)

// context is what must come before a wording for it to be about a request.
type context int

const (
	anywhere context = iota
	// afterRequest: directly after a URL, a socket's addresses or oc's "Unable to connect".
	afterRequest
	inPull
)

type wording struct {
	text  string
	layer Layer
	fault Fault
	needs context
}

// wordings are tried in order, so that a precise cause wins over the deadline that it used up.
var wordings = [...]wording{
	{"x509: ", TLS, BadCertificate, anywhere},
	{"connection refused", Connect, Refused, anywhere},
	{"no route to host", Connect, NoRoute, anywhere},
	{"network is unreachable", Connect, NetworkUnreachable, anywhere},
	{"i/o timeout", Connect, Timeout, anywhere},
	{"connection timed out", Connect, Timeout, anywhere},
	{"connect: operation timed out", Connect, Timeout, anywhere},
	{"connection reset by peer", Connect, Reset, anywhere},
	{"TLS handshake timeout", TLS, HandshakeTimeout, anywhere},
	{"tls: internal error", TLS, InternalError, anywhere},
	{"tls: bad certificate", TLS, ClientRejected, afterRequest},
	{"tls: expired certificate", TLS, ClientRejected, afterRequest},
	{"tls: unknown certificate authority", TLS, ClientRejected, afterRequest},
	{"server gave HTTP response to HTTPS client", TLS, NotTLS, anywhere},
	{"tls: first record does not look like a TLS handshake", TLS, NotTLS, afterRequest},
	{"tls: oversized record received", TLS, NotTLS, afterRequest},

	{"manifest unknown", HTTP, ManifestUnknown, anywhere},
	{"name unknown", HTTP, ManifestUnknown, inPull},
	{"blob unknown", HTTP, ManifestUnknown, inPull},
	{"was deleted or has expired", HTTP, ManifestUnknown, inPull},
	{"toomanyrequests", HTTP, RateLimited, anywhere},
	{"too many requests to registry", HTTP, RateLimited, anywhere},
	{"unauthorized: authentication required", HTTP, Unauthorized, anywhere},
	{"access to the requested resource is not authorized", HTTP, Unauthorized, anywhere},
	{"requested access to the resource is denied", HTTP, Unauthorized, anywhere},
	{"pull access denied", HTTP, Unauthorized, anywhere},
	{"invalid username/password", HTTP, Unauthorized, inPull},
	{"authentication required", HTTP, Unauthorized, inPull},
	{"no basic auth credentials", HTTP, Unauthorized, inPull},
	{"unauthorized: ", HTTP, Unauthorized, inPull},
	{": denied", HTTP, Unauthorized, inPull},
	{"unexpected HTTP status: ", HTTP, Status, inPull},
	{"invalid status code from registry ", HTTP, Status, inPull},
	{"StatusCode: ", HTTP, Status, inPull},
	{"error parsing HTTP ", HTTP, Status, inPull},
	{"status code ", HTTP, Status, inPull},
	{"unexpected status: ", HTTP, Status, inPull},
	{"unexpected status from ", HTTP, Status, inPull},
	{": not found", HTTP, ManifestUnknown, inPull},

	{": EOF", Connect, EOF, afterRequest},
	{": unexpected EOF", Connect, EOF, afterRequest},
	{"request canceled while waiting for connection", Connect, Timeout, anywhere},
	{"context deadline exceeded", HTTP, Timeout, afterRequest},
	{"net/http: request canceled", HTTP, Timeout, afterRequest},
	{"timeout awaiting response headers", HTTP, Timeout, anywhere},

	// Go reports a proxy's answer to CONNECT as the bare text of its status.
	{": Forbidden", HTTP, Status, afterRequest},
	{": Service Unavailable", HTTP, Status, afterRequest},
	{": Bad Gateway", HTTP, Status, afterRequest},
	{": Gateway Timeout", HTTP, Status, afterRequest},
	{": Proxy Authentication Required", HTTP, Status, afterRequest},
}

// faultWords finds the wordings, by their indexes, and after them toolWords. Logs repeat a failed request thousands of times.
var faultWords = sync.OnceValue(func() *literals.Index {
	var texts []string
	for _, w := range wordings {
		texts = append(texts, w.text)
	}
	return literals.New(append(texts, toolWords[:]...))
})

// readFault finds the innermost error, and returns where its words start and end.
func (e *Error) readFault(text string) (start, end int, ok bool) {
	var room [8]literals.Match
	found := faultWords().Find(room[:0], literals.Bytes(text))
	slices.SortFunc(found, func(a, b literals.Match) int { return cmp.Or(a.Literal-b.Literal, a.Start-b.Start) })
	if len(found) > 0 && found[len(found)-1].Literal >= len(wordings) {
		if start, end, ok = e.readTool(text); ok {
			return start, end, true
		}
	}
	for i, match := range found {
		if match.Literal >= len(wordings) || i > 0 && found[i-1].Literal == match.Literal {
			continue
		}
		w, at := &wordings[match.Literal], match.Start
		start, end = at+len(w.text)-len(strings.TrimPrefix(w.text, ": ")), at+len(w.text)
		if w.needs == afterRequest && !followsRequest(text[:start]) || w.needs == inPull && !isPull(text[:at], "") {
			continue
		}
		*e = Error{Layer: w.layer, Fault: w.fault}
		switch {
		case w.fault == BadCertificate:
			end += e.readCertificate(text[end:])
		case w.fault == Status && w.needs == afterRequest:
			e.Status, e.Proxy = statusNamed(text[start:end]), true
		case w.fault == Status:
			length := e.readRegistryStatus(text[end:])
			if length == 0 {
				continue
			}
			end += length
		case w.text == ": not found" && !strings.Contains(text[:at], "failed to resolve reference"):
			continue
		case w.layer == HTTP && w.fault != Timeout:
			e.Registry, end = true, end+phraseLength(text[end:])
		case w.layer == Connect:
			start = e.readSocket(text, start)
		}
		return start, end, true
	}
	return 0, 0, false
}

func statusNamed(name string) int {
	for _, code := range [...]int{
		http.StatusForbidden, http.StatusProxyAuthRequired, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout,
	} {
		if http.StatusText(code) == name {
			return code
		}
	}
	return 0
}

// readRegistryStatus reads a status code at the start of text or, as containerd
// puts it, after a URL. It returns the length read, which is 0 without a code.
func (e *Error) readRegistryStatus(text string) int {
	at := 0
	if statusAt(text) == 0 {
		if at = strings.Index(text, ": ") + 2; at < 2 {
			return 0
		}
	}
	switch e.Status = statusAt(text[at:]); e.Status {
	case 0:
		return 0
	case http.StatusUnauthorized, http.StatusForbidden:
		e.Fault = Unauthorized
	case http.StatusNotFound:
		e.Fault = ManifestUnknown
	case http.StatusTooManyRequests:
		e.Fault = RateLimited
	}
	e.Registry = true
	return at + phraseLength(text[at:])
}

// statusAt returns the HTTP error code with which text starts, or 0.
func statusAt(text string) int {
	if code, _ := strconv.Atoi(leading(text, isDigit)); code >= 400 && code < 600 {
		return code
	}
	return 0
}

// readSocket reads the "dial tcp ADDRESS: connect: " or "read tcp LOCAL->PEER: "
// that stands before an error at start, and returns where that begins.
func (e *Error) readSocket(text string, start int) int {
	before := trimSuffixes(text[:start], "connect: ", "getsockopt: ", "read: ", "write: ")
	before, ok := strings.CutSuffix(before, ": ")
	if !ok {
		return start
	}
	space := strings.LastIndexByte(before, ' ')
	verb, address := strings.TrimRight(before[:max(space, 0)], "46"), before[space+1:]
	for _, operation := range [...]string{"dial tcp", "read tcp", "write tcp", "dial udp", "read udp"} {
		if strings.HasSuffix(verb, operation) {
			if _, peer, both := strings.Cut(address, ">"); both {
				address = peer
			} else if _, peer, both := strings.Cut(address, `\u003e`); both {
				address = peer
			}
			if e.Dialled = parseAddrPort(address); !e.Dialled.IsValid() {
				e.Host, e.Port = splitHostPort(address)
			}
			return len(verb) - len(operation)
		}
	}
	return start
}
