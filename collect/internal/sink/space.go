package sink

import (
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/dustin/go-humanize"

	"github.com/bundlelint/bundlelint/internal/diskspace"
	"github.com/bundlelint/bundlelint/internal/layout"
)

const (
	// SmallestBundle is the least room in which a bundle is of any use.
	SmallestBundle = 256 << 10
	// ampleSpace is more than most bundles take.
	ampleSpace = 1 << 30
	// smallestTail is the least of a log that is worth keeping, and tailOnFullDisk the most once the disk has been full.
	smallestTail   = 4 << 10
	tailOnFullDisk = 16 << 10
)

// A shortage is why there is no room for a piece, or for all of it.
type shortage struct {
	cause string
	// fault means that the user did not ask for it.
	fault bool
}

func logSizeLimit() shortage { return shortage{cause: "--max-log-size"} }
func fullDisk() shortage     { return shortage{cause: "no space left on device", fault: true} }

// leftOut is the reason for a piece of which nothing is kept.
func (s shortage) leftOut() error {
	if s.fault {
		return errors.New(s.cause)
	}
	return Skip(errors.New("left out to stay within " + s.cause))
}

func (s shortage) mark(item layout.Item, kept int64) layout.Item {
	item.Capped = !s.fault && item.Status == layout.StatusOK
	item.Status = layout.StatusTruncated
	item.Reason = joinReasons(item.Reason, fmt.Sprintf("only the newest %d bytes are kept (%s)", kept, s.cause))
	return item
}

// A space keeps the bundle and its spools within --max-size and within what the disk has free.
type space struct {
	dir   string
	limit int64
	why   shortage
	// tight means that logs could crowd out the objects.
	tight bool

	used, spooled atomic.Int64
	// full means that the disk has filled all the same.
	full atomic.Bool
	// ballast holds room for the manifest, in case something else fills the disk.
	ballast *segment
}

// newSpace keeps some back, since the manifest lists what did not fit too.
func newSpace(dir string, maxSize int64) (*space, error) {
	s := &space{dir: dir, limit: math.MaxInt64, why: fullDisk()}
	if used, free, err := diskspace.Usage(dir); err == nil && used+free > 0 {
		if free < SmallestBundle {
			return nil, fmt.Errorf("%s: %s has %s free", s.why.cause, dir, humanize.IBytes(uint64(free)))
		}
		s.limit, s.tight = free-max(free/32, 32<<10), free < ampleSpace
	}
	if limit := maxSize - max(maxSize/10, 32<<10); maxSize > 0 && limit < s.limit {
		s.limit, s.why, s.tight = limit, shortage{cause: "--max-size"}, true
	}
	if dir != "" {
		s.holdBallast()
	}
	return s, nil
}

// holdBallast is only a precaution, so it may fail.
func (s *space) holdBallast() {
	if s.ballast, _ = newSegment(s.dir); s.ballast != nil {
		noise := make([]byte, min(max(s.limit/32, 32<<10), chunkSize))
		_, _ = rand.Read(noise) // zeros would take no room where the file system compresses
		_, _ = s.ballast.file.Write(noise)
	}
}

func (s *space) dropBallast() {
	s.ballast.release()
	s.ballast = nil
}

func (s *space) noteFailure(err error) {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		s.full.Store(true)
	}
}

// room is what one piece may take, with so much promised to others.
func (s *space) room(isLog bool, promised int64) (int64, shortage) {
	left := s.limit - s.used.Load() - promised
	switch {
	case !isLog:
		return left, s.why
	case s.full.Load() && left/4 > tailOnFullDisk:
		return tailOnFullDisk, fullDisk()
	}
	return left / 4, s.why // one chatty log must leave room for the others
}

// roomWhileSpooling is for a log that holds so much already.
func (s *space) roomWhileSpooling(held int64) (int64, shortage) {
	return s.room(true, s.spooled.Load()-held)
}

// fit shortens a log to the room that is left, and returns an error if there is none for the piece.
func (s *Sink) fit(path string, content *spool) error {
	cost := func() int64 {
		if s.opts.Dir != "" && !isGzip(path) {
			return content.size + s.entryCost(path)
		}
		return content.packed + int64(len(content.tail)) + s.entryCost(path)
	}
	if room, _ := s.space.room(content.isLog, 0); cost() <= room {
		return nil
	}
	// So far, text that is not yet compressed has counted in full.
	content.sealAll()
	s.settle(s.dest.flush())
	for {
		room, why := s.space.room(content.isLog, 0)
		if cost() <= room {
			return nil
		}
		share := int64(0.95 * float64(content.size) * float64(room) / float64(cost()))
		if !content.isLog || share < smallestTail {
			return why.leftOut()
		}
		if err := content.keepNewest(share, why); err != nil {
			return err
		}
	}
}

// entryCost is what a piece takes in the manifest.
func (s *Sink) entryCost(path string) int64 {
	if s.opts.Dir != "" {
		return int64(len(path)) + 200
	}
	return 40
}

func isGzip(path string) bool { return strings.HasSuffix(path, ".gz") }
