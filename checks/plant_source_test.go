package checks_test

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/internal/archive/archivetest"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// mustGather is a real bundle in memory. Its facts stay those of the healthy cluster.
type mustGather struct {
	files []archivetest.File
	facts *bundle.Bundle
	// root is the directory that holds namespaces/, with its slash.
	root string
}

func readHealthy(t *testing.T, name string, kinds ...bundle.Kind) *mustGather {
	t.Helper()
	m := &mustGather{files: readFiles(t, inCorpus(t, name))}
	for _, file := range m.files {
		if before, _, found := strings.Cut(file.Path, "cluster-scoped-resources/"); found {
			m.root = before
		}
	}
	var err error
	if m.facts, err = bundle.Read(t.Context(), name, bytes.NewReader(archivetest.Tar(t, m.files)), bundle.Options{Kinds: kinds}); err != nil {
		t.Fatal(err)
	}
	return m
}

func (m *mustGather) clone() *mustGather {
	return &mustGather{slices.Clone(m.files), m.facts, m.root}
}

// expand fills in ${domain}, ${master0}, ${worker2}, ${30m} for that long ago,
// and ${NAMESPACE/GLOB} or ${NAMESPACE/GLOB@worker0} for a pod's name.
func (m *mustGather) expand(text []byte) []byte {
	values := map[string]string{"domain": m.facts.Cluster.Domain}
	counts := map[bundle.Role]int{}
	for _, node := range m.facts.Nodes() {
		role := m.facts.Host(node.Name).Role
		values[string(role)+strconv.Itoa(counts[role])] = node.Name
		counts[role]++
	}
	return regexp.MustCompile(`\$\{[^}]+\}`).ReplaceAllFunc(text, func(placeholder []byte) []byte {
		name := string(placeholder[2 : len(placeholder)-1])
		if age, err := time.ParseDuration(name); err == nil {
			return m.facts.Now.Time.Add(-age).UTC().AppendFormat(nil, time.RFC3339)
		}
		glob, node, _ := strings.Cut(name, "@")
		for _, pod := range m.facts.Pods() {
			if fits, _ := path.Match(glob, pod.Namespace+"/"+pod.Name); fits && (node == "" || values[node] == pod.Spec.NodeName) {
				return []byte(pod.Name)
			}
		}
		return []byte(values[name])
	})
}

// file returns the file at a path below the root, which it adds if there is none.
func (m *mustGather) file(name string) *archivetest.File {
	i := slices.IndexFunc(m.files, func(f archivetest.File) bool { return f.Path == m.root+name })
	if i < 0 {
		i, m.files = len(m.files), append(m.files, archivetest.File{Path: m.root + name})
	}
	return &m.files[i]
}
