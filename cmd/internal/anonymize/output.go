package anonymize

import (
	"archive/tar"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/pseudonym"
)

// writeOutput is the second pass. Every file gets the time of the collection, against which omc counts ages.
func (r *run) writeOutput(ctx context.Context, name string, replacer *pseudonym.Replacer, collected time.Time) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	format := r.Dest
	if r.Unpacked {
		format = ".tar"
	}
	packer, err := archive.NewPacker(format, file)
	if err != nil {
		return err
	}
	out := &output{work: r.work, modTime: collected, levels: []level{{packer: packer}}}
	top, hasOneTop := r.topDirectory()
	if writer, isTar := packer.(*archive.Writer); isTar && !hasOneTop {
		err = writer.AddRoot(collected)
	}
	err = cmp.Or(err, r.readSpool(func(spool io.Reader) error {
		return inParallel(ctx, func(ctx context.Context, submit func(int, task) error) error {
			return r.replaceAll(ctx, tar.NewReader(spool), replacer, out, submit)
		})
	}))
	if err == nil && r.result.Incomplete() {
		err = out.markAsIncomplete(path.Join(replacer.Replace(top), incompleteMark))
	}
	return cmp.Or(err, out.closeDownTo(1), packer.Close(), file.Sync(), file.Close())
}

func (r *run) topDirectory() (top string, isOnly bool) {
	top, _, _ = strings.Cut(r.entries[0][0], "/")
	if slices.ContainsFunc(r.entries, func(e entry) bool { return !strings.HasPrefix(e[0], top+"/") }) {
		return "", false
	}
	return top, true
}

func (r *run) replaceAll(ctx context.Context, spool *tar.Reader, replacer *pseudonym.Replacer, out *output, submit func(int, task) error) error {
	for _, original := range r.entries {
		header, err := spool.Next()
		if err != nil {
			return err
		}
		var text string
		large := &buffer{dir: r.work}
		if header.Size <= maxHeld {
			text, _, err = hold(spool, header.Size, header.Size)
		} else {
			err = editStream(large, interruptible{ctx, spool}, replacer.Replace)
		}
		if err != nil {
			return err
		}
		err = submit(int(header.Size), func(int) func() error {
			parts := make(entry, len(original))
			for i, part := range original {
				parts[i] = replacer.Replace(part)
			}
			body, size := large.reader(), large.size
			if header.Size <= maxHeld {
				clean := editText(text, replacer.Replace)
				body, size = strings.NewReader(clean), int64(len(clean))
			}
			return func() error {
				defer large.discard()
				return out.add(parts, size, body)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

type interruptible struct {
	ctx context.Context
	r   io.Reader
}

func (i interruptible) Read(p []byte) (int, error) {
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	return i.r.Read(p)
}

// output packs files again as they were nested and compressed.
type output struct {
	work    string
	modTime time.Time
	levels  []level // the archives that are open, outermost first
}

type level struct {
	name    string
	packer  archive.Packer
	content *buffer
}

func (o *output) add(parts entry, size int64, body io.Reader) error {
	archives, name := parts[:len(parts)-1], parts[len(parts)-1]
	same := 0
	for same < len(archives) && same+1 < len(o.levels) && o.levels[same+1].name == archives[same] {
		same++
	}
	if err := o.closeDownTo(same + 1); err != nil {
		return err
	}
	for _, name := range archives[same:] {
		content := &buffer{dir: o.work}
		packer, err := archive.NewPacker(name, content)
		if err != nil {
			return err
		}
		o.levels = append(o.levels, level{name, packer, content})
	}
	if archive.IsCompressedName(name) {
		packed := &buffer{dir: o.work}
		defer packed.discard()
		if err := archive.Compress(name, packed, body); err != nil {
			return err
		}
		size, body = packed.size, packed.reader()
	}
	return o.levels[len(o.levels)-1].packer.Add(name, size, o.modTime, body)
}

func (o *output) closeDownTo(depth int) (err error) {
	for last := len(o.levels) - 1; last >= depth; last-- {
		inner := o.levels[last]
		o.levels = o.levels[:last]
		err = cmp.Or(err, inner.packer.Close())
		err = cmp.Or(err, o.levels[last-1].packer.Add(inner.name, inner.content.size, o.modTime, inner.content.reader()))
		inner.content.discard()
	}
	return err
}

const incompleteMark = "the-original-was-damaged.tar.gz"

// markAsIncomplete adds an archive that is cut short. A whole copy of a damaged bundle would pass for complete, and so for healthy.
func (o *output) markAsIncomplete(name string) error {
	var empty bytes.Buffer
	if err := cmp.Or(o.closeDownTo(1), archive.NewWriter(&empty).Close()); err != nil {
		return err
	}
	empty.Truncate(empty.Len() - 4)
	return o.levels[0].packer.Add(name, int64(empty.Len()), o.modTime, &empty)
}

// verify reads the output as its recipient will, and fails if it holds an original.
func (r *run) verify(ctx context.Context, name string, replacer *pseudonym.Replacer) error {
	r.result.within = map[string]string{}
	const unlimited = math.MaxInt64 / 1024 // the input has been within its limits
	opts := archive.Options{Limits: archive.Limits{ExpandedBytes: unlimited, Filler: unlimited, Entries: unlimited, Ratio: 1 << 20, Depth: 2 * max(r.Limits.Depth, 8)}}
	return inParallel(ctx, func(ctx context.Context, submit func(int, task) error) error {
		search := func(file, text string) error {
			return submit(len(text), func(int) func() error {
				whole, within := replacer.Originals(text)
				return func() error { return r.result.note(file, whole, within) }
			})
		}
		walked, err := archive.Walk(ctx, name, opts, func(e archive.Entry) (failed error) {
			if e.Size >= 0 && e.Size <= maxHeld {
				text, _, err := hold(e.Body, e.Size, e.Size)
				editText(text, func(piece string) string { failed = cmp.Or(failed, search(e.Path, piece)); return "" })
				return cmp.Or(err, failed, search(e.Path, e.Path))
			}
			err := editStream(io.Discard, e.Body, func(piece string) string { failed = cmp.Or(failed, search(e.Path, piece)); return "" })
			return cmp.Or(err, failed, search(e.Path, e.Path))
		})
		for _, fault := range slices.Concat(walked.Damage, walked.Unreadable) {
			if path.Base(fault.Path) != incompleteMark {
				err = errors.Join(err, fmt.Errorf("%s cannot be read back, so it is not kept: %s: %w", r.Dest, fault.Path, fault.Err))
			}
		}
		return err
	})
}
