package bundle

import (
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// Insistent is what an error must show to be believed against objects that say the opposite.
func Insistent() Persistence {
	return Persistence{For: 15 * time.Minute, Times: 12, DespiteHealth: true}
}

// comes reports whether a signal came once in each period: on average, or in its log's last lines, since a slow start makes the average low.
func (s *Signal) comes(period time.Duration) bool {
	const enough = 5
	if span, _ := s.Span(); period == 0 || s.Log == nil || span <= time.Duration(s.Count)*period {
		return true
	}
	return enough <= len(sift.Where(s.Log.Tail, func(line Evidence) bool {
		if !sift.ContainsAny(line.Text, s.pattern.Literals...) || s.Last.Time.Sub(line.Time) > enough*period {
			return false
		}
		key, matches := s.pattern.match(line.Text)
		return matches && key == s.Key
	}))
}
