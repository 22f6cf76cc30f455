package archive

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type listedFile struct {
	name string // relative to the root, as on disk
	size int64
}

// A listing finds a directory's regular files before any is read, so that progress has a total.
type listing struct {
	walker *walker
	files  []listedFile
	linked map[fileID]bool
}

// walkDirectory goes through os.Root, so that not even a link made during the walk leads outside.
func (w *walker) walkDirectory(path string) error {
	w.result.Packing = "directory"
	root, err := os.OpenRoot(path)
	if err != nil {
		return withoutPath(err)
	}
	defer root.Close()
	list := listing{walker: w, linked: map[fileID]bool{}}
	if err := list.add(root, "."); err != nil {
		return withoutPath(err)
	}
	w.meter.total = 0
	for _, file := range list.files {
		w.meter.total += file.size
	}
	w.each(len(list.files), func(w *walker, i int) {
		file := list.files[i]
		member, ok := w.admit(source{isInput: true, depth: -1}, file.name, file.size)
		if !ok {
			w.meter.done.Add(file.size)
		} else if err := w.walkFileOnDisk(root, file.name, member); err != nil {
			w.record(&w.result.Unreadable, member.path, withoutPath(err))
		}
	})
	return nil
}

func (w *walker) walkFileOnDisk(root *os.Root, name string, member source) error {
	file, err := root.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	input := &inputFile{file: file, meter: w.meter}
	member.r, member.at = input, input
	err = w.walkMember(member)
	w.meter.addInput(max(0, member.size-input.read.Load()))
	return err
}

func (l *listing) add(root *os.Root, dir string) error {
	handle, err := root.Open(dir)
	if err != nil {
		return err
	}
	entries, err := handle.ReadDir(-1)
	_ = handle.Close()
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	for _, entry := range entries {
		if !l.walker.countEntry() {
			break
		}
		name := filepath.Join(dir, entry.Name())
		var err error
		switch {
		case entry.IsDir():
			err = l.add(root, name)
		case entry.Type().IsRegular():
			err = l.addFile(name, entry)
		}
		if err != nil {
			l.walker.record(&l.walker.result.Unreadable, cleanPath(name), withoutPath(err))
		}
	}
	return err
}

func (l *listing) addFile(name string, entry fs.DirEntry) error {
	info, err := entry.Info()
	if err != nil {
		return err
	}
	if id, ok := hardLinkID(info); ok {
		if l.linked[id] {
			return nil
		}
		l.linked[id] = true
	}
	l.files = append(l.files, listedFile{name: name, size: info.Size()})
	return nil
}

// A fileID is the same for all names of one file.
type fileID struct{ device, inode uint64 }
