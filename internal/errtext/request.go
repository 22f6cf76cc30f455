package errtext

import (
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// foreignFaults are the words of the C library, Node, Java, nginx and the databases' clients.
var foreignFaults = [...]struct {
	said  func(string) bool
	layer neterr.Layer
	fault neterr.Fault
}{
	{matcher(`EAI_AGAIN|Temporary failure in name resolution`), neterr.Lookup, neterr.LookupFailed},
	{matcher(`getaddrinfo ENOTFOUND|UnknownHostException|Name or service not known|Name does not resolve|host not found in`), neterr.Lookup, neterr.NoSuchHost},
	{matcher(`EHOSTUNREACH|No route to host`), neterr.Connect, neterr.NoRoute},
	{matcher(`ETIMEDOUT|connect(?:ion)? timed out`), neterr.Connect, neterr.Timeout},
	{matcher(`ECONNREFUSED|Connection refused|Can't connect to \w+ server`), neterr.Connect, neterr.Refused},
}

// sourceLine looks like a host and its port.
var sourceLine = sift.Lazy(`\.(?:go|java|kt|rb|[jt]s|py|rs|cs|php|cc?|conf):\d+`)

// foreignPeer is a name after words that announce one, or a name or address with a port.
var foreignPeer = sift.Lazy(`(?:\bhost=|upstream |host name |server (?:at|on) |on host |ENOTFOUND |EAI_AGAIN |HostException: |https?://)['"]?([a-z0-9][\w.-]*)` +
	`(?:(?::|[^:]*\bport[= ])(\d+))?|[ (/]([a-z][\w.-]*|\d+\.\d+\.\d+\.\d+|\[[0-9a-f]*:[0-9a-f:]+\]):(\d{2,5})\b`)

// request reads a failed request in the words of Go, or of another runtime.
func request(text string) (neterr.Error, bool) {
	e, ok := neterr.Parse(text)
	if ok && (e.Host != "" || e.Registry || e.Proxy) {
		return e, true
	}
	for _, foreign := range foreignFaults {
		if !foreign.said(text) {
			continue
		}
		if m := foreignPeer().FindStringSubmatch(sourceLine().ReplaceAllString(text, "")); m != nil {
			port, _ := strconv.Atoi(m[2] + m[4])
			return neterr.Error{Layer: foreign.layer, Fault: foreign.fault, Host: strings.Trim(m[1]+m[3], "[]."), Port: port}, true
		} else if foreign.layer == neterr.Lookup {
			return neterr.Error{Layer: foreign.layer, Fault: foreign.fault}, true
		}
	}
	return e, ok
}
