package report

import (
	"math"
	"sort"
)

// mostRows is the length of the text report unless it is verbose: about two screens.
const mostRows = 100

// room is how many items of each list a report shows. It counts the others.
type room struct {
	// Of the roots after the first: those with evidence and steps, and the errors and warnings with a sentence.
	inFull, errors, warnings int
	// How many of those may be of one kind.
	fullOfAKind, briefOfAKind int
	// symptoms is for the first root, and otherSymptoms for each of the others.
	symptoms, otherSymptoms int
	// reasons is for why the bundle is incomplete, and unsettled for each course at the top.
	reasons, cautions, unsettled int
	notes, stages, unreadable    int
	unchecked                    int
	// checks is how many are named where findings are counted.
	checks int
	// sentence is the length to which the error in a listed finding is cut, in rows.
	sentence int
}

func allRoom() room {
	const all = math.MaxInt16 << 8
	return room{all, all, all, all, all, all, all, all, all, all, all, all, all, all, all, all / 1024}
}

// ticketRoom is what fits a ticket, and the top of the page.
func ticketRoom() room {
	return room{errors: 8, warnings: 8, fullOfAKind: 4, briefOfAKind: 8, symptoms: 8, reasons: 6, cautions: 8, unsettled: 3, notes: 3, stages: 8, checks: 30}
}

func mostRoom() room {
	return room{
		inFull: 4, errors: 40, warnings: 40, fullOfAKind: 4, briefOfAKind: 40, symptoms: 8, otherSymptoms: 8,
		reasons: 8, cautions: 8, unsettled: 3, notes: 40, stages: 40, unreadable: 3, unchecked: 40, checks: 60, sentence: 8,
	}
}

// rooms returns ever smaller ones. What an engineer needs least goes first, and the first root's evidence and steps never do.
func rooms() []room {
	r := mostRoom()
	all := []room{r}
	for _, cut := range []struct {
		list *int
		to   int
	}{
		// Repeats and what is no problem.
		{&r.stages, 8}, {&r.notes, 3}, {&r.sentence, 2}, {&r.reasons, 4}, {&r.briefOfAKind, 6}, {&r.fullOfAKind, 1}, {&r.otherSymptoms, 2},
		{&r.unchecked, 8}, {&r.warnings, 6}, {&r.briefOfAKind, 2}, {&r.unreadable, 1},
		// The other problems, of which the errors keep at least their check's name.
		{&r.errors, 10}, {&r.otherSymptoms, 0}, {&r.inFull, 2}, {&r.symptoms, 5}, {&r.notes, 1}, {&r.warnings, 3}, {&r.unsettled, 2}, {&r.briefOfAKind, 1},
		{&r.inFull, 1}, {&r.reasons, 2}, {&r.stages, 4}, {&r.errors, 6}, {&r.inFull, 0}, {&r.notes, 0}, {&r.unsettled, 1}, {&r.warnings, 1},
		// All that can go.
		{&r.unchecked, 2}, {&r.errors, 2}, {&r.symptoms, 2}, {&r.stages, 1}, {&r.warnings, 0}, {&r.checks, 4}, {&r.sentence, 1},
		{&r.errors, 0}, {&r.reasons, 1}, {&r.cautions, 5},
	} {
		for *cut.list > cut.to {
			*cut.list--
			all = append(all, r)
		}
	}
	return all
}

// fit returns the fullest page that is short enough, or else the shortest.
func fit(write func(room) *page) *page {
	most := mostRoom()
	if p := write(most); p.rows <= mostRows {
		return p
	}
	all := rooms()
	r := all[sort.Search(len(all)-1, func(i int) bool { return write(all[i]).rows <= mostRows })]
	// The last cut may have freed many rows, which go to more sentences.
	for _, list := range []struct {
		size *int
		most int
	}{{&r.errors, most.errors}, {&r.symptoms, most.symptoms}, {&r.warnings, most.warnings}, {&r.briefOfAKind, most.briefOfAKind}} {
		least := *list.size
		spare := sort.Search(list.most-least, func(i int) bool {
			*list.size = least + i + 1
			return write(r).rows > mostRows
		})
		*list.size = least + spare
	}
	return write(r)
}
