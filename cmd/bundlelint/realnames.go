package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"

	"golang.org/x/term"

	"github.com/bundlelint/bundlelint/internal/pseudonym"
	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint"
)

// realNames is the --map flag, which undoes the pseudonyms of an anonymised bundle.
type realNames struct {
	path     string
	restorer *pseudonym.Replacer // nil without the flag
}

func (n *realNames) load() error {
	if n.path == "" {
		return nil
	}
	names, err := pseudonym.Load(n.path)
	if err != nil {
		return fmt.Errorf("--map: %w", err)
	}
	n.restorer = names.Restorer()
	return nil
}

// restoreText passes on standard input, such as a saved report or a reply, with real names.
func (n *realNames) restoreText(t terminal) error {
	if file, ok := t.in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return errors.New("--map: name an anonymised bundle, or give a report or a reply on standard input")
	}
	if err := n.load(); err != nil {
		return err
	}
	text, err := io.ReadAll(textfile.NewReader(t.in))
	if err != nil {
		return fmt.Errorf("reading standard input: %w", err)
	}
	if textfile.IsBinary(text) {
		return errors.New("--map: standard input is not text; to lint a bundle from there, add -")
	}
	_, err = io.WriteString(t.out, n.restorer.Replace(string(text)))
	return err
}

// restoreReport edits the report before it is formatted, so that each format still escapes and aligns its text.
func (n *realNames) restoreReport(report *lint.Report) {
	if n.restorer != nil && report != nil {
		n.restoreValue(reflect.ValueOf(report))
	}
}

// restoreValue reaches every exported string, so that a new field of the report cannot be forgotten.
func (n *realNames) restoreValue(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if restored := n.restorer.Replace(v.String()); restored != v.String() && v.CanSet() {
			v.SetString(restored)
		}
	case reflect.Pointer:
		n.restoreValue(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			n.restoreValue(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				n.restoreValue(v.Field(i))
			}
		}
	case reflect.Map:
		for _, key := range v.MapKeys() {
			newKey, value := reflect.New(key.Type()).Elem(), reflect.New(v.Type().Elem()).Elem()
			newKey.Set(key)
			value.Set(v.MapIndex(key))
			n.restoreValue(newKey)
			n.restoreValue(value)
			v.SetMapIndex(key, reflect.Value{})
			v.SetMapIndex(newKey, value)
		}
	default:
	}
}
