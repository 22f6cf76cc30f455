package printed

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// form is the way in which a printer writes some fields: a regular expression, in which a space stands for
// any gap and {TYPE PATHS PATTERN} for a value. The head of kinds.yaml describes it.
type form struct {
	expression *regexp.Regexp
	slots      []slot
}

type slot struct {
	typeName string
	paths    []string
	// constant is the value of a slot that matches no text.
	constant string
	group    int
}

var slotText = sift.Lazy(`\{(\w+)(?: ([^ }]+))?(?: ([^}]+))?\}| `)

// expand returns a form's regular expression. Its slots are groups of that name, or no groups if name is empty.
func expand(text, name string) (source string, slots []slot) {
	source = slotText().ReplaceAllStringFunc(text, func(found string) string {
		if found == " " {
			return `\s+`
		}
		m := slotText().FindStringSubmatch(found)
		s, pattern := slot{typeName: m[1], paths: strings.Split(m[2], ",")}, cmp.Or(m[3], patternOf(m[1]))
		if s.typeName == "set" {
			s.constant, pattern = m[3], ""
		}
		if slots = append(slots, s); name == "" {
			return "(?:" + pattern + ")"
		}
		return "(?P<" + name + ">" + pattern + ")"
	})
	return source, slots
}

func compileForm(text string) form {
	source, slots := expand(text, "slot")
	f := form{regexp.MustCompile(`(?s)^(?:` + source + `)$`), slots}
	for i, group := range groupsNamed(f.expression, "slot") {
		f.slots[i].group = group
	}
	return f
}

func groupsNamed(expression *regexp.Regexp, want string) (groups []int) {
	for i, name := range expression.SubexpNames() {
		if name == want {
			groups = append(groups, i)
		}
	}
	return groups
}

func patternOf(typeName string) string {
	switch typeName {
	case "word", "pairs", "list", "modes", "path":
		return `\S+`
	case "key":
		return `[^\s:,]+`
	case "text", "selector", "words", "time", "clock":
		return `.*?`
	case "int":
		return `-?\d{1,18}`
	case "port":
		return `[\w-]{1,63}`
	case "bool":
		return `(?i:true|false)`
	case "status":
		return `True|False|Unknown`
	case "age":
		return `(?:\d{1,5}[ydhms]){1,2}|<unknown>|<invalid>`
	case "quantity":
		return `\d{1,30}(?:\.\d{1,12})?(?:[KMGTPE]i|[numkMGTPE]|e\d{1,2})?`
	case "set":
		return ""
	}
	panic("kinds.yaml has the unknown type " + typeName)
}

// write stores the slots of a match. The result knows the key that the text named.
func (f form) write(c cursor, text string, match []int) cursor {
	for _, s := range f.slots {
		if match[2*s.group] < 0 {
			continue
		}
		found := cmp.Or(s.constant, text[match[2*s.group]:match[2*s.group+1]])
		if s.typeName == "key" {
			c.key = found
			continue
		}
		for _, path := range s.paths {
			s.store(c, path, found)
		}
	}
	return c
}

// isNone reports whether a printer says that a field is empty.
func isNone(text string) bool {
	return text == "" || text == "<none>" || text == "<unset>" || text == "<nil>"
}

func (s slot) store(c cursor, path, text string) {
	path, guess := strings.CutPrefix(path, "~")
	if guess {
		c = c.inferring()
	}
	switch {
	case s.typeName == "clock":
		if t := parseTime(text); t.After(c.view.latest) {
			c.view.latest = t
		}
	case path == "", text == "<unknown>":
	case isNone(text) && s.typeName != "set":
		c.show(path)
	case s.typeName == "pairs":
		storePairs(c.in(path), text)
	case s.typeName == "selector":
		storeSelector(c, path, text)
	case s.typeName == "list", s.typeName == "modes", s.typeName == "words":
		for _, item := range splitList(s.typeName, text) {
			c.setText(path+"[]", item)
		}
	default:
		if v, ok := scalar(s.typeName, text); ok {
			c.set(path, v)
		}
	}
}

func scalar(typeName, text string) (value, bool) {
	switch typeName {
	case "int", "port":
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && (typeName == "int" || int64(int32(n)) == n) {
			return value{literal: strconv.FormatInt(n, 10)}, true
		}
	case "bool":
		return value{literal: strings.ToLower(text)}, true
	case "set":
		if text == "true" || text == "false" {
			return value{literal: text}, true
		}
		text = strings.Trim(text, `"`)
	case "age":
		return value{age: new(parseAge(text))}, true
	case "time":
		t := parseTime(text)
		return value{time: t}, !t.IsZero()
	case "path":
		plain, _ := url.PathUnescape(text) // what was not escaped stays as it is
		text = cmp.Or(plain, text)
	}
	return value{literal: quote(text)}, true
}

// parseAge reads "3h12m" or "2y41d". "<invalid>" is a moment just ahead, by a clock that differs a little.
func parseAge(text string) (age time.Duration) {
	const day, longest = 24 * time.Hour, 100 * 365 * 24 * time.Hour
	units := map[rune]time.Duration{'s': time.Second, 'm': time.Minute, 'h': time.Hour, 'd': day, 'y': 365 * day}
	var number time.Duration
	for _, r := range text {
		if unit := units[r]; '0' <= r && r <= '9' {
			number = 10*number + time.Duration(r-'0')
		} else if unit != 0 {
			age, number = age+min(number, longest/unit)*unit, 0
		}
	}
	return age
}

// parseTime returns zero for what is no time, and for the zero time as a printer writes it.
func parseTime(text string) time.Time {
	for _, layout := range []string{time.RFC1123Z, time.RFC3339, "2006-01-02 15:04:05 -0700 MST"} {
		if t, err := time.Parse(layout, text); err == nil && t.Year() > 2000 && t.Year() < 2200 {
			return t.UTC()
		}
	}
	return time.Time{}
}

func splitList(typeName, text string) []string {
	if typeName == "words" {
		return strings.Fields(text)
	}
	modes := map[string]string{"RWO": "ReadWriteOnce", "ROX": "ReadOnlyMany", "RWX": "ReadWriteMany", "RWOP": "ReadWriteOncePod"}
	items := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
	for i, item := range items {
		if typeName == "modes" {
			items[i] = cmp.Or(modes[item], item)
		}
	}
	return items
}

func storePairs(c cursor, text string) {
	for pair := range strings.SplitSeq(text, ",") {
		if key, text, ok := strings.Cut(pair, "="); ok {
			c.key = key
			c.setText("$", text)
		}
	}
}

func storeSelector(c cursor, path, text string) {
	selector, err := metav1.ParseToLabelSelector(text)
	if err != nil {
		return
	}
	c = c.in(path)
	c.show("")
	for key, text := range selector.MatchLabels {
		c.key = key
		c.setText("matchLabels.$", text)
	}
	for _, requirement := range selector.MatchExpressions {
		item := c.in("matchExpressions[]")
		item.setText("key", requirement.Key)
		item.setText("operator", string(requirement.Operator))
		for _, text := range slices.Sorted(slices.Values(requirement.Values)) {
			item.setText("values[]", text)
		}
	}
}
