package rules

import (
	"strings"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

func validateKind(field, kind string) *mistake {
	if capital := kind != "" && kind[0] >= 'A' && kind[0] <= 'Z'; !capital || strings.Contains(kind, "/") {
		return wrong(field, "%q must be a kind and its group, such as Pod or Deployment.apps", kind)
	}
	return nil
}

// kindOf reads a kind as kubectl takes it: Pod, Deployment.apps.
func kindOf(text string) bundle.Kind {
	name, group, _ := strings.Cut(text, ".")
	return bundle.Kind{Group: group, Name: name}
}
