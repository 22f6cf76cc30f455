package host

import (
	"bytes"
	"encoding/json"

	"github.com/bundlelint/bundlelint/internal/redact"
)

// withoutEnvValues keeps only the names in an inspection's environment, also where its arguments quote it.
func withoutEnvValues(inspection []byte) []byte {
	dec := json.NewDecoder(bytes.NewReader(inspection))
	dec.UseNumber()
	var doc any
	if dec.Decode(&doc) != nil {
		return inspection
	}
	redact.Inspection(doc)
	var out bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	_ = enc.Encode(doc) // it has just been decoded
	return out.Bytes()
}
