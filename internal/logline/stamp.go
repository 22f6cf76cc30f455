// Package logline takes the prefixes of log lines apart: time, host and program.
package logline

import (
	"bytes"
	"time"
)

// Clock says how much a Stamp knows about the date.
type Clock uint8

// The clocks.
const (
	Undated  Clock = iota
	Uptime         // seconds since boot, counted from the Unix epoch
	Yearless       // month and day, placed in PlaceholderYear
	Dated
)

// PlaceholderYear is a leap year, so that 29 February survives until the real year is known.
const PlaceholderYear = 2000

// Stamp is the time of a line as far as the line tells it.
type Stamp struct {
	Time  time.Time
	Clock Clock
}

// Near places a yearless stamp in the latest year that puts it no later than limit.
func (s Stamp) Near(limit time.Time) time.Time {
	if s.Clock != Yearless {
		return s.Time
	}
	t := s.Time.AddDate(limit.Year()-s.Time.Year(), 0, 0)
	if t.After(limit) {
		t = s.Time.AddDate(limit.Year()-1-s.Time.Year(), 0, 0)
	}
	return t
}

// shaped reports whether b starts with shape, in which 'd' stands for a digit and '?' for any byte.
func shaped(b []byte, shape string) bool {
	if len(b) < len(shape) {
		return false
	}
	for i := range len(shape) {
		switch want := shape[i]; {
		case want == 'd' && isDigit(b[i]), want == '?', want == b[i] && want != 'd':
		default:
			return false
		}
	}
	return true
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func number(digits []byte) int {
	n := 0
	for _, c := range digits {
		if isDigit(c) {
			n = n*10 + int(c-'0')
		}
	}
	return n
}

// timeOfDay reads "15:04:05" with an optional fraction and returns its length, or 0.
func timeOfDay(b []byte) (time.Duration, int) {
	if len(b) < 8 || b[2] != ':' || b[5] != ':' {
		return 0, 0
	}
	hour, minute, second := pair(b[0], b[1]), pair(b[3], b[4]), pair(b[6], b[7])
	if hour|minute|second < 0 {
		return 0, 0
	}
	d := time.Duration(hour*3600+minute*60+second) * time.Second
	n := 8
	if len(b) > 9 && (b[8] == '.' || b[8] == ',') && isDigit(b[9]) {
		units := [...]time.Duration{1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1, 0}
		for n++; n < len(b) && isDigit(b[n]); n++ {
			d += time.Duration(b[n]-'0') * units[min(n-9, len(units)-1)]
		}
	}
	return d, n
}

// pair reads two digits, and is negative for anything else. Every line of a log has six, so shaped would be too slow.
func pair(tens, ones byte) int {
	if tens-'0' > 9 || ones-'0' > 9 {
		return -1
	}
	return int(tens-'0')*10 + int(ones-'0')
}

func date(year, month, day int, clock time.Duration) (time.Time, bool) {
	valid := month >= 1 && month <= 12 && day >= 1 && day <= 31 && clock < 25*time.Hour
	return time.Date(year, time.Month(month), day, 0, 0, int(clock/time.Second), int(clock%time.Second), time.UTC), valid
}

// isoStamp reads 2006-01-02T15:04:05.999+07:00, also with a space, with slashes or without a zone.
func isoStamp(b []byte) (Stamp, int) {
	if len(b) < 11 || b[4] != b[7] || b[4] != '-' && b[4] != '/' {
		return Stamp{}, 0
	}
	century, year := pair(b[0], b[1]), pair(b[2], b[3])
	clock, n := timeOfDay(b[11:])
	t, valid := date(century*100+year, pair(b[5], b[6]), pair(b[8], b[9]), clock)
	if century|year < 0 || n == 0 || !valid {
		return Stamp{}, 0
	}
	offset, zoneLength := zone(b[11+n:])
	if offset != 0 {
		t = t.Add(-offset)
	}
	return Stamp{t, Dated}, 11 + n + zoneLength
}

func zone(b []byte) (offset time.Duration, n int) {
	switch {
	case len(b) > 0 && b[0] == 'Z':
		return 0, 1
	case shaped(b, "+dd:dd"), shaped(b, "-dd:dd"):
		n = 6
	case shaped(b, "+dddd"), shaped(b, "-dddd"):
		n = 5
	default:
		return 0, 0
	}
	offset = time.Duration(number(b[1:3])*60+number(b[n-2:n])) * time.Minute
	if b[0] == '-' {
		offset = -offset
	}
	return offset, n
}

// syslogStamp reads "Jan 02 15:04:05.999999", the day also padded with a space.
func syslogStamp(b []byte) (Stamp, int) {
	if !shaped(b, "??? ?d ") {
		return Stamp{}, 0
	}
	month := bytes.Index([]byte("JanFebMarAprMayJunJulAugSepOctNovDec"), b[:3])
	clock, n := timeOfDay(b[7:])
	t, valid := date(PlaceholderYear, month/3+1, number(b[4:6]), clock)
	if month%3 != 0 || n == 0 || !valid {
		return Stamp{}, 0
	}
	return Stamp{t, Yearless}, 7 + n
}

// klogStamp reads "E0102 15:04:05.999999".
func klogStamp(b []byte) (Stamp, bool) {
	if !shaped(b, "?dddd ") || bytes.IndexByte([]byte("IWEF"), b[0]) < 0 {
		return Stamp{}, false
	}
	clock, n := timeOfDay(b[6:])
	t, valid := date(PlaceholderYear, number(b[1:3]), number(b[3:5]), clock)
	return Stamp{t, Yearless}, n > 0 && valid
}

// uptimeStamp reads "[  12.345678]", and short-delta's "[  12.345678 <  0.000123 >]".
func uptimeStamp(b []byte) (Stamp, int) {
	end := bytes.IndexByte(b[:min(len(b), 40)], ']')
	if end < 0 || b[0] != '[' {
		return Stamp{}, 0
	}
	uptime, _, _ := bytes.Cut(bytes.TrimLeft(b[1:end], " "), []byte(" "))
	seconds, fraction, ok := bytes.Cut(uptime, []byte("."))
	if !ok || len(fraction) != 6 || !shaped(fraction, "dddddd") || !shaped(seconds, "d") || len(seconds) > 10 {
		return Stamp{}, 0
	}
	return Stamp{time.Unix(int64(number(seconds)), int64(number(fraction))*1000).UTC(), Uptime}, end + 1
}

// ownStamp finds the time that a program wrote into its own message.
func ownStamp(message []byte) Stamp {
	if stamp, ok := klogStamp(message); ok {
		return stamp
	}
	head := message[:min(len(message), 80)]
	for _, key := range []string{`time="`, `"ts":"`, `ts=`, `"time":"`, `"timestamp":"`} {
		if i := bytes.Index(head, []byte(key)); i >= 0 {
			if stamp, n := isoStamp(message[i+len(key):]); n > 0 {
				return stamp
			}
		}
	}
	if stamp, n := isoStamp(bytes.TrimPrefix(message, []byte("["))); n > 0 {
		return stamp
	}
	stamp, _ := syslogStamp(message)
	return stamp
}
