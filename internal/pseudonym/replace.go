package pseudonym

import (
	"maps"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/bundlelint/bundlelint/internal/pseudonym/encoded"
)

// A Replacer edits text in one direction. It is safe for concurrent use.
type Replacer struct {
	names       dictionary[spelling]
	permutation permutation
	undo        bool
	addresses   map[netip.Addr]netip.Addr
	// pseudonyms are those of the addresses, sorted.
	pseudonyms []netip.Addr

	mu     sync.Mutex
	counts map[counted]int
}

// spelling is one way to write a name, and what takes its place.
type spelling struct {
	name *Name // nil for a pseudonym, which stays whatever is part of it
	with string
}

type counted struct {
	kind     Kind
	original string
}

// Replacer returns what turns originals into pseudonyms.
func (m *Map) Replacer() *Replacer { return m.replacer(false) }

// Restorer returns what turns pseudonyms into originals.
func (m *Map) Restorer() *Replacer { return m.replacer(true) }

func (m *Map) replacer(undo bool) *Replacer {
	r := &Replacer{
		permutation: m.permutation(), undo: undo, addresses: m.content.Addresses, counts: map[counted]int{},
		pseudonyms: slices.SortedFunc(maps.Values(m.content.Addresses), netip.Addr.Compare),
	}
	for _, name := range m.content.Names {
		r.add(name)
	}
	return r
}

func (r *Replacer) add(name *Name) {
	if name.OnlyWithin && !r.undo {
		return
	}
	originals, pseudonyms := spellings(name, name.Original), spellings(name, name.Pseudonym)
	for i, original := range originals[:min(len(originals), len(pseudonyms))] { // they differ only in a map that was edited
		if r.undo {
			r.names.add(pseudonyms[i], &spelling{name, original})
		} else {
			r.names.add(original, &spelling{name, pseudonyms[i]})
			r.names.add(pseudonyms[i], &spelling{})
		}
	}
}

// spellings returns text, which is the name's original or pseudonym, as it is written in regular
// expressions, variables, the names of units, directories and iSCSI targets, and LDAP.
func spellings(name *Name, text string) []string {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }
	if bare := strings.ReplaceAll(text, ":", ""); name.Kind == MAC && len(bare) == 12 {
		return []string{text, strings.ReplaceAll(text, ":", "-"), bare, bare[:4] + "." + bare[4:8] + "." + bare[8:]}
	}
	if name.Kind == Word { // the dictionary knows the cases of ASCII only
		return []string{text, strings.ToLower(text), strings.ToUpper(text)}
	}
	all := []string{text, with(".", `\.`), with(".", `\\.`), with(".", "[.]"), with("-", `\x2d`)}
	owner, suffix := cutLast(name.Original)
	// As words, node.local and its like are common.
	if !knowledge().PrivateSuffixes[suffix] || strings.Contains(owner, ".") || owner == "" {
		all = append(all, with(".", "-"), with(".", "_", "-", "_"))
	}
	if name.Kind == Domain && owner != "" {
		labels := strings.Split(text, ".")
		slices.Reverse(labels)
		all = append(all, with(".", ",dc="), with(".", ", dc="))
		if !knowledge().PrivateSuffixes[suffix] {
			all = append(all, strings.Join(labels, "."))
		}
	}
	return all
}

// distinctLength is that from which a name is no part of another by chance.
const distinctLength = 16

// fits reports whether a match is the name, and not just the same letters within another word.
func (r *Replacer) fits(s string, m match[spelling]) bool {
	name := m.value.name
	switch next := byteAt(s, m.end); {
	case name == nil || name.Kind == Word && (r.undo || m.end-m.start > minName):
		return true
	case r.undo && name.Kind != MAC, name.Kind == MAC && m.end-m.start == 12 && byteAt(s, m.start-1) == 'x', // enx and a MAC name an interface
		m.end-m.start >= distinctLength && name.Kind != Domain && name.Kind != MAC:
		return !isDigit(next) || !isDigit(s[m.end-1])
	default:
		return !isAlnum(next) && startsWord(s, m.start)
	}
}

// Replace returns text with every name and address replaced, also where it is encoded.
func (r *Replacer) Replace(text string) string {
	counts := map[counted]int{}
	text = encoded.Rewrite(text, func(plain string) []encoded.Edit { return r.find(plain, counts) })
	r.mu.Lock()
	defer r.mu.Unlock()
	for what, n := range counts {
		r.counts[what] += n
	}
	return text
}

func (r *Replacer) find(s string, counts map[counted]int) (edits []encoded.Edit) {
	for m := range r.names.matches(s, func(m match[spelling]) bool { return r.fits(s, m) }) {
		written, with := s[m.start:m.end], m.value.with
		if name := m.value.name; name == nil {
			with = written
		} else if counts[counted{name.Kind, name.Original}]++; !strings.ContainsFunc(written, isLower) && written != name.Original && written != strings.ToLower(written) {
			with = strings.ToUpper(with)
		}
		edits = append(edits, encoded.Edit{Start: m.start, End: m.end, With: with})
	}
	for _, m := range findAddresses(s) {
		if r.undo && !r.hasPseudonymIn(m.prefix) {
			continue
		}
		if to := r.permutation.apply(m.prefix, r.undo); to != m.prefix.Addr() {
			edits = append(edits, encoded.Edit{Start: m.start, End: m.end, With: m.spell(to)})
			counts[counted{Address, m.prefix.Addr().String()}]++
		}
	}
	return edits
}

func isLower(r rune) bool { return r >= 'a' && r <= 'z' }

// hasPseudonymIn keeps an address that a reply adds from being garbled, unless it lies beside a pseudonym.
func (r *Replacer) hasPseudonymIn(network netip.Prefix) bool {
	if subnet := subnetOf(network.Addr()); subnet.Bits() < network.Bits() {
		network = subnet
	}
	i, _ := slices.BinarySearchFunc(r.pseudonyms, network.Addr(), netip.Addr.Compare)
	return i < len(r.pseudonyms) && network.Contains(r.pseudonyms[i])
}

// A Count says how much of one kind has been replaced.
type Count struct{ Names, Places int }

// Counts returns what Replace has done so far.
func (r *Replacer) Counts() map[Kind]Count {
	r.mu.Lock()
	defer r.mu.Unlock()
	counts := map[Kind]Count{}
	for what, n := range r.counts {
		counts[what.kind] = Count{counts[what.kind].Names + 1, counts[what.kind].Places + n}
	}
	return counts
}

// Originals searches the result of Replace. It returns the originals that stand there, and
// apart from them the longer names that are part of other words, which may or may not be chance.
func (r *Replacer) Originals(text string) (whole, within []string) {
	const noticeable = 8
	encoded.Rewrite(text, func(s string) []encoded.Edit {
		for m := range r.names.matches(s, func(m match[spelling]) bool { return m.end-m.start >= noticeable || r.fits(s, m) }) {
			switch name := m.value.name; {
			case name == nil:
			case r.fits(s, m):
				whole = append(whole, name.Original)
			case name.Kind != MAC:
				within = append(within, name.Original)
			}
		}
		for _, m := range findAddresses(s) {
			if _, isOriginal := r.addresses[m.prefix.Addr()]; isOriginal && !r.hasPseudonymIn(m.prefix) {
				whole = append(whole, m.prefix.Addr().String())
			}
		}
		return nil
	})
	return whole, within
}
