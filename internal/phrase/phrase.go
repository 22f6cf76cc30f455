// Package phrase words the parts that many summaries share.
package phrase

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Lacks starts the reason for which a check could not run, where that is a missing input.
const Lacks = "the bundle has no "

// Count returns "1 pod" or "3 pods".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// List returns "a", "a, b and c" or "a, b, c and 4 more", sorted and without repeats.
func List(names []string) string {
	const shown = 3
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > shown+1 {
		names = append(names[:shown], fmt.Sprintf("%d more", len(names)-shown))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// Hosts is List for things that know what a sentence calls them.
func Hosts[H interface{ Label() string }](hosts []H) string {
	names := make([]string, len(hosts))
	for i, host := range hosts {
		names[i] = host.Label()
	}
	return List(names)
}

// Duration returns "40 seconds", "12 minutes", "3 hours" or "5 days".
func Duration(d time.Duration) string {
	switch {
	case d < 2*time.Minute:
		return Count(int(d.Seconds()), "second")
	case d < 2*time.Hour:
		return Count(int(d.Minutes()), "minute")
	case d < 48*time.Hour:
		return Count(int(d.Hours()), "hour")
	}
	return Count(int(d.Hours()/24), "day")
}

// For returns " for 12 minutes", or "" when the age is not known.
func For(age time.Duration, known bool) string {
	if !known || age < time.Second {
		return ""
	}
	return " for " + Duration(age)
}
