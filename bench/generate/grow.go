package main

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/archive"
)

var namespaceOf = regexp.MustCompile(`(?:^|/)namespaces/([^/]+)/`)

// grow writes a real must-gather, and then its namespaces again under other names until there are enough bytes.
// So the mix of logs, events and other objects, and what each costs, are the real one's.
func grow(out output, like string, size int64, random *rand.Rand) error {
	type file struct{ path, namespace, content string }
	var namespaced []file
	_, err := archive.Walk(context.Background(), like, archive.Options{}, func(entry archive.Entry) error {
		content, err := io.ReadAll(entry.Body)
		if err != nil {
			return err
		}
		if match := namespaceOf.FindStringSubmatch(entry.Path); match != nil {
			namespaced = append(namespaced, file{entry.Path, match[1], string(content)})
		}
		size -= int64(len(content))
		return out.add(entry.Path, content)
	})
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(namespaced, func(f file) bool { return f.content != "" }) {
		return errors.New(like + " has no namespaces to copy")
	}
	for size > 0 {
		suffix, digits := "-"+word(random, 5), random.Perm(len(hexDigits))
		for _, f := range namespaced {
			content := []byte(strings.ReplaceAll(f.content, "namespace: "+f.namespace+"\n", "namespace: "+f.namespace+suffix+"\n"))
			scrambleDigests(content, digits)
			size -= int64(len(content))
			if err := out.add(strings.Replace(f.path, "namespaces/"+f.namespace+"/", "namespaces/"+f.namespace+suffix+"/", 1), content); err != nil {
				return err
			}
		}
	}
	return nil
}

const hexDigits = "0123456789abcdef"

// scrambleDigests gives a copy its own ids and digests, so that sharing equal strings gains no more than in a real cluster.
func scrambleDigests(text []byte, digits []int) {
	const shortest = 12 // the last part of a UID; fractions of a second are shorter
	start := 0
	for i, c := range text {
		if '0' <= c && c <= '9' || 'a' <= c && c <= 'f' {
			continue
		}
		for j := start; i-start >= shortest && j < i; j++ {
			text[j] = hexDigits[digits[strings.IndexByte(hexDigits, text[j])]]
		}
		start = i + 1
	}
}
