package apiserver

import (
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func tokensRejected() finder.Finder {
	return finder.Finder{ID: "apiserver/tokens-rejected", Captures: "victims", Review: findRejectedPods}
}

func findRejectedPods(p *lint.Pass, rejections []finder.Match, report finder.Report) {
	if len(rejections) == 0 {
		return
	}
	var victims []finder.Match
	var first string
	for _, pod := range p.Pods() {
		if pod.Ready() || pod.Finished() {
			continue
		}
		last, found := p.LastError(bundle.Origin{Namespace: pod.Namespace, Pod: pod.Name})
		if found && strings.HasSuffix(strings.TrimRight(last.Text, `"). `), "Unauthorized") && !strings.Contains(last.Text, "401") {
			if victims == nil {
				first = "pod " + pod.Namespace + "/" + pod.Name
			}
			victims = append(victims, finder.Match{
				Standing: bundle.Lasting, Subjects: []lint.Subject{lint.Pod(pod.Namespace, pod.Name)}, Evidence: []bundle.Evidence{last.Evidence},
			})
		}
	}
	if len(victims) == 0 {
		return
	}
	if len(victims) > 1 {
		first += " and of " + phrase.Count(len(victims)-1, "other")
	}
	// The API server is not broken by the tokens that it rejects.
	victims[0].Captures = finder.Captures{"victims": first}
	victims[0].Evidence = append(victims[0].Evidence, rejections[0].Signal.Last)
	report(victims...)
}
