// Package sift picks from lists and texts, in the few ways that the standard library lacks.
package sift

import (
	"slices"
	"strings"
	"time"
)

// Where returns the items that satisfy keep.
func Where[S ~[]T, T any](items S, keep func(T) bool) S {
	kept := items[:0:0]
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Group gathers the items that have the same key, in the order of their first
// appearance, so that one fault with many victims becomes one finding.
func Group[S ~[]T, T any, K comparable](items S, key func(T) K) []S {
	var groups []S
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, known := index[k]; !known {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], item)
	}
	return groups
}

// GroupInTime is Group for faults that have an onset, which may be zero. It keeps apart those that began more than
// a day apart, since an old fault and a new one seldom have one cause. Each group starts with its oldest.
func GroupInTime[S ~[]T, T any](items S, fault func(T) (key string, onset time.Time)) []S {
	type dated struct {
		item  T
		key   string
		onset time.Time
	}
	all := make([]dated, len(items))
	for i, item := range items {
		all[i].item = item
		all[i].key, all[i].onset = fault(item)
	}
	var groups []S
	for _, alike := range Group(all, func(d dated) string { return d.key }) {
		known, unknown := Where(alike, func(d dated) bool { return !d.onset.IsZero() }), Where(alike, func(d dated) bool { return d.onset.IsZero() })
		slices.SortStableFunc(known, func(a, b dated) int { return a.onset.Compare(b.onset) })
		for i, d := range append(known, unknown...) {
			if i == 0 || i < len(known) && d.onset.Sub(known[i-1].onset) > 24*time.Hour {
				groups = append(groups, nil)
			}
			groups[len(groups)-1] = append(groups[len(groups)-1], d.item)
		}
	}
	return groups
}

// ContainsAny reports whether text holds one of the parts.
func ContainsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
