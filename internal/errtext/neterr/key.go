package neterr

import (
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
)

// Literals returns texts of which every failed request holds one.
func Literals() []string {
	all := slices.Clone(toolWords[:])
	for _, w := range wordings {
		// These are too common to stop at; the words that must come before them are not.
		if w.text != ": not found" && w.text != "status code " && w.text != "StatusCode: " {
			all = append(all, w.text)
		}
	}
	for _, ending := range lookupEndings {
		all = append(all, ending.text)
	}
	return append(all, "failed to resolve reference", "eading manifest ", "pinging container registry", "pinging docker registry", "etching blob", "bearer token: ")
}

// Key is equal for errors that differ only in what changes from try to try:
// the local port, the time, the resource asked for.
func Key(text string) (string, bool) {
	e, ok := Parse(text)
	if !ok {
		return "", false
	}
	k := strconv.AppendInt(make([]byte, 0, 256), int64(e.Layer), 10)
	for _, field := range [...]string{string(e.Fault), e.Host, e.Name, e.Image, e.Authority, strings.Join(e.ValidFor, ",")} {
		k = append(append(k, '|'), field...)
	}
	for _, number := range [...]int64{int64(e.Port), int64(e.Status), e.Bound.Unix()} {
		k = strconv.AppendInt(append(k, '|'), number, 10)
	}
	for _, flag := range [...]bool{e.Proxy, e.Registry, e.Mirror} {
		k = strconv.AppendBool(k, flag)
	}
	// A registry has many addresses, and each try may get another.
	if !e.Registry || e.Proxy {
		k = e.Dialled.AppendTo(k)
	}
	return string(e.Resolver.AppendTo(append(k, '|'))), true
}

// ParseAfter is Parse for a line that is known to tell of a failed request, and the lines before it.
// A registry's list of errors comes on lines of its own, below the one that names the image.
func ParseAfter(before []string, line string) Error {
	e, _ := Parse(line)
	if e.Registry && e.Host == "" && e.Image == "" {
		e.Image = imageIn(strings.Join(before, " "))
		e.Host, e.Port = registryOf(e.Image)
	}
	return e
}

// Memo holds what each of some lines says, from when that is first asked. Many checks ask about every failed request.
type Memo []atomic.Pointer[Error]

// At is ParseAfter for the line with that index.
func (m Memo) At(i int, before []string, line string) Error {
	if m[i].Load() == nil {
		m[i].Store(new(ParseAfter(before, line)))
	}
	return *m[i].Load()
}
