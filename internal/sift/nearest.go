package sift

import (
	"slices"
	"strings"
)

// Nearest returns the candidate that typed is, or is a slip of, or "".
func Nearest(typed string, candidates []string) string {
	if slices.Contains(candidates, typed) {
		return typed
	}
	best, least := "", 1+min(2, len(typed)/4)
	for _, candidate := range candidates {
		if cost := EditDistance(strings.ToLower(typed), strings.ToLower(candidate)); cost < least {
			best, least = candidate, cost
		}
	}
	return best
}

// EditDistance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func EditDistance(a, b string) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = i + j
			case a[i-1] == b[j-1]:
				cost[i][j] = cost[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				cost[i][j] = 1 + min(cost[i-2][j-2], cost[i-1][j], cost[i][j-1])
			default:
				cost[i][j] = 1 + min(cost[i-1][j-1], cost[i-1][j], cost[i][j-1])
			}
		}
	}
	return cost[len(a)][len(b)]
}
