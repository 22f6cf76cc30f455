package bundle

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/documents"
)

// loaderFor keeps a must-gather's stored Insights archives apart: they are older than
// the objects around them, and would bring back pods that are long gone.
func (l *loader) loaderFor(path string) *loader {
	name, stored := layout.StoredInsights(path)
	if !stored {
		return l
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.standby[name] == nil {
		l.standby[name] = &loader{reading: l.reading}
		l.standby[name].reset()
	}
	return l.standby[name]
}

// outdated reports whether path is in a stored Insights archive that is already known not to count.
func (l *loader) outdated(path string) (outdated bool) {
	if _, stored := layout.StoredInsights(path); stored {
		l.with(func() { outdated = l.hasLiveState() })
	}
	return outdated
}

func (l *loader) hasLiveState() bool { return len(l.objects)+len(l.events) > 0 }

// choose returns the loader whose files make the bundle, and the faults that concern it.
// Without live state, that is the one with the latest stored archive.
func (l *loader) choose(walked archive.Result) (*loader, archive.Result) {
	chosen, chosenName := l, ""
	if !l.hasLiveState() {
		for _, name := range slices.Sorted(maps.Keys(l.standby)) {
			if l.standby[name].hasLiveState() || len(l.logs) == 0 && len(l.standby[name].logs) > 0 {
				chosen, chosenName = l.standby[name], name
			}
		}
	}
	irrelevant := func(f archive.Fault) bool {
		name, stored := layout.StoredInsights(f.Path)
		return stored && (l.hasLiveState() || name < chosenName)
	}
	walked.Damage, walked.Unreadable = slices.DeleteFunc(walked.Damage, irrelevant), slices.DeleteFunc(walked.Unreadable, irrelevant)
	if chosen != l {
		chosen.logs, chosen.facts, chosen.folds = append(chosen.logs, l.logs...), append(chosen.facts, l.facts...), chosen.folds+l.folds
		chosen.unreadable, chosen.losses = append(chosen.unreadable, l.unreadable...), append(chosen.losses, l.losses...)
	}
	return chosen, walked
}

var insightsCSRKey = regexp.MustCompile(`"(ObjectMeta|Spec|Status|Username|Groups|Usages|Conditions)":|"Cert": ?\{`)

// restoreInsightsCSR gives the operator's summary of a request the field names of the API, on the same lines.
func restoreInsightsCSR(data []byte) []byte {
	return insightsCSRKey.ReplaceAllFunc(data, func(key []byte) []byte {
		switch {
		case string(key) == `"ObjectMeta":`:
			return []byte(`"metadata":`)
		case key[len(key)-1] == '{':
			// The certificate itself is left out, but the request must not look as if none was issued.
			const removed = "KHJlbW92ZWQp"
			return []byte(`"certificate":"` + removed + `","Cert":{`)
		}
		return []byte(strings.ToLower(string(key)))
	})
}

// restoreInsightsEvent names an event that was reduced to its namespace, time, reason and message.
func restoreInsightsEvent(d documents.Document, namespace string) documents.Document {
	if d.Name != "" || len(d.JSON) <= len("{}") {
		return d
	}
	// A compact file has all its events on one line, so the name also takes in the text.
	d.Namespace, d.Name = namespace, fmt.Sprintf("event-%d-%08x", d.Line, crc32.ChecksumIEEE(d.JSON))
	quoted, _ := json.Marshal(namespace) // a string always has a JSON form
	d.JSON = fmt.Appendf(nil, `{"involvedObject":{"namespace":%s},%s`, quoted, d.JSON[1:])
	return d
}
