package printed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

var (
	nameLine = sift.Lazy(`^\s*Name:\s+[\w<*][\w.:<>*@-]*$`)
	// secondLine holds the labels that follow the name in any description.
	secondLine   = sift.Lazy(`^\s*(?:Namespace|Labels|Selector|Roles|IsDefaultClass|Created|Value):(?:\s|$)`)
	eventsHeader = sift.Lazy(`^\s*Type\s+Reason\s+Age\s+From\s+Message$`)
	eventRow     = sift.Lazy(`^\s*(?:Normal|Warning)\s+[A-Z]\w+\s+(?:(?:\d+[ydhms])+|<unknown>|<invalid>)\s+(?:\(x\d+ over \S+\)\s+)?[a-z]`)
	nodePodRow   = sift.Lazy(`^([a-z0-9-]+)\s+([a-z0-9.-]+)\s+\d\S* \(\d+%\)`)
)

func isNameLine(text string) bool {
	return strings.HasPrefix(strings.TrimLeft(text, " \t"), "Name:") && nameLine().MatchString(text)
}

func (s *scanner) startsDescription(i int) bool {
	if !isNameLine(s.lines[i].text) {
		return false
	}
	// Some programs put a blank line after each.
	next := slices.IndexFunc(s.lines[i+1:min(i+3, len(s.lines))], func(l line) bool { return l.text != "" })
	return next >= 0 && secondLine().MatchString(s.lines[i+1+next].text) && indentOf(s.lines[i+1+next].text) <= indentOf(s.lines[i].text)
}

func isEventLine(text string) bool {
	text = strings.TrimLeft(text, " \t")
	return strings.HasPrefix(text, "Type ") && eventsHeader().MatchString(text) ||
		(strings.HasPrefix(text, "Warning ") || strings.HasPrefix(text, "Normal ")) && eventRow().MatchString(text)
}

// readDescription reads the description at i, and returns where it ends. One of an unknown kind stays unread.
func (s *scanner) readDescription(i int) (end int) {
	root, end := s.outline(i)
	k, custom := cmp.Or(s.asked(), s.byMarks(root.children)), root.child("API Version") != nil && root.child("Kind") != nil
	if custom {
		k = s.customKind(root.valueOf("API Version"), root.valueOf("Kind"))
	}
	if k == nil {
		return end
	}
	b := s.newBlock(i, "description", k)
	v, c := newView(k, Place{s.path, root.children[0].line}, described)
	if v.name, v.namespace = root.valueOf("Name"), root.valueOf("Namespace"); !k.ClusterScoped && !custom {
		v.namespace = cmp.Or(v.namespace, s.Namespace)
	}
	b.views = append(b.views, v)
	readAnnotations(c, root.child("Annotations"))
	if custom {
		readCustom(c, root)
	} else {
		applyKeys(c, k.Labels, root.children)
		b.views = append(b.views, s.readSections(c, root)...)
	}
	if events := root.child("Events"); events != nil {
		b.views = append(b.views, s.eventsOf(v, events)...)
	}
	// Only the end of a description shows that none was lost after it.
	b.whole = s.listsAll() && slices.Contains(s.wanted, k) && !k.unlisted && (s.Ended || root.child("Events") != nil)
	b.whole = b.whole && (!s.AllNamespaces || !v.lacksNamespace()) // older releases print none for a DaemonSet
	s.use(i, end)
	s.closeBlock(b, end)
	return end
}

func readAnnotations(c cursor, annotations *entry) {
	if annotations == nil || !strings.Contains(annotations.value, ":") && !isNone(annotations.value) {
		return
	}
	c.show("metadata.annotations")
	first := entryOf(line{annotations.line, annotations.value})
	entries := []*entry{first}
	// The first key shares the label's line, so a long value of it stands among the other keys.
	column := len(annotations.raw) - len(annotations.value)
	for _, child := range annotations.children {
		if indentOf(child.raw) > column && len(entries) == 1 && first.value == "" {
			first.children = append(first.children, child)
		} else {
			entries = append(entries, child)
		}
	}
	for _, e := range entries {
		var texts []string
		for _, l := range e.lines() {
			texts = append(texts, l.text)
		}
		if c.key = e.key; e.key != "" {
			c.on(e.line).setText("metadata.annotations.$", strings.Join(texts, "\n"))
		}
	}
}

// readSections reads what is no matter of one label, and returns the other objects that the description speaks of.
func (s *scanner) readSections(c cursor, root *entry) (others []*view) {
	switch v := c.view; {
	case v.kind.is("Node"):
		v.current = v.root.condition("Ready").text("status") == "True"
		for _, l := range cmp.Or(root.child("Non-terminated Pods"), &entry{}).lines() {
			if m := nodePodRow().FindStringSubmatch(l.text); m != nil {
				pod, c := newView(s.named("pods"), Place{s.path, l.number}, tabled)
				pod.namespace, pod.name, pod.aside = m[1], m[2], true
				c.setText("spec.nodeName", v.name)
				others = append(others, pod)
			}
		}
	case v.kind.is("Service") && root.child("Endpoints") != nil:
		endpoints, c := newView(s.named("endpoints"), c.on(root.child("Endpoints").line).at, inferred)
		endpoints.namespace, endpoints.name = v.namespace, v.name
		for _, e := range root.children {
			if e.key == "Endpoints" {
				endpoints.kind.Columns["ENDPOINTS"].apply(c, e)
			}
		}
		others = append(others, endpoints)
	case v.kind.is("ConfigMap"), v.kind.is("Secret"):
		readDataKeys(c, root)
	}
	return others
}

// readDataKeys keeps the keys of a ConfigMap or Secret, and none of their values.
func readDataKeys(c cursor, root *entry) {
	for _, section := range root.children {
		if section.text != "Data" {
			continue
		}
		c.show("data")
		for i, e := range section.children {
			underlined := i+1 < len(section.children) && section.children[i+1].text == "----"
			if c.key = e.key; e.key != "" && (underlined || c.view.kind.is("Secret")) {
				c.on(e.line).setText("data.$", "")
			}
		}
	}
}

// readLoneEvents reads the events of a description whose start was cut off, and returns where they end.
func (s *scanner) readLoneEvents(i int) (end int) {
	section, first := &entry{}, i
	if !eventsHeader().MatchString(s.lines[i].text) {
		section.children = []*entry{{raw: "Type Reason Age From Message"}}
	} else if i > 0 && strings.TrimSpace(s.lines[i-1].text) == "Events:" && !s.used[i-1] {
		first--
	}
	for end = i; end < len(s.lines) && s.lines[end].text != "" && !isHeader(s.lines[end].text) && !s.startsDescription(end); end++ {
		section.children = append(section.children, entryOf(s.lines[end]))
	}
	about := &view{kind: s.asked(), namespace: s.Namespace}
	if len(s.Names) == 1 {
		about.name = s.Names[0]
	}
	guessSubject(about, section, s.Reader)
	if about.kind == nil {
		return end
	}
	b := s.newBlock(first, "events", about.kind)
	b.views = s.eventsOf(about, section)
	s.use(first, end)
	s.closeBlock(b, end)
	return end
}

// guessSubject tells by their words what events are about. Its name may stay a placeholder.
func guessSubject(about *view, events *entry, r *Reader) {
	for _, e := range events.children {
		if m := assigned().FindStringSubmatch(e.raw); m != nil {
			about.kind, about.namespace, about.name = r.named("pods"), m[1], m[2]
		}
		for _, sign := range [][2]string{
			{" Node", "nodes"}, {"default-scheduler", "pods"}, {" kubelet", "pods"}, {"replicaset-controller", "replicasets"},
			{"persistentvolume-controller", "pvc"}, {"statefulset-controller", "sts"}, {"daemonset-controller", "ds"}, {" job-controller", "jobs"},
		} {
			if about.kind == nil && strings.Contains(e.raw, sign[0]) && (sign[1] != "nodes" || strings.Contains(e.raw, "status is now")) {
				about.kind = r.named(sign[1])
			}
		}
	}
	if about.kind != nil {
		about.name = cmp.Or(about.name, strings.ToUpper(about.kind.Kind))
	}
}
