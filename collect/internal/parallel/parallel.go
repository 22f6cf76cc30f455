// Package parallel runs work that reports its own failures.
package parallel

import "sync"

// Slots bound the work of several callers together. Their number is the channel's capacity.
type Slots chan struct{}

// Take waits for a slot, and returns the function that frees it.
func (s Slots) Take() (free func()) {
	s <- struct{}{}
	return func() { <-s }
}

// Each calls do for all values, in order and at most limit at once, and waits for the calls.
func Each[T any](limit int, values []T, do func(T)) {
	var calls sync.WaitGroup
	slots := make(Slots, limit)
	for _, v := range values {
		free := slots.Take()
		calls.Go(func() { defer free(); do(v) })
	}
	calls.Wait()
}
