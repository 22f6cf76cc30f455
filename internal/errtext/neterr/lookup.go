package neterr

import "strings"

// lookupEndings are the words of Go's own resolver and of the C library's.
var lookupEndings = [...]struct {
	text  string
	fault Fault
}{
	{"no such host", NoSuchHost},
	{"Name or service not known", NoSuchHost},
	{"No address associated with hostname", NoSuchHost},
	{"server misbehaving", ServerMisbehaving},
	{"connection refused", Refused},
	{"i/o timeout", Timeout},
	{"no route to host", NoRoute},
	{"network is unreachable", NetworkUnreachable},
	{"cannot assign requested address", NetworkUnreachable},
	{"lame referral", ServerMisbehaving},
	{"cannot unmarshal DNS message", ServerMisbehaving},
	{"no answer from DNS server", ServerMisbehaving},
	{"Temporary failure in name resolution", LookupFailed},
	{"operation not permitted", LookupFailed},
	{"device or resource busy", LookupFailed},
}

// readLookup reads "lookup NAME on RESOLVER: ERROR", of which " on RESOLVER" is optional.
func (e *Error) readLookup(text string) (start, end int, ok bool) {
	const verb = "lookup "
	for from := 0; ; from = start + len(verb) {
		i := strings.Index(text[from:], verb)
		if i < 0 {
			return 0, 0, false
		}
		start = from + i
		name := leading(text[start+len(verb):], isNameByte)
		rest, resolver := text[start+len(verb)+len(name):], ""
		if after, named := strings.CutPrefix(rest, " on "); named {
			resolver = strings.TrimSuffix(leading(after, isWordByte), ":")
			rest = after[len(resolver):]
		}
		if name == "" || !strings.HasPrefix(rest, ": ") {
			continue
		}
		if fault, length := lookupEnding(rest[2:]); length > 0 {
			*e = Error{Layer: Lookup, Fault: fault, Name: strings.TrimSuffix(name, "."), Resolver: parseAddrPort(resolver).Addr()}
			return start, len(text) - len(rest) + 2 + length, true
		}
	}
}

func lookupEnding(text string) (fault Fault, length int) {
	rest := text
	if hasPrefixAny(rest, "read udp ", "write udp ", "dial udp ", "read tcp ", "dial tcp ") {
		_, rest, _ = strings.Cut(rest, ": ")
		for _, call := range [...]string{"read: ", "write: ", "connect: ", "getsockopt: "} {
			rest = strings.TrimPrefix(rest, call)
		}
	}
	for _, ending := range lookupEndings {
		if strings.HasPrefix(rest, ending.text) {
			return ending.fault, len(text) - len(rest) + len(ending.text)
		}
	}
	return "", 0
}

// IsService reports whether a name is that of a Service. Outside hosts can have "svc" among their labels too.
func IsService(name string) bool {
	name = strings.TrimSuffix(name, ".")
	return strings.HasSuffix(name, ".svc") || strings.HasSuffix(name, ".cluster.local") || strings.Contains(name, ".svc.cluster.local.")
}
