package documents

import (
	"time"

	fastjson "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// LikeStandardJSON makes the newer decoder accept what encoding/json does.
var LikeStandardJSON = fastjson.JoinOptions(fastjson.MatchCaseInsensitiveNames(true), jsontext.AllowDuplicateNames(true))

// LooseTime takes what people's tools make of a timestamp, and is zero otherwise.
type LooseTime struct{ time.Time }

// UnmarshalJSON never fails.
func (t *LooseTime) UnmarshalJSON(data []byte) error {
	if len(data) >= 2 && data[0] == '"' {
		t.Time = ParseTime(string(data[1 : len(data)-1]))
	}
	return nil
}

// ParseTime reads a LooseTime.
func ParseTime(text string) time.Time {
	if text == "" {
		return time.Time{}
	}
	for _, format := range [...]string{time.RFC3339Nano, "2006-01-02 15:04:05Z07:00", time.DateTime} {
		if parsed, err := time.Parse(format, text); err == nil {
			return parsed.UTC()
		}
	}
	return time.Time{}
}
