package archive

import (
	"cmp"
	"fmt"
	"io"

	"github.com/bundlelint/bundlelint/internal/spool"
)

// withSeeking calls walk with a source that has a size and random access, by way of a temporary file if need be.
func (w *walker) withSeeking(s source, walk func(source) error) error {
	if s.at != nil {
		return walk(s)
	}
	file, remove, err := spool.TempFile()
	if err != nil {
		return w.spoolFailed(s, err)
	}
	defer remove()
	content := &tracker{r: s.r}
	size, err := io.Copy(file, content)
	if err != nil && content.failure() == nil {
		return w.spoolFailed(s, err)
	}
	// What arrived of a stream that broke off is still worth reading.
	s.at, s.size = file, size
	return cmp.Or(content.failure(), walk(s))
}

// spoolFailed ends the walk: the fault is this machine's, and must not be blamed on the bundle.
func (w *walker) spoolFailed(s source, err error) error {
	w.meter.stop(fmt.Errorf("reading %q needs a temporary file (TMPDIR chooses the place): %w", s.path, err))
	return w.meter.stopped()
}
