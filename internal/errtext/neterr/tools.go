package neterr

import (
	"strconv"
	"strings"
)

// curlWordings are tried in order.
var curlWordings = [...]wording{
	{text: "Could not resolve ", layer: Lookup, fault: LookupFailed},
	{text: "Resolving timed out", layer: Lookup, fault: Timeout},
	{text: "Connection refused", layer: Connect, fault: Refused},
	{text: "No route to host", layer: Connect, fault: NoRoute},
	{text: "Network is unreachable", layer: Connect, fault: NetworkUnreachable},
	{text: "Connection timed out", layer: Connect, fault: Timeout},
	{text: "Timeout was reached", layer: Connect, fault: Timeout},
	{text: "Operation timed out", layer: HTTP, fault: Timeout},
	{text: "t connect to server", layer: Connect, fault: Refused}, // "Couldn't" and "Could not"
	{text: "Connection reset by peer", layer: Connect, fault: Reset},
	{text: "SSL_ERROR_SYSCALL", layer: Connect, fault: EOF},
	{text: "unexpected eof while reading", layer: Connect, fault: EOF},
	{text: "Empty reply from server", layer: Connect, fault: EOF},
	{text: "certificate has expired", layer: TLS, fault: Expired},
	{text: "certificate is not yet valid", layer: TLS, fault: NotYetValid},
	{text: "SSL certificate problem", layer: TLS, fault: UnknownAuthority},
	{text: "issuer is not recognized", layer: TLS, fault: UnknownAuthority},
	{text: "no alternative certificate subject name", layer: TLS, fault: WrongName},
	{text: "alert internal error", layer: TLS, fault: InternalError},
	{text: "wrong version number", layer: TLS, fault: NotTLS},
	{text: "Received HTTP code ", layer: HTTP, fault: Status},
	{text: "CONNECT tunnel failed, response ", layer: HTTP, fault: Status},
	{text: "returned error: ", layer: HTTP, fault: Status},
}

// toolWords are those that readTool starts from.
var toolWords = [...]string{"The connection to the server ", "curl: (", "Could not resolve host: "}

// readTool reads the sentences into which oc and curl turn an error.
func (e *Error) readTool(text string) (start, end int, ok bool) {
	const oc, refused = "The connection to the server ", " was refused"
	if start = strings.Index(text, oc); start >= 0 {
		server := leading(text[start+len(oc):], isWordByte)
		if end = start + len(oc) + len(server); strings.HasPrefix(text[end:], refused) {
			e.Layer, e.Fault, e.Dialled = Connect, Refused, parseAddrPort(server)
			e.Host, e.Port = splitHostPort(server)
			return start, end + len(refused), true
		}
	}
	if start = strings.Index(text, "curl: ("); start < 0 {
		if start = strings.Index(text, "Could not resolve host: "); start < 0 {
			return 0, 0, false
		}
	}
	return start, len(text), e.readCurl(text[start:])
}

func (e *Error) readCurl(text string) bool {
	for _, w := range curlWordings {
		_, rest, found := strings.Cut(text, w.text)
		if !found {
			continue
		}
		e.Layer, e.Fault = w.layer, w.fault
		e.Proxy = strings.Contains(text, "CONNECT") || strings.HasPrefix(rest, "proxy: ")
		switch w.fault {
		case LookupFailed:
			_, rest, _ = strings.Cut(rest, ": ")
			e.Name = leading(rest, isNameByte)
		case Status:
			e.Status = statusAt(rest)
		default:
			e.readCurlPeer(text)
		}
		return true
	}
	return false
}

// readCurlPeer reads "to HOST port PORT" and the older "to HOST:PORT".
func (e *Error) readCurlPeer(text string) {
	for _, marker := range [...]string{"Failed to connect to ", "Failed connect to ", "in connection to "} {
		if _, rest, ok := strings.Cut(text, marker); ok {
			peer := leading(rest, isWordByte)
			if port, ok := strings.CutPrefix(rest[len(peer):], " port "); ok {
				e.Host = peer
				e.Port, _ = strconv.Atoi(leading(port, isDigit))
			} else {
				e.Host, e.Port = splitHostPort(peer)
			}
			return
		}
	}
}
