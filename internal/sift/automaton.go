package sift

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"sync"
	"sync/atomic"
	"unicode/utf8"
)

// An automaton tells whether a compiled expression matches, with one look-up for each byte.
// Its states are made as texts first lead to them. It is safe for concurrent use.
type automaton struct {
	program *syntax.Prog
	start   *state
	// matched and refused are final.
	matched, refused *state

	mu      sync.Mutex
	states  map[string]*state
	visited []bool
}

// A state is the instructions that wait for the next character, and the sort of the one before.
type state struct {
	next    [endOfText + 1]atomic.Pointer[state]
	waiting []uint32
	before  rune
	final   bool
}

const (
	endOfText = utf8.RuneSelf
	// mostStates bounds the memory of an expression such as "a.{80}b" to 2 MiB.
	mostStates = 2 << 10
)

// newAutomaton takes a valid expression.
func newAutomaton(expression string) *automaton {
	parsed, _ := syntax.Parse(expression, syntax.Perl)
	program, _ := syntax.Compile(parsed.Simplify())
	return &automaton{
		program: program, start: &state{before: -1}, matched: &state{final: true}, refused: &state{final: true},
		states: map[string]*state{}, visited: make([]bool, len(program.Inst)),
	}
}

// matches does not know the answer for a text that leads past ASCII or to too many states.
func (a *automaton) matches(text string) (matched, known bool) {
	s := a.start
	for i := 0; !s.final; i++ {
		c := byte(endOfText)
		if i < len(text) {
			if c = text[i]; c >= utf8.RuneSelf {
				return false, false
			}
		}
		next := s.next[c].Load()
		if next == nil {
			if next = a.extend(s, c); next == nil {
				return false, false
			}
		}
		s = next
	}
	return s == a.matched, true
}

func (a *automaton) extend(from *state, c byte) *state {
	a.mu.Lock()
	defer a.mu.Unlock()
	r := rune(c)
	if c == endOfText {
		r = -1
	}
	waiting, matched := a.step(from, r)
	var to *state
	switch {
	case matched:
		to = a.matched
	case r < 0, len(waiting) == 0 && a.program.StartCond()&syntax.EmptyBeginText != 0:
		to = a.refused
	default:
		to = a.stateOf(waiting, r)
	}
	from.next[c].Store(to)
	return to
}

// step follows all that needs no character, from a state and from a new start, and then takes r.
func (a *automaton) step(from *state, r rune) (waiting []uint32, matched bool) {
	clear(a.visited)
	between := syntax.EmptyOpContext(from.before, r)
	for stack := append(append(make([]uint32, 0, 64), from.waiting...), uint32(a.program.Start)); len(stack) > 0; {
		at := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; a.visited[at] {
			continue
		}
		a.visited[at] = true
		switch instruction := &a.program.Inst[at]; instruction.Op {
		case syntax.InstMatch:
			return nil, true
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			stack = append(stack, instruction.Out, instruction.Arg)
		case syntax.InstCapture, syntax.InstNop:
			stack = append(stack, instruction.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(instruction.Arg)&^between == 0 {
				stack = append(stack, instruction.Out)
			}
		default:
			if r >= 0 && instruction.MatchRune(r) {
				waiting = append(waiting, instruction.Out)
			}
		}
	}
	slices.Sort(waiting)
	return slices.Compact(waiting), false
}

// stateOf returns nil once there are too many.
func (a *automaton) stateOf(waiting []uint32, before rune) *state {
	switch {
	case syntax.IsWordChar(before):
		before = 'a'
	case before != '\n':
		before = ' '
	}
	key := append(make([]byte, 0, 128), byte(before))
	for _, at := range waiting {
		key = binary.AppendUvarint(key, uint64(at))
	}
	known := a.states[string(key)]
	if known == nil && len(a.states) < mostStates {
		known = &state{waiting: waiting, before: before}
		a.states[string(key)] = known
	}
	return known
}
