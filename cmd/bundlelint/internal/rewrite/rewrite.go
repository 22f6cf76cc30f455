// Package rewrite edits all the text of a value, so that a new field of a report cannot be forgotten.
package rewrite

import "reflect"

// Strings replaces every exported string below pointer. edit is also given the name of the nearest field.
func Strings[T any](pointer *T, edit func(field, text string) string) {
	walk(reflect.ValueOf(pointer), "", edit)
}

func walk(v reflect.Value, field string, edit func(field, text string) string) {
	switch v.Kind() {
	case reflect.String:
		if edited := edit(field, v.String()); edited != v.String() && v.CanSet() {
			v.SetString(edited)
		}
	case reflect.Pointer:
		walk(v.Elem(), field, edit)
	case reflect.Slice:
		for i := range v.Len() {
			walk(v.Index(i), field, edit)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if f := v.Type().Field(i); f.IsExported() {
				walk(v.Field(i), f.Name, edit)
			}
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			newKey, value := reflect.New(key.Type()).Elem(), reflect.New(v.Type().Elem()).Elem()
			newKey.Set(key)
			value.Set(v.MapIndex(key))
			walk(newKey, field, edit)
			walk(value, field, edit)
			v.SetMapIndex(key, reflect.Value{})
			v.SetMapIndex(newKey, value)
		}
	default:
	}
}
