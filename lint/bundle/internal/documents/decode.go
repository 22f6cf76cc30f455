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
	if len(data) < 2 || data[0] != '"' {
		return nil
	}
	for _, format := range [...]string{time.RFC3339Nano, "2006-01-02 15:04:05Z07:00", time.DateTime} {
		if parsed, err := time.Parse(format, string(data[1:len(data)-1])); err == nil {
			t.Time = parsed.UTC()
			break
		}
	}
	return nil
}
