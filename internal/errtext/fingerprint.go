package errtext

import (
	"fmt"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
)

var (
	// The alphabet of generated names has no vowels.
	podSuffix = sift.Lazy(`(?:-[bcdfghjklmnpqrstvwxz2-9]{8,10})?-[bcdfghjklmnpqrstvwxz2-9]{5}(\b|_)`)
	variable  = sift.Lazy(`\[[0-9a-fA-F]*:[0-9a-fA-F:]+\]|\b(?:0x)?[0-9a-f]{8,}(?:-[0-9a-f]{4,12})*\b|(?:\d+(?:\.\d+)?(?:[hms]|[mnµ]s))+\b|\d+(?:[.:]\d+)*`)
)

// Fingerprint masks what differs between repeats of one error: numbers, ids, addresses and pod suffixes.
func Fingerprint(text string) string {
	text = podSuffix().ReplaceAllString(text, "-#$1")
	return strings.Join(strings.Fields(variable().ReplaceAllString(text, "#")), " ")
}

// Key is equal for errors that are one fault. Failed requests are, if they fail alike at one peer, whatever they were for.
func Key(message string) string {
	text := Telling(message)
	// A probe's peer is its own pod, which differs from replica to replica.
	if e, ok := request(text); ok && e.Host != "" && !e.Registry && !strings.Contains(text, "probe") {
		return fmt.Sprint(e.Layer, e.Fault, e.Host, e.Port, e.Status)
	}
	return Fingerprint(Clue(text))
}

var lastQuoted = sift.Finder(`"([^"]*)"[^"]*$`)

// KeyIn is Key for the errors of programs in many namespaces. A setting, file or secret that an error
// blames is another in each, and so is a loopback address or a bare name, while a registry that fails does so for every image.
func KeyIn(namespace, message string) string {
	text := Telling(message)
	switch e, isRequest := request(text); {
	case isRequest && e.Registry && e.Layer != neterr.HTTP:
		return fmt.Sprint(e.Layer, e.Fault, e.Host, e.Port)
	case isRequest && e.Registry:
		return Key(text) + e.Image
	case isRequest && e.Loopback() && !e.ForAPI(), e.Host != "" && !strings.ContainsAny(e.Host, ".:"):
		return Key(text) + namespace
	case !isRequest && ownWords(text):
		return Key(text) + namespace + lastQuoted(text)
	}
	return Key(text)
}
