package bundle

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/printed"
	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/capture"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

const (
	// captureReach is how far into a text a prompt or table is looked for.
	captureReach = 1 << 20
	// largestPrinted bounds the tables and descriptions of one command. What follows is scanned as a log.
	largestPrinted = 64 << 20
)

// parseUnknown reads a file whose path does not say what it holds.
func (l *loader) parseUnknown(f file) error {
	head := f.peekText()
	f.meaning.Content = contentOf(f.path, head)
	if f.meaning.Family != "" || f.meaning.Pod != "" {
		return l.parseAs(f)
	}
	if textfile.IsBinary(head) && f.meaning.Content == layout.Ignored || isOwnReport(f.path, head) {
		l.note(part{Part: Part{Path: f.path, ReadAs: "not read: no text from a cluster"}})
		return nil
	}
	if f.meaning.Content == layout.Unknown && f.unquote(head) {
		f.meaning.Content = contentOf(f.path, f.peekText())
	}
	// An export has its messages as they are, and before one of 36 bytes a length that reads as "$".
	if scan.StartsExportEntry(head) || !capture.Holds(f.peekUpTo(captureReach)) {
		return l.parseLoose(f)
	}
	c := &captured{loader: l, file: f, parts: capture.NewSplitter(f.body), shared: map[Medium]*sharedLog{}}
	defer c.close()
	for next, more := c.parts.Next(); more; next, more = c.parts.Next() {
		if err := c.add(next); err != nil {
			return err
		}
	}
	return nil
}

// unquote takes off what stands before each line, and reports whether anything does.
func (f *file) unquote(head []byte) bool {
	plain := capture.WithoutMargin(head, f.body)
	if plain != nil {
		f.body = plain
	}
	return plain != nil
}

// mend joins the lines of a journal that was wrapped.
func (l *loader) mend(f *file) {
	if f.meaning.Content != layout.Unknown && f.meaning.Content != layout.Journal {
		return
	}
	head := f.peekText()
	mended, err := capture.Mend(head, f.body)
	if err != nil {
		l.with(func() {
			l.obscured = append(l.obscured, Fault{f.path, fmt.Sprintf("from line %d, %v", f.above+1, err)})
		})
	} else if mended != f.body {
		f.body, f.meaning.Content = mended, layout.Journal
	}
}

// parseLoose reads a file or a command's output whose content has been told, and notes what it was taken for.
func (l *loader) parseLoose(f file) error {
	l.mend(&f)
	counter := &lineCounter{body: f.body}
	f.body, f.tally = counter, &tally{}
	if f.meaning.Content == layout.Ignored {
		_, _ = io.CopyN(io.Discard, counter, trialSize) // the archive records a failed read
	}
	err := l.parseAs(f)
	l.note(partOf(f, counter))
	return err
}

// captured is a file that was copied from a terminal, a ticket or a chat.
type captured struct {
	*loader
	file  file
	parts *capture.Splitter
	// shared are the logs that all parts add to: the installer's runs, and text of no known form.
	shared map[Medium]*sharedLog
}

type sharedLog struct {
	*logFile
	scanner *scan.Scanner
	next    int
}

func (c *captured) close() {
	c.parts.Close()
	for _, medium := range []Medium{InInstallerLog, InOtherLog} {
		if log := c.shared[medium]; log != nil {
			log.scanner.Finish(log.next)
			c.keepLog(log.logFile)
		}
	}
}

func (c *captured) add(p capture.Part) error {
	if p.Client != "" {
		c.with(func() { c.clients[p.Client] = true })
	}
	f := file{path: c.file.path, size: -1, body: c.parts, above: p.Above, sniffed: true, meaning: layout.Meaning{Host: p.Host}}
	head := f.peekUpTo(captureReach)
	if len(head) < captureReach {
		f.size = int64(len(head))
	}
	if len(head) < captureReach && len(bytes.TrimSpace(bytes.Trim(textfile.StripEscapes(head), "\x00"))) == 0 {
		return nil
	}
	if p.Output != capture.ContainerLog && sniff(f.path, f.peekText()) == layout.Unknown && f.unquote(head) {
		head = f.peekUpTo(captureReach)
	}
	if p.Output == capture.Printed || p.Output != capture.ContainerLog && capture.HoldsPrinted(head) {
		if !c.addPrinted(&f, p.Request) {
			return nil
		}
	}
	head = f.peekText()
	failure := errorLine(head)
	f.meaning = meaningOf(p.Command, sniff(f.path, head), failure != nil)
	if failure != nil && p.Output == capture.Printed && !noSuchObjects.Match(failure) {
		c.refused(f, fmt.Errorf("line %d: %s failed: %.200s", p.Above, p.Typed, failure))
	}
	f.commanded = p.Output == capture.Journal || p.Output == capture.ContainerLog
	if c.mend(&f); f.meaning.Content == layout.InstallerLog || f.meaning.Content == layout.Unknown && p.Output != capture.Journal {
		c.addToShared(f)
		return nil
	}
	return c.parseLoose(f)
}

// refused records that a command printed an error in place of objects.
func (c *captured) refused(f file, err error) {
	c.with(func() { c.losses = append(c.losses, loss{Fault: Fault{f.path, err.Error()}, doubtful: true}) })
}

// meaningOf joins what a command says of its output to what the output looks like.
func meaningOf(command capture.Command, content layout.Content, failed bool) layout.Meaning {
	m := layout.Meaning{Content: content, Host: command.Host}
	formless := content == layout.Unknown || content == layout.Ignored
	switch output := command.Output; {
	case output == capture.Objects && (content == layout.Objects || formless && (failed || !command.Filtered)):
		m.Content, m.Filtered = layout.Objects, command.Filtered
	case failed && formless, output == capture.InPod && content == layout.ResolvConf:
		m.Content = layout.Unknown
	case output == capture.ContainerLog:
		m.Content, m.Filtered, m.Previous = layout.ContainerLog, command.Filtered, command.Previous
		m.Namespace, m.Pod, m.Container, m.ContainerID = command.Namespace, command.Pod, command.Container, command.ContainerID
		if m.ContainerID == "" {
			m.Host = "" // where oc ran
		}
		return m
	case output == capture.Journal && formless && command.Unit != "": // -o cat leaves only the program's own prefix
		m.Content, m.Unit = layout.Unknown, command.Unit
		return m
	case output == capture.InstallerLog && formless:
		m.Content = layout.InstallerLog
	case output == capture.Interfaces:
		m.Content = layout.Interfaces
	case output == capture.Routes:
		m.Content = layout.Routes
	}
	if m.Content == layout.Objects || m.Content == layout.Alerts || command.Output == capture.InPod {
		m.Host = ""
	}
	return m
}

func (c *captured) addToShared(f file) {
	medium := mediumOf[f.meaning.Content]
	log := c.shared[medium]
	if log == nil {
		log = &sharedLog{logFile: &logFile{path: f.path, meaning: layout.Meaning{Content: f.meaning.Content}, medium: medium}}
		log.scanner, c.shared[medium] = c.scannerOf(log.logFile), log
	}
	counter := &lineCounter{body: f.body}
	f.tally = &tally{}
	if log.scanner.Above = f.above; medium == InOtherLog {
		f.tally.watch(log.scanner)
	}
	log.next = log.scanner.Feed(counter)
	f.tally.close()
	c.note(partOf(f, counter))
}

// addPrinted reads the tables and descriptions in a part. It leaves the other lines to be read, and reports whether there are any.
func (c *captured) addPrinted(f *file, request printed.Request) (more bool) {
	data, err := io.ReadAll(io.LimitReader(f.body, largestPrinted))
	whole := err == nil && len(data) < largestPrinted
	var tail []byte
	if end := bytes.LastIndexByte(data, '\n') + 1; !whole {
		data, tail = data[:end], data[end:]
	}
	var lines []string
	for line := range bytes.Lines(data) {
		lines = append(lines, string(textfile.StripEscapes(line)))
	}
	request.Filtered, request.Ended = request.Filtered || !whole, whole && c.parts.Closed()
	blocks, used := c.printer.Read(printed.Place{Path: f.path, Line: f.above + 1}, lines, request)
	var rest bytes.Buffer
	for i, line := range lines {
		// A client's warning is no part of what it was asked for.
		if used[i] || strings.TrimSpace(line) == "" || len(blocks) > 0 && strings.HasPrefix(line, "Warning: ") {
			rest.WriteByte('\n')
		} else {
			rest.WriteString(line)
			more = true
		}
	}
	f.body = io.MultiReader(&rest, bytes.NewReader(tail), f.body)
	c.keepBlocks(blocks)
	return more || !whole
}

func (l *loader) keepBlocks(blocks []printed.Block) {
	l.with(func() { l.blocks = append(l.blocks, blocks...) })
	for _, b := range blocks {
		if b.Form != "" {
			l.note(part{Part: Part{Path: b.Path, Line: b.Line, LastLine: b.LastLine, ReadAs: b.Form + " of " + b.Of}, placed: b.LastLine - b.Line + 1, printed: true})
		}
	}
}

// settleLooseLog gives a journal the host of its command only if its lines name none.
func settleLooseLog(log *logFile, commandHost string) {
	for _, s := range log.Streams {
		if s.Host.Name != "" {
			return
		}
	}
	if log.medium == InJournal && log.lines() > 0 {
		log.meaning.Host = cmp.Or(commandHost, UnknownHost)
	}
}

// isPodsOwn reports whether a file beside a tool's bundle is some program's log, in which a table is only a quotation.
func isPodsOwn(name string) bool { return strings.Contains(path.Base(name), ".log") }
