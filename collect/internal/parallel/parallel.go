// Package parallel runs work that reports its own failures.
package parallel

import "golang.org/x/sync/errgroup"

// Each calls do for all values, in order and at most limit at once, and waits for the calls.
func Each[T any](limit int, values []T, do func(T)) {
	var g errgroup.Group
	g.SetLimit(limit)
	for _, v := range values {
		g.Go(func() error { do(v); return nil })
	}
	_ = g.Wait()
}
