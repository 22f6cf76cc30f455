// Package table reads the collector's embedded lists.
package table

import (
	"sync"

	"sigs.k8s.io/yaml"
)

// Lazy decodes YAML on first use. A mistake in it is a bug, and panics.
func Lazy[T any](data []byte) func() T {
	return sync.OnceValue(func() (table T) {
		if err := yaml.UnmarshalStrict(data, &table); err != nil {
			panic(err)
		}
		return table
	})
}
