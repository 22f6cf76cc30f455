package bundle

import (
	"bytes"
	"regexp"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

const dumpLogStart = "==== START logs for container "

var dumpLogHeader = regexp.MustCompile(`^==== START (logs for container (\S+) of pod ([^/\s]+)/(\S+) ====)`)

// dump is a file of objects in which logs may stand, as `kubectl cluster-info dump` writes it.
// Nothing before its first log tells it from any other file of objects.
type dump struct {
	*loader
	file  file
	lines *scan.Lines
	// objects is the text since the last log, which starts on objectsLine.
	objects     heldText
	objectsLine int
	// log and its scanner are set between a log's START line and endMarker.
	log       *logFile
	scanner   *scan.Scanner
	endMarker []byte
}

func (l *loader) addObjectsAndLogs(f file) error {
	d := &dump{loader: l, file: f, lines: scan.NewLines(f.body), objectsLine: f.above + 1}
	d.lines.Number = f.above
	defer d.lines.Close()
	d.objects = heldText{limit: l.limits.ObjectFileSize, claim: f.size}
	for piece, starts := d.lines.Next(); len(piece) > 0; piece, starts = d.lines.Next() {
		if err := d.add(piece, starts); err != nil {
			return err
		}
	}
	return d.endPart(d.lines.Cut())
}

func (d *dump) add(piece []byte, startsLine bool) error {
	if startsLine && bytes.HasPrefix(piece, []byte(dumpLogStart)) {
		if header := dumpLogHeader.FindSubmatch(piece); header != nil {
			return d.startLog(header)
		}
	}
	if d.log == nil {
		if _, err := d.objects.Write(piece); err != nil {
			return d.tooLarge(d.file)
		}
		return nil
	}
	// The marker follows a log's last line at once if that has no newline.
	text, ends := bytes.CutSuffix(bytes.TrimRight(piece, " \n"), d.endMarker)
	if len(text) > 0 && !bytes.HasPrefix(text, []byte("Request log error: ")) { // kubectl's words, not the container's
		d.scanner.Line(d.lines.Number, textfile.StripEscapes(text))
	}
	if ends {
		return d.endPart(false)
	}
	return nil
}

func (d *dump) startLog(header [][]byte) error {
	d.file.meaning.Family = layout.ClusterDump
	if err := d.endPart(false); err != nil {
		return err
	}
	d.endMarker = append([]byte("==== END "), header[1]...)
	d.log = &logFile{path: d.file.path, medium: InContainerLog, meaning: layout.Meaning{
		Content: layout.ContainerLog, Family: layout.ClusterDump,
		Container: string(header[2]), Namespace: string(header[3]), Pod: string(header[4]),
	}}
	d.scanner = d.scannerOf(d.log)
	return nil
}

func (d *dump) endPart(cut bool) error {
	first := d.objectsLine
	d.objectsLine = d.lines.Number + 1
	if d.log != nil {
		d.scanner.Finish(d.lines.Number)
		d.keepLog(d.log)
		d.log = nil
		return nil
	}
	text := d.objects.take()
	// Beside the logs there may be no more than a prompt or kubectl's closing words.
	if d.file.meaning.Family == layout.ClusterDump {
		if !bytes.Contains(text, []byte("metadata")) && !bytes.Contains(text, []byte("items")) {
			return nil
		}
	}
	return d.addObjects(d.file, objectText{text, first, cut})
}
