package sink

import (
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// onDisk adds up the files that this process has open in dir, unlinked ones too.
func onDisk(dir string) (bytes int64) {
	links, _ := filepath.Glob("/proc/self/fd/*")
	for _, link := range links {
		target, _ := os.Readlink(link)
		if info, err := os.Stat(link); err == nil && strings.HasPrefix(target, dir) {
			bytes += info.Size()
		}
	}
	return bytes
}

// BenchmarkPeakDisk fails if the disk ever holds more than 1.5 times the bundle plus 16 MiB.
func BenchmarkPeakDisk(b *testing.B) {
	text := logText(1 << 20)
	for _, load := range []struct {
		name      string
		logs, mib int
		opts      Options
	}{
		{"one log of 192 MiB", 1, 192, Options{}},
		{"24 logs of 8 MiB at once", 24, 8, Options{}},
		{"the same with --max-log-size 2MiB", 24, 8, Options{MaxLogSize: 2 << 20}},
		{"the same with --max-size 2500KiB", 24, 8, Options{MaxSize: 2500 << 10}},
	} {
		b.Run(load.name, func(b *testing.B) {
			dir, opts := b.TempDir(), load.opts
			opts.File, opts.Root = filepath.Join(dir, "b.tar.gz"), "b"
			s := must(Open(opts))
			var logs sync.WaitGroup
			for i := range load.logs {
				logs.Go(func() {
					s.Text(strconv.Itoa(i)+".log", "", "api", func(w io.Writer) (err error) {
						for range load.mib {
							_, err = w.Write(text)
						}
						return err
					})
				})
			}
			closed := make(chan error, 1)
			go func() { logs.Wait(); closed <- s.Close(&layout.Manifest{}) }()
			var peak int64
			for ; len(closed) == 0; time.Sleep(2 * time.Millisecond) {
				peak = max(peak, onDisk(dir))
			}
			if err := <-closed; err != nil {
				b.Fatal(err)
			}
			size := must(os.Stat(opts.File)).Size()
			if peak = max(peak, size); peak > size*3/2+16<<20 {
				b.Errorf("%d bytes on disk for a bundle of %d", peak, size)
			}
			b.ReportMetric(float64(size)/(1<<20), "bundle-MiB")
			b.ReportMetric(float64(peak)/(1<<20), "peak-MiB")
			b.ReportMetric(float64(peak)/float64(size), "x-bundle")
		})
	}
}
