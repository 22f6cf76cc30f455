package documents

import (
	"bytes"
	"encoding/json"
	"testing"
	"unicode/utf8"
)

func FuzzMembersAgreeWithTheDecoder(f *testing.F) {
	for _, seed := range []string{
		`{}`, `[{"a":1}]`, `"{"`, "{\n\"a\":\n1\n,\"b\": [1, {\"}\":\"]\"}],\"c\":null}", `{"a":"\\","b":"\"\\\"","c":{"d":{}},"e":-1.5e3,"f":"\u00e9\n"}`, `{"a":`, `{"a`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		got := map[string][]byte{}
		for m := range Members(text) {
			got[string(Text(text[m.At:m.At+len(m.Key)+2]))] = bytes.TrimSpace(m.Value)
		}
		if !json.Valid(text) || !utf8.Valid(text) {
			return
		}
		var want map[string]json.RawMessage
		_ = json.Unmarshal(text, &want) // another value has no members
		if len(got) != len(want) {
			t.Fatalf("got %q, want %q", got, want)
		}
		for key, value := range want {
			var content string
			if _ = json.Unmarshal(value, &content); !bytes.Equal(got[key], value) || string(Text(value)) != content {
				t.Errorf("%q is %s, with the text %q; want %s", key, got[key], Text(value), value)
			}
		}
	})
}
