package report

import (
	"bufio"
	"bytes"
	"compress/flate"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/version"
	"github.com/bundlelint/bundlelint/lint"
)

var (
	//go:embed html/page.html
	pageTemplate string
	//go:embed html/findings.html
	findingsTemplate string
	//go:embed html/cluster.html
	clusterTemplate string
	//go:embed html/suspects.html
	suspectsTemplate string
	//go:embed html/style.css
	pageStyle string
	//go:embed html/script.js
	pageScript string
)

// PageContext is the value of lint.Options.Excerpts that suits the page.
const PageContext = 2

// HTML writes the report as one page that needs no other file and makes no request.
// It shows each host's steps and the lines around evidence if the report has a timeline and excerpts.
func HTML(w io.Writer, r *lint.Report) error {
	templates, err := parseTemplates()
	if err != nil {
		return err
	}
	// A template writes each piece by itself.
	buffered := bufio.NewWriter(w)
	return errors.Join(
		templates.ExecuteTemplate(buffered, "top", newFrame(r.Bundle.Name)),
		templates.ExecuteTemplate(buffered, "report", newReportView(r, "")),
		templates.ExecuteTemplate(buffered, "bottom", newFrame("")),
		buffered.Flush())
}

func parseTemplates() (*template.Template, error) {
	return template.New("").Funcs(wording()).Funcs(template.FuncMap{"join": strings.Join, "quotes": quotesOf}).Parse(pageTemplate + findingsTemplate + suspectsTemplate + clusterTemplate)
}

// frame is what surrounds the reports of a page.
type frame struct {
	Title, Policy, Version string
	Style                  template.CSS
	Script                 template.JS
}

func newFrame(title string) frame {
	digest := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	// A browser hashes the text with its line ends made LF, whatever the checkout had.
	style, script := strings.ReplaceAll(pageStyle, "\r", ""), strings.ReplaceAll(pageScript, "\r", "")
	// Should escaping ever fail, the browser would still run and fetch nothing but this style and script.
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src %s; script-src %s",
		digest(style), digest(script))
	return frame{title, policy, version.String(), template.CSS(style), template.JS(script)}
}

// htmlBatch holds the reports back, compressed, since the table of causes stands above them.
type htmlBatch struct {
	w         io.Writer
	templates *template.Template
	held      bytes.Buffer
	packer    *flate.Writer
	added     int
}

func newHTMLBatch(w io.Writer) (*htmlBatch, error) {
	h := &htmlBatch{w: w}
	var err error
	if h.templates, err = parseTemplates(); err != nil {
		return nil, err
	}
	h.packer, err = flate.NewWriter(&h.held, flate.DefaultCompression)
	return h, err
}

func (h *htmlBatch) add(o outcome) error {
	h.added++
	view := newReportView(o.Report, "b"+strconv.Itoa(h.added)+"-")
	view.Failure = o.Failure
	return h.templates.ExecuteTemplate(h.packer, "member", view)
}

func (h *htmlBatch) end(t *tally) error {
	if err := errors.Join(
		h.packer.Close(),
		h.templates.ExecuteTemplate(h.w, "top", newFrame(phrase.Count(t.Bundles, "bundle"))),
		h.templates.ExecuteTemplate(h.w, "tally", t),
	); err != nil {
		return err
	}
	if _, err := io.Copy(h.w, flate.NewReader(&h.held)); err != nil {
		return err
	}
	return h.templates.ExecuteTemplate(h.w, "bottom", newFrame(""))
}
