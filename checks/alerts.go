package checks

import (
	_ "embed"

	"go.yaml.in/yaml/v3"
)

//go:embed alerts.yaml
var alertTable []byte

// alertsByCheck panics on a mistake in the table, as the built-in rules do on theirs.
func alertsByCheck() (alerts map[string][]string) {
	if err := yaml.Unmarshal(alertTable, &alerts); err != nil {
		panic(err)
	}
	return alerts
}
