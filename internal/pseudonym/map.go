// Package pseudonym replaces what identifies a site, in a way that keeps a diagnosis, and turns that back.
//
// A Survey of a whole bundle finds the names, Map.Assign gives each its pseudonym, and a Replacer then edits text.
package pseudonym

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"strings"

	"github.com/bundlelint/bundlelint/internal/textfile"
)

// Kind is a kind of name.
type Kind string

// The kinds.
const (
	Host    Kind = "host"
	Cluster Kind = "cluster"
	Domain  Kind = "domain"
	Address Kind = "address"
	MAC     Kind = "mac"
	User    Kind = "user"
	Email   Kind = "email"
	ID      Kind = "id"
	Word    Kind = "word"
)

// Name is an original and its pseudonym.
type Name struct {
	Kind      Kind   `json:"kind"`
	Original  string `json:"original"`
	Pseudonym string `json:"pseudonym"`
	// OnlyWithin marks a label of a domain or the user of an e-mail address, which alone may be an ordinary word.
	OnlyWithin bool `json:"onlyWithin,omitempty"`
}

const (
	mapKind    = "bundlelint-map"
	mapVersion = 1
)

// A Map holds the pseudonyms of one site. Whoever has it can undo them.
type Map struct {
	content mapFile
	path    string
	loaded  []byte // nil if there was no file
}

type mapFile struct {
	Kind          string `json:"kind"`
	SchemaVersion int    `json:"schemaVersion"`
	// Key is for digests and the pseudonyms of ids. AddressKey is chosen later, once the addresses are known.
	Key        string                    `json:"key"`
	AddressKey string                    `json:"addressKey"`
	Opened     []netip.Prefix            `json:"defaultNetworksWithNodes,omitempty"`
	Names      []*Name                   `json:"names"`
	Addresses  map[netip.Addr]netip.Addr `json:"addresses"`
}

// IsMap reports whether a file that starts with head is a map.
func IsMap(head string) bool { return strings.Contains(ahead(head, 0, 64), `"`+mapKind+`"`) }

// Load reads the map at path.
func Load(path string) (*Map, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the map: %w", err)
	}
	m := &Map{path: path, loaded: data}
	err = json.Unmarshal(textfile.Normalize(data), &m.content)
	switch {
	case err != nil && IsMap(string(data)):
		return nil, fmt.Errorf("the map %s is damaged: %w", path, err)
	case err != nil || m.content.Kind != mapKind:
		return nil, fmt.Errorf("%s is not a map that anonymize wrote", path)
	case m.content.SchemaVersion != mapVersion:
		return nil, fmt.Errorf("the map %s has version %d, and this program reads version %d", path, m.content.SchemaVersion, mapVersion)
	case m.content.Key == "" || m.content.AddressKey == "" || m.content.Addresses == nil:
		return nil, fmt.Errorf("the map %s is damaged: it lacks its keys or its addresses", path)
	}
	for i, name := range m.content.Names {
		if name == nil || name.Original == "" || name.Pseudonym == "" {
			return nil, fmt.Errorf("the map %s is damaged: name %d lacks its original or its pseudonym", path, i+1)
		}
	}
	return m, nil
}

// LoadOrNew is Load, but starts a map where there is no file or an empty one, as mktemp leaves.
func LoadOrNew(path string) (*Map, error) {
	if info, err := os.Stat(path); !errors.Is(err, os.ErrNotExist) && (err != nil || info.Size() > 0 || !info.Mode().IsRegular()) {
		return Load(path)
	}
	return &Map{path: path, content: mapFile{
		Kind: mapKind, SchemaVersion: mapVersion, Key: rand.Text(), Names: []*Name{}, Addresses: map[netip.Addr]netip.Addr{},
	}}, nil
}

// Key is for the digests of opaque content, which then stay comparable across bundles.
func (m *Map) Key() []byte { return []byte("digests " + m.content.Key) }

// Save replaces the file in one step, and makes it private.
func (m *Map) Save() error {
	if err := m.save(); err != nil {
		return fmt.Errorf("cannot write the map %s: %w", m.path, err)
	}
	return nil
}

func (m *Map) save() error {
	path := m.path
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if now, _ := os.ReadFile(path); !bytes.Equal(now, m.loaded) { // no file is as good as an empty one
		return errors.New("another run has changed it meanwhile; run this one again")
	}
	data, err := json.MarshalIndent(m.content, "", "  ")
	if err != nil {
		return err
	}
	data = append(data, '\n')
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-") // with mode 0600
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	m.loaded = data
	return os.Rename(file.Name(), path)
}

func (m *Map) permutation() permutation {
	return newPermutation(m.content.AddressKey, m.content.Opened)
}
