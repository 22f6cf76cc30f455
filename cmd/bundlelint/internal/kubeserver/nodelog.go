package kubeserver

import (
	"fmt"
	"html"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// nodeLog answers `oc adm node-logs`. In the place of /var/log stand the host's other logs in the bundle.
func (a *api) nodeLog(w http.ResponseWriter, r request, name string) error {
	host := a.Host(r.name)
	if host == nil {
		return notCollected("the bundle does not hold logs of node %q", r.name)
	}
	if name == "journal" || name == "" && r.URL.Query().Has("query") {
		return a.journal(w, r.URL.Query(), host)
	}
	files := filesOf(host)
	if log := files[name]; log != nil {
		a.warnOfCuts(w, log)
		sendLines(w, pieces(log.Text()), -1)
		return nil
	}
	var entries []string
	for file := range files {
		if below, ok := strings.CutPrefix(file, strings.TrimPrefix(name+"/", "/")); ok {
			entries = append(entries, strings.SplitAfter(below, "/")[0])
		}
	}
	if len(files) == 0 {
		return notCollected("the bundle does not hold logs of node %q other than its journal", r.name)
	} else if len(entries) == 0 {
		return notCollected("the bundle does not hold /var/log/%s of node %q; --path=/ lists what it has beside the journal", name, r.name)
	}
	slices.Sort(entries)
	// This is the kubelet's form of a listing, from which oc takes the links.
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprintln(w, "<pre>")
	for _, entry := range slices.Compact(entries) {
		fmt.Fprintf(w, "<a href=\"%s\">%[1]s</a>\n", html.EscapeString(oneLine(entry)))
	}
	fmt.Fprintln(w, "</pre>")
	return nil
}

// filesOf names a host's logs other than its journals: a pod's much as the kubelet does, and others by the end of their path.
func filesOf(host *bundle.Host) map[string]*bundle.Log {
	files := map[string]*bundle.Log{}
	for _, log := range host.Logs {
		dir, base := path.Split(strings.ReplaceAll(log.Path, "!", "/"))
		switch {
		case log.Medium == bundle.InJournal:
		case log.Pod != "":
			files[path.Join("pods", log.Namespace+"_"+log.Pod, log.Container, base)] = log
		default:
			files[path.Join(path.Base(dir), base)] = log
		}
	}
	return files
}
