package bundle

import (
	"reflect"
	"sync"
)

// Derived returns what derive makes of the bundle, once for all callers. The type of the result tells
// one thing from another, so give each a type of its own. Callers must not change it.
func Derived[T any](b *Bundle, derive func(*Bundle) T) T {
	once, known := b.derived.Load(reflect.TypeFor[T]())
	if !known {
		once, _ = b.derived.LoadOrStore(reflect.TypeFor[T](), sync.OnceValue(func() T { return derive(b) }))
	}
	return once.(func() T)()
}
