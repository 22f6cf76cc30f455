package report_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
	"github.com/bundlelint/bundlelint/lint/report/internal/reporttest"
)

// page is a document as a browser would build it.
type page struct {
	elements   map[string]int
	attributes map[string][]string
	text       string
}

func parsePage(source string) page {
	p := page{elements: map[string]int{}, attributes: map[string][]string{}}
	var text strings.Builder
	for node := range must(html.Parse(strings.NewReader(source))).Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		} else {
			p.elements[node.Data]++
		}
		for _, a := range node.Attr {
			p.attributes[a.Key] = append(p.attributes[a.Key], a.Val)
		}
	}
	p.text = text.String()
	return p
}

// render is as permissive as a ticket system can be: tables, automatic links and raw HTML.
func render(markdown string) page {
	var out strings.Builder
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	if err := renderer.Convert([]byte(markdown), &out); err != nil {
		panic(err)
	}
	return parsePage(out.String())
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	p := render(mixedBatch(t, "markdown"))
	for _, name := range []string{"a", "img", "script", "em", "h1"} {
		if p.elements[name] > 0 {
			t.Errorf("the bundle's text became <%s>", name)
		}
	}
	if p.elements["h2"] != 5 || p.elements["td"] != 4*3 {
		t.Errorf("want 4 reports and a table of 4 rows, got %v", p.elements)
	}
	mustHold(t, p.text, "Probable root cause\n"+reporttest.Markup, "Caution: "+reporttest.Markup, "javascript:"+reporttest.Markup+":7")
}

func TestMarkdownHasTheSameShapeForAnyText(t *testing.T) {
	rendered := func(text string) page {
		f := lint.Finding{ID: "F1", Check: "a/b", Severity: lint.Error, Summary: text, Steps: []lint.Step{{Text: text, Command: lint.Command(text)}}}
		p := render(write(t, &lint.Report{Cautions: []string{text}, Findings: []lint.Finding{f}}, report.Options{Format: "markdown"}))
		delete(p.elements, "code")
		return p
	}
	plain := rendered("plain").elements
	pieces := rapid.SampledFrom(strings.Split("`,```, , ,\\,|,*,_,[,],(,),!,<,>,&,amp;,#,-,+,=,~,1.,2),a,:,http://,www.,b.com,@", ","))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(strings.Fields("x"[:rapid.IntRange(0, 1).Draw(t, "lead")]+strings.Join(rapid.SliceOfN(pieces, 1, 8).Draw(t, "pieces"), "")), " ")
		if p := rendered(text); text != "" && (!maps.Equal(p.elements, plain) || strings.Count(p.text, text) < 4) {
			t.Fatalf("%q gave %v and the text %q", text, p.elements, p.text)
		}
	})
}

func TestHTMLKeepsTextAsTextAndStandsAlone(t *testing.T) {
	for _, source := range []string{write(t, reporttest.Hostile(t), report.Options{Format: "html"}), mixedBatch(t, "html")} {
		p := parsePage(source)
		if p.elements["script"] != 1 || p.elements["img"]+len(p.attributes["onerror"])+len(p.attributes["src"]) > 0 {
			t.Errorf("the bundle's text became markup: %v", p.elements)
		}
		mustHold(t, p.text, reporttest.Markup)
		ids := slices.Sorted(slices.Values(p.attributes["id"]))
		if len(slices.Compact(slices.Clone(ids))) != len(ids) {
			t.Errorf("an id is used twice: %v", ids)
		}
		for _, target := range p.attributes["href"] {
			if id, local := strings.CutPrefix(target, "#"); target != "data:," && (!local || !slices.Contains(ids, id)) {
				t.Errorf("the link %q leads nowhere on the page", target)
			}
		}
	}
}
