// Package image finds why images that the platform needs cannot be pulled.
package image

import (
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return []*lint.Check{pullUnauthorized(), manifestUnknown(), registryUnreachable()}
}

// answerPatience is short, since a registry that has said no will say so again.
const answerPatience = time.Minute

// refusedPulls returns the needed pulls that a registry answered with a fault, by registry.
func refusedPulls(b *bundle.Bundle, fault neterr.Fault) []ongoing.Failures {
	return ongoing.Find(b, answerPatience, func(s ongoing.Signal) bool {
		return s.Err.Fault == fault && ongoing.NeededPull(b, s)
	}).ByRegistry()
}

// describe names the failures' image for a summary, with its digest cut short.
func describe(failures ongoing.Failures) string {
	const digestShown = 12
	image := failures.Image()
	if name, digest, ok := strings.Cut(image, "@sha256:"); ok && len(digest) > digestShown {
		image = name + "@sha256:" + digest[:digestShown]
	}
	if image == "" {
		return "a platform image"
	}
	for _, f := range failures {
		if f.Err.Image != "" && f.Err.Image != failures.Image() {
			return image + " and other images"
		}
	}
	return image
}

// source names the registry that was asked, and says if it is a mirror.
func source(f ongoing.Failure) string {
	if f.Err.Mirror && f.Err.Host != "" {
		return "the mirror " + f.Registry()
	}
	return f.Registry()
}
