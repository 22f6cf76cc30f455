package documents

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	sigsyaml "sigs.k8s.io/yaml"
)

type reader func(data []byte) error

func splitting(wanted bool) reader {
	opts := Options{Want: func(_, _, _, _ string) bool { return wanted }}
	return func(data []byte) error { _, err := Split(data, opts); return err }
}

func yamlBaseline(data []byte) error { return yaml.Unmarshal(data, new(yaml.Node)) }

func jsonBaseline(data []byte) error { return json.Compact(new(bytes.Buffer), data) }

func benchmarkFiles(b *testing.B, baseline reader, files ...[]byte) {
	for name, read := range map[string]reader{"baseline": baseline, "all": splitting(true), "none": splitting(false)} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(bytes.Join(files, nil))))
			b.ReportAllocs()
			for b.Loop() {
				for _, data := range files {
					if err := read(data); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}

func sampleList(items int) []byte { return []byte(asList(strings.Repeat(asItem(samplePod), items))) }

func prettyJSON(tb testing.TB, source []byte) []byte {
	tb.Helper()
	compact, err := sigsyaml.YAMLToJSON(source)
	var pretty bytes.Buffer
	if err != nil || json.Indent(&pretty, compact, "", "    ") != nil {
		tb.Fatalf("cannot convert the sample: %v", err)
	}
	return pretty.Bytes()
}

func BenchmarkYAML(b *testing.B) { benchmarkFiles(b, yamlBaseline, sampleList(2000)) }

func BenchmarkJSON(b *testing.B) { benchmarkFiles(b, jsonBaseline, prettyJSON(b, sampleList(2000))) }

func BenchmarkCorpus(b *testing.B) {
	corpusBundles(b)
	for _, test := range []struct {
		bundle, ext string
		baseline    reader
	}{
		{"mg-4.18-gcp", ".yaml", yamlBaseline},
		{"mg-4.8-vsphere", ".yaml", yamlBaseline},
		{"sb-crashloop-oom", ".json", jsonBaseline},
	} {
		b.Run(test.bundle, func(b *testing.B) {
			var files [][]byte
			walkBundle(b, filepath.Join(corpusDir, test.bundle, "bundle.tar.gz"), func(name string, data []byte) {
				if strings.HasSuffix(name, test.ext) && len(data) > 0 {
					files = append(files, data)
				}
			})
			benchmarkFiles(b, test.baseline, files...)
		})
	}
}
