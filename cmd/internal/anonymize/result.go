package anonymize

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/pseudonym"
	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// A Result says what was replaced, and what could not be.
type Result struct {
	dest, mapPath      string
	counts             map[pseudonym.Kind]pseudonym.Count
	gaps               pseudonym.Gaps
	leftOut            []string
	damage, unreadable []archive.Fault
	notUnderstood      error
	within             map[string]string // originals that are part of other words, and a file in which they are
}

// Incomplete reports whether a part of the input could not be read.
func (r *Result) Incomplete() bool { return len(r.damage)+len(r.unreadable) > 0 }

func (r *Result) note(file string, whole, within []string) error {
	if len(whole) > 0 {
		return fmt.Errorf("%s is not written, since %s would still hold %q; that is a fault of this program", r.dest, file, whole[0])
	}
	for _, name := range within {
		if r.within[name] == "" {
			r.within[name] = file
		}
	}
	return nil
}

// Summary is for the user alone: it has real names.
func (r *Result) Summary() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Wrote %s without secrets, and searched it for every original.\n\nReplaced\tNames\tPlaces\n", oneLine(r.dest))
	for _, row := range []struct {
		kind  pseudonym.Kind
		title string
	}{
		{pseudonym.Host, "host names"}, {pseudonym.Cluster, "cluster names"}, {pseudonym.Domain, "domains"}, {pseudonym.Address, "IP addresses"},
		{pseudonym.MAC, "MAC addresses"}, {pseudonym.User, "user names"}, {pseudonym.Email, "e-mail addresses"},
		{pseudonym.ID, "account and cluster ids"}, {pseudonym.Word, "listed words"},
	} {
		fmt.Fprintf(table, "  %s\t%d\t%d\n", row.title, r.counts[row.kind].Names, r.counts[row.kind].Places)
	}
	_ = table.Flush() // memory does not fail

	list := func(title string, items []string) {
		if len(items) > 0 {
			fmt.Fprintf(&out, "\n%s\n", title)
		}
		for _, item := range items {
			fmt.Fprintf(&out, "  %s\n", oneLine(item))
		}
	}
	list("Left out, since a binary file cannot be cleaned and a map must not be sent:", r.leftOut)
	var faults []string
	for _, fault := range slices.Concat(r.damage, r.unreadable) {
		faults = append(faults, fault.Path+": "+fault.Err.Error())
	}
	list("Could not be read in full, so the copy is marked as incomplete:", faults)
	list("What it cannot promise:", r.caveats())
	fmt.Fprintf(&out, "\nKeep %s to yourself: it undoes the pseudonyms.\nTo read a reply with real names: bundlelint --map %[1]s < reply.txt\n", oneLine(r.mapPath))
	return out.String()
}

func (r *Result) caveats() []string {
	var caveats []string
	if len(r.gaps.Ordinary) > 0 {
		caveats = append(caveats, "These names stay where they stand alone, since they are ordinary words or too short: "+strings.Join(r.gaps.Ordinary, ", ")+".")
	}
	for _, name := range slices.Sorted(maps.Keys(r.within)) {
		caveats = append(caveats, fmt.Sprintf("%q is still part of a longer word, as in %s.", name, r.within[name]))
	}
	if r.gaps.Coinciding > 0 {
		caveats = append(caveats, "By chance, "+phrase.Count(r.gaps.Coinciding, "pseudonym")+" of an address is a real address of this bundle too.")
	}
	if r.notUnderstood != nil && !errors.Is(r.notUnderstood, bundle.ErrUnrecognised) {
		caveats = append(caveats, "The names of hosts may have been missed, since the input could not be read as a bundle: "+r.notUnderstood.Error()+".")
	}
	return append(caveats,
		"The names of your namespaces, workloads, images and organisation stay, unless you list them with --word.",
		"A secret with no telling name or shape, and a name in no telling place, can remain. Look before you send it.")
}

func oneLine(text string) string { return strings.ReplaceAll(redact.Printable(text), "\n", " ") }
