package phrase

import (
	"testing"
	"time"
)

func TestWording(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Count(1, "pod"), "1 pod"},
		{Count(0, "pod"), "0 pods"},
		{List(nil), ""},
		{List([]string{"b", "a", "b"}), "a and b"},
		{List([]string{"d", "c", "b", "a"}), "a, b, c and d"},
		{List([]string{"e", "d", "c", "b", "a"}), "a, b, c and 2 more"},
		{Duration(90 * time.Second), "90 seconds"},
		{Duration(3 * time.Hour), "3 hours"},
		{Duration(72 * time.Hour), "3 days"},
		{For(time.Hour, false), ""},
		{For(time.Hour, true), " for 60 minutes"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
