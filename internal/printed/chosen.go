package printed

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

var (
	// Quotes may or may not have survived the shell.
	conditionFilter = sift.Lazy(`\[\?\(@\.type ?== ?[\\"']*(\w+)[\\"']*\)\]`)
	// plainPath is what a cursor can follow: fields, one of the conditions, and the key of a label.
	plainPath = sift.Lazy(`^(?:(?:spec|status|metadata)(?:\.\w+)+|status\.conditions\[(?:type=\w+|last)\]\.\w+|metadata\.labels\.'[\w./-]+')$`)
	// ofContainers matches the fields that a pod's usual row sums up.
	ofContainers = sift.Lazy(`^status\.containerStatuses\[[*0]?\]\.(ready|restartCount|state\.(?:waiting|terminated)\.reason)$`)
	dnsName      = sift.Lazy(`^[a-z0-9][a-z0-9.-]*$`)
)

// chosenColumns reads the argument of -o custom-columns, and returns the heads and each column's path in the notation of kinds.yaml.
func chosenColumns(argument string) (heads, paths []string) {
	for part := range strings.SplitSeq(argument, ",") {
		head, path, _ := strings.Cut(part, ":")
		path = conditionFilter().ReplaceAllString(strings.TrimPrefix(strings.Trim(path, "{}"), "."), "[type=$1]")
		if key, isLabel := strings.CutPrefix(path, "metadata.labels."); isLabel {
			path = "metadata.labels.'" + strings.ReplaceAll(key, `\`, "") + "'"
		}
		heads, paths = append(heads, head), append(paths, strings.NewReplacer("[-1]", "[last]", "[-1:]", "[last]").Replace(path))
	}
	return heads, paths
}

// readChosen reads the table of -o custom-columns with which the text starts, if it does, and returns where it ends.
// Such a table is never whole, so that nothing is called missing for want of a column.
func (s *scanner) readChosen() (end int) {
	k := s.asked()
	first := slices.IndexFunc(s.lines, func(l line) bool { return l.text != "" && !strings.HasPrefix(l.text, "Warning: ") })
	heads, paths := chosenColumns(s.Columns)
	if first < 0 || k == nil || k.Decides == nil || len(paths) < 2 || len(paths) > mostColumns || !slices.Contains(paths, "metadata.name") {
		return 0
	}
	g, b := &grid{}, s.newBlock(first, "table", k)
	for _, path := range paths {
		g.columns = append(g.columns, column{name: path, start: -1})
	}
	if end = first; slices.Equal(strings.Fields(s.lines[first].text), strings.Fields(strings.Join(heads, " "))) {
		end++
	}
	for ; end < len(s.lines); end++ {
		row := g.cells(s.lines[end])
		if row == nil || !dnsName().MatchString(row.valueOf("metadata.name")) {
			break
		}
		b.views = append(b.views, s.viewOfChosen(k, row))
	}
	if len(b.views) == 0 {
		return 0
	}
	s.use(first, end)
	s.closeBlock(b, end)
	return end
}

// viewOfChosen leaves out the state of a row that shows only a part of it: checks would take the rest for absent.
func (s *scanner) viewOfChosen(k *kind, row *entry) *view {
	v, c := newView(k, Place{s.path, row.line}, tabled)
	if v.name = row.valueOf("metadata.name"); !k.ClusterScoped {
		v.namespace = cmp.Or(row.valueOf("metadata.namespace"), s.Namespace)
	}
	for _, cell := range row.children {
		name := cell.key[strings.LastIndexByte(cell.key, '.')+1:]
		switch {
		case !plainPath().MatchString(cell.key), name == "name", name == "namespace":
		case strings.HasPrefix(cell.value, "map["), strings.HasPrefix(cell.value, "["): // Go's notation, which cannot be read back
		case strings.HasPrefix(cell.key, "metadata.labels."):
			if !isNone(cell.value) {
				c.inferring().setText(cell.key, cell.value)
			}
		case isNone(cell.value):
			c.show(cell.key)
		default:
			c.set(cell.key, customScalar(name, cell.value))
		}
	}
	if conditions := v.root.get("status.conditions"); conditions != nil {
		conditions.items = slices.DeleteFunc(conditions.items, func(c *value) bool { return c.get("status") == nil || c.get("type") == nil })
	}
	decided := !slices.ContainsFunc(k.Decides, func(need string) bool { return !v.shown[need] && v.root.condition(need) == nil })
	if k.is("Pod") {
		decided = readChosenPod(c, row)
	}
	if !decided {
		v.forgetState()
	}
	return v
}

func (v *view) forgetState() {
	delete(v.root.fields, "status")
	if spec := v.root.get("spec"); spec != nil {
		delete(spec.fields, "replicas")
	}
	maps.DeleteFunc(v.shown, func(path string, _ bool) bool { return steps(path)[0] == "status" || path == "spec.replicas" })
}

// readChosenPod makes the usual row of what the columns say, and reports whether they say enough. Running alone does not tell whether a pod works.
func readChosenPod(c cursor, row *entry) bool {
	p, status := podRow{containers: 1}, c.node.get("status")
	ready := c.node.condition("Ready").text("status")
	if ready == "True" {
		p.ready = 1
	}
	for _, cell := range row.children {
		m := ofContainers().FindStringSubmatch(cell.key)
		if m == nil || isNone(cell.value) {
			continue
		}
		switch values := strings.Split(cell.value, ","); m[1] {
		case "ready":
			p.containers, p.ready, ready = len(values), strings.Count(cell.value, "true"), cell.value
		case "restartCount":
			for _, text := range values {
				n, _ := strconv.ParseUint(text, 10, 20) // what is no count adds nothing
				p.restarts += int(n)
			}
		default:
			p.status = values[0]
		}
	}
	phase := status.text("phase")
	if p.status = cmp.Or(p.status, status.text("reason"), phase); p.status == "" && ready != "" && p.ready == p.containers {
		p.status = "Running"
	}
	if p.status == "" || p.status == "Running" && ready == "" {
		return false
	}
	if p.write(c); phase != "" {
		c.setText("status.phase", phase)
	}
	return true
}
