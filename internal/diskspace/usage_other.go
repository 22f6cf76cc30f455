//go:build !linux

package diskspace

import "errors"

// Usage is known only on Linux.
func Usage(string) (used, free int64, err error) { return 0, 0, errors.ErrUnsupported }
