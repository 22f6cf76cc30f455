package documents

import "fmt"

// writer builds the JSON text of one value, and an index of the parts that are looked at afterwards.
// Every reader writes through it, so all agree on lines, duplicate keys and depth.
type writer struct {
	buf      []byte
	nodes    []node // in document order; nodes[0] is the value itself
	open     []frame
	line     int // the source line that the end of buf stands for
	erased   bool
	maxDepth int
	// keepHistory is Options.KeepHistory.
	keepHistory bool
}

// node locates a member, an element or the root in writer.buf.
type node struct {
	start       int // of its comma, if it has one
	key, keyEnd int // with the quotes; an empty range for an element
	end         int // zero while unfinished
	next        int // index of the first node that is not inside this one
	line        int // of the opening bracket
	bracket     byte
	erased      bool
}

// frame is an object or array that is still being written.
type frame struct {
	node    int
	indexed bool // whether the nodes inside outlive it
}

// erasedByte overwrites what is to be left out, so that offsets stay valid. JSON never contains it.
const erasedByte = 0

func (w *writer) reset(line int) {
	w.buf, w.open, w.line, w.erased = w.buf[:0], w.open[:0], line, false
	w.nodes = append(w.nodes[:0], node{next: 1})
}

// reserve makes room for the JSON of so much source, so that the buffer seldom grows in steps.
func (w *writer) reserve(size int) {
	if cap(w.buf) < size {
		w.buf = make([]byte, 0, max(size+size/8, 2*cap(w.buf)))
	}
	if w.nodes == nil {
		w.nodes, w.open = make([]node, 0, 64), make([]frame, 0, 16)
	}
}

// advance moves to a source line. It never moves back.
func (w *writer) advance(line int) {
	for ; w.line < line; w.line++ {
		w.buf = append(w.buf, '\n')
	}
}

// begin starts an element, or a member whose key the caller appends next.
func (w *writer) begin(line int) {
	start := len(w.buf)
	if top := w.open[len(w.open)-1]; top.node != len(w.nodes)-1 {
		w.buf = append(w.buf, ',')
		if !top.indexed && w.nodes[top.node].bracket == '[' {
			w.nodes = w.nodes[:top.node+1] // nothing will look at the earlier elements
		}
	}
	w.advance(line)
	w.nodes = append(w.nodes, node{start: start, key: len(w.buf), keyEnd: len(w.buf), next: len(w.nodes) + 1})
}

func (w *writer) endKey() {
	w.nodes[len(w.nodes)-1].keyEnd = len(w.buf)
	w.buf = append(w.buf, ':')
}

func (w *writer) endScalar() {
	w.nodes[len(w.nodes)-1].end = len(w.buf)
}

// push opens an object or an array as the value of the last node.
func (w *writer) push(bracket byte) error {
	if len(w.open) >= w.maxDepth {
		return w.tooDeep()
	}
	i := len(w.nodes) - 1
	indexed := i == 0
	if !indexed && w.open[len(w.open)-1].indexed {
		switch string(w.key(i)) {
		case "", "items", "Items", "metadata", "annotations", "status":
			indexed = true
		}
	}
	w.nodes[i].bracket, w.nodes[i].line = bracket, w.line
	w.open = append(w.open, frame{node: i, indexed: indexed})
	w.buf = append(w.buf, bracket)
	return nil
}

func (w *writer) tooDeep() error {
	return fmt.Errorf("line %d: %w", w.line, &LimitError{Limit: limitDepth, Max: int64(w.maxDepth)})
}

// pop closes the innermost object or array.
func (w *writer) pop() {
	top := w.open[len(w.open)-1]
	w.open = w.open[:len(w.open)-1]
	n := &w.nodes[top.node]
	n.next = len(w.nodes)
	if n.bracket == '{' {
		w.eraseDuplicates(top.node)
		w.buf = append(w.buf, '}')
	} else {
		w.buf = append(w.buf, ']')
	}
	n.end = len(w.buf)
	if !top.indexed {
		n.next = top.node + 1
		w.nodes = w.nodes[:n.next]
	}
}

// abandon leaves the open values unfinished, with their finished children still reachable.
func (w *writer) abandon() {
	for _, f := range w.open {
		w.nodes[f.node].next = len(w.nodes)
	}
	w.open = w.open[:0]
}

// checkpoint is a state to which the writer can return while the same array is open.
type checkpoint struct{ buf, nodes, open, line int }

func (w *writer) checkpoint() checkpoint {
	return checkpoint{len(w.buf), len(w.nodes), len(w.open), w.line}
}

func (w *writer) restore(c checkpoint) {
	w.buf, w.nodes, w.open, w.line = w.buf[:c.buf], w.nodes[:c.nodes], w.open[:c.open], c.line
}
