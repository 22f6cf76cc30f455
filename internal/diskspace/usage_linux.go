package diskspace

import "syscall"

// Usage counts as df does: blocks reserved for root are neither used nor free.
func Usage(dir string) (used, free int64, err error) {
	var fs syscall.Statfs_t
	if err := syscall.Statfs(dir, &fs); err != nil {
		return 0, 0, err
	}
	block := uint64(fs.Frsize)
	return int64((fs.Blocks - fs.Bfree) * block), int64(fs.Bavail * block), nil
}
