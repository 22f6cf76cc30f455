// Package printed reads back what `kubectl get` and `kubectl describe` print.
//
// Each row or description is a view of an object. Merge joins the views of each object into the JSON
// that the API would give, with only the fields that some view shows, and the line that each came from.
package printed

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// Request is what the command above a text asked for. It is zero for text without one.
type Request struct {
	// Resources are the types as they were typed, and Names the objects.
	Resources, Names []string
	Namespace        string
	AllNamespaces    bool
	Wide, Labels     bool
	// Columns is the argument of -o custom-columns.
	Columns string
	// Filtered means that a selector or a pipe may have left objects out.
	Filtered bool
	// Ended means that the next prompt follows the text, so that none of it is missing.
	Ended bool
}

// Block is a table, a description, or the answer that there is nothing.
type Block struct {
	Place
	LastLine int
	// Form is "table", "description", "events" or "empty list", and Of names the type in the plural.
	// A block without a form stands for a type of which the command printed nothing.
	Form, Of string

	kind  *kind
	views []*view
	// whole means that it has all objects of its kind in namespace, or everywhere.
	whole, everywhere bool
	namespace         string
}

// Starts reports whether a line may be the first of a block.
func Starts(text string) bool {
	text = strings.TrimRight(text, " \t\r\n")
	return isHeader(text) || isNameLine(text) || isEventLine(text) || isBareRow(text)
}

// scanner is the state of one call to Read.
type scanner struct {
	*Reader
	Request
	path   string
	lines  []line
	edge   edge
	used   []bool
	blocks []Block
	// guesses are the tables that a row without a header may be of.
	guesses []*table
	// wanted are the known kinds among those that the command names.
	wanted []*kind
}

// Read finds the blocks among lines, of which the first is at start. It also reports for each line whether it is in one.
func (r *Reader) Read(start Place, lines []string, request Request) (blocks []Block, used []bool) {
	s := scanner{Reader: r, Request: request, path: start.Path, used: make([]bool, len(lines)), wanted: r.kindsOf(request.Resources)}
	for i, text := range lines {
		s.lines = append(s.lines, line{start.Line + i, strings.TrimRight(text, " \t\r\n")})
	}
	s.edge = edgeOf(s.lines)
	i := 0
	if s.Columns != "" {
		// Only the first lines are the command's, and their heads may be the usual ones with another meaning.
		i, s.Request, s.wanted = s.readChosen(), Request{Namespace: s.Namespace}, nil
	}
	for i < len(lines) {
		i = max(s.readAt(i), i+1)
	}
	s.addSilentKinds()
	return s.blocks, s.used
}

var nothingFound = sift.Lazy(`^\s*No (?:resources|events) found(?: in ([a-z0-9-]+) namespace)?\.?$`)

// readAt reads the block that starts at i, if one does, and returns where it ends.
func (s *scanner) readAt(i int) (end int) {
	switch text := s.lines[i].text; {
	case text == "":
	case isHeader(text):
		if t := s.tableAt(i); t != nil {
			return s.readTable(t, i, i+1)
		}
		// The rows of an unknown table may look like those of a known one.
		for end = i + 1; end < len(s.lines) && s.lines[end].text != "" && !isHeader(s.lines[end].text) && !s.startsDescription(end); {
			end++
		}
	case s.startsDescription(i):
		return s.readDescription(i)
	case isEventLine(text):
		return s.readLoneEvents(i)
	case strings.Contains(text, " found") && nothingFound().MatchString(text):
		s.readNothing(i, nothingFound().FindStringSubmatch(text)[1])
	case s.asked() != nil || isBareRow(text):
		if t := s.headless(i); t != nil {
			return s.readTable(t, i, i)
		}
	}
	return end
}

// readNothing takes "No resources found" for an empty list of each kind that was asked for.
func (s *scanner) readNothing(i int, namespace string) {
	for _, k := range s.wanted {
		b := s.newBlock(i, "empty list", k)
		if b.whole, s.used[i] = s.listsAll() && !k.unlisted, true; namespace != "" {
			b.namespace = namespace
		}
		s.closeBlock(b, i+1)
	}
}

// asked returns the one kind that the command names, or nil.
func (s *scanner) asked() *kind {
	if len(s.Resources) != 1 || len(s.wanted) != 1 {
		return nil
	}
	return s.wanted[0]
}

func (r *Reader) kindsOf(resources []string) (kinds []*kind) {
	for _, resource := range resources {
		named := r.named(resource)
		for _, k := range r.kinds() {
			if (resource == "all" && k.InAll || k == named) && !slices.Contains(kinds, k) {
				kinds = append(kinds, k)
			}
		}
	}
	return kinds
}

func (s *scanner) listsAll() bool { return len(s.Resources) > 0 && len(s.Names) == 0 && !s.Filtered }

// addSilentKinds notes the kinds of which a command that asked for several printed nothing, since it found none.
func (s *scanner) addSilentKinds() {
	// Any other line may be a refusal, and a text that ends early has lost the tables after its last.
	for i, l := range s.lines {
		if l.text != "" && !s.used[i] && !strings.HasPrefix(l.text, "Warning: ") {
			return
		}
	}
	if len(s.blocks) == 0 || !s.listsAll() || !s.Ended {
		return
	}
	for _, k := range s.wanted {
		if !k.unlisted && !slices.ContainsFunc(s.blocks, func(b Block) bool { return b.kind == k }) {
			b := s.newBlock(0, "", k)
			b.whole = true
			s.blocks = append(s.blocks, b)
		}
	}
}

func (s *scanner) newBlock(i int, form string, k *kind) Block {
	return Block{
		Place: Place{s.path, s.lines[i].number}, Form: form, Of: k.Names[0], kind: k,
		namespace: s.Namespace, everywhere: s.AllNamespaces || k.ClusterScoped,
	}
}

func (s *scanner) closeBlock(b Block, end int) {
	b.LastLine = max(s.lines[max(end-1, 0)].number, b.Line)
	s.blocks = append(s.blocks, b)
}

func (s *scanner) use(first, end int) {
	for i := first; i < end; i++ {
		s.used[i] = true
	}
}
