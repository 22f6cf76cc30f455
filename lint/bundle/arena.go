package bundle

import "sync"

// An arena lends out parts of one block of memory, round and round. Files of every size then
// wait for a worker in the same few megabytes, and none of them becomes garbage.
type arena struct {
	mu     sync.Mutex
	freed  *sync.Cond
	memory []byte
	// loans are those from the oldest that is still out, and next is where the newest ends.
	loans []*loan
	next  int
}

type loan struct {
	bytes    []byte
	start    int
	returned bool
}

func newArena(size int) *arena {
	a := &arena{memory: make([]byte, size)}
	a.freed = sync.NewCond(&a.mu)
	return a
}

// borrow waits for room. The size must be less than the arena's.
func (a *arena) borrow(size int) *loan {
	a.mu.Lock()
	defer a.mu.Unlock()
	start, fits := a.place(size)
	for ; !fits; start, fits = a.place(size) {
		a.freed.Wait()
	}
	a.next = start + size
	a.loans = append(a.loans, &loan{bytes: a.memory[start:a.next:a.next], start: start})
	return a.loans[len(a.loans)-1]
}

// place leaves a gap before the oldest loan, so that a full arena does not look like an empty one.
func (a *arena) place(size int) (start int, fits bool) {
	if len(a.loans) == 0 {
		return 0, true
	}
	switch oldest := a.loans[0].start; {
	case a.next < oldest:
		return a.next, a.next+size < oldest
	case a.next+size <= len(a.memory):
		return a.next, true
	default:
		return 0, size < oldest
	}
}

func (a *arena) giveBack(l *loan) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for l.returned = true; len(a.loans) > 0 && a.loans[0].returned; {
		a.loans = a.loans[1:]
	}
	a.freed.Broadcast()
}
