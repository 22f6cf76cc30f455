package auth

import (
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	login = sift.Lazy(`(Error authenticating (?:login )?|(?:user|identity|user\.openshift\.io) )\\?"[^"]*"`)
	// filter is an LDAP search, which holds the name that was typed.
	filter = sift.Lazy(`(matching|filter=?) ?\\?"[^"]*"`)
)

// identityProvider keeps users' names out of the report: people type their passwords into that field too.
func identityProvider() finder.Finder {
	hide := func(text string) string {
		return filter().ReplaceAllString(login().ReplaceAllString(text, `$1"..."`), `$1 "..."`)
	}
	return finder.Finder{
		ID:       "auth/identity-provider",
		Captures: "provider",
		Review: func(_ *lint.Pass, found []finder.Match, report finder.Report) {
			for i := range found {
				m, signal := &found[i], *found[i].Signal
				signal.Last.Text, signal.Last.Before, signal.Last.After = hide(signal.Last.Text), nil, nil
				m.Signal, m.Text = &signal, hide(m.Text)
			}
			report(found...)
		},
	}
}
