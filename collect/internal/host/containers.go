package host

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// A container is an element of `crictl ps -o json`.
type container struct {
	ID       string
	State    string
	Metadata struct {
		Name    string
		Attempt int
	}
	Labels struct {
		Namespace string `json:"io.kubernetes.pod.namespace"`
		Pod       string `json:"io.kubernetes.pod.name"`
		PodUID    string `json:"io.kubernetes.pod.uid"`
	}
}

// containerID also keeps an ID from being taken for an option.
var containerID = regexp.MustCompile(`^[0-9a-f]{12,64}$`)

func parseContainers(data []byte) []container {
	var list struct{ Containers []container }
	_ = json.Unmarshal(data, &list) // no list is an empty one; the manifest has the cause
	return slices.DeleteFunc(list.Containers, func(c container) bool { return !containerID.MatchString(c.ID) })
}

// Containers takes the state of each container in scope, and the logs that no pod object led to.
func (h *Host) Containers(ctx context.Context, scope Scope) {
	var cri, podman, docker hostshell.Output
	const format = "--format={{.ID}} {{.Names}}"
	h.run(ctx,
		cri.Capture(h.crictl("ps", "--all", "--output=json")...),
		podman.Capture(h.within("podman", "ps", "--all", "--no-trunc", format)...),
		docker.Capture(h.within("docker", "ps", "--all", "--no-trunc", format)...))
	if cri.Err == nil {
		h.containers.Store(&containerList{parseContainers(cri.Data), time.Now()})
		h.Sink.Document(h.path(layout.ContainersFile), h.Name, h.Source, cri.Data)
	} else {
		logs, _ := h.listLogs(ctx) // otherLogs reports it
		h.missed(h.path(layout.ContainersFile), runtimeError(cri.Err, len(logs) > 0 && docker.Err != nil))
	}
	known := parseContainers(cri.Data)
	h.otherLogs(ctx, scope, known)
	h.inspect(ctx, slices.DeleteFunc(known, func(c container) bool {
		return h.Role != layout.RoleBootstrap && !scope.Selects(c.Labels.Namespace)
	}))
	h.engine(ctx, "podman", layout.PodmanDir, podman)
	if cri.Err != nil && !hostshell.NotFound(docker.Err) {
		h.engine(ctx, "docker", layout.ContainersDir, docker)
	}
}

var lastMessage = regexp.MustCompile(`msg="((?:[^"\\]|\\.)*)"$`)

// runtimeError tells a runtime that is down from one that the host never ran, and drops crictl's warnings.
func runtimeError(err error, hasRunPods bool) error {
	m := lastMessage.FindStringSubmatch(err.Error())
	if m == nil {
		return err
	}
	err = errors.New("crictl: " + strings.ReplaceAll(m[1], `\"`, `"`))
	if !hasRunPods && strings.Contains(m[1], "no such file or directory") {
		return sink.Absent(err)
	}
	return err
}

// inspect asks about many containers at once, since starting crictl costs more than its answer.
func (h *Host) inspect(ctx context.Context, containers []container) {
	uninspected := map[string]string{}
	var commands []hostshell.Command
	for batch := range slices.Chunk(containers, 40) {
		argv := []string{"inspect"}
		for _, c := range batch {
			uninspected[c.ID] = h.path(layout.ContainersDir, layout.EscapeName(c.Metadata.Name+"-"+c.ID+".inspect"))
			argv = append(argv, c.ID)
		}
		commands = append(commands, hostshell.Command{Argv: h.crictl(argv...), Handle: func(r io.Reader) {
			data, _ := hostshell.ReadAll(r) // what is missing is asked for again
			for id, doc := range splitInspections(data) {
				if path, ok := uninspected[id]; ok {
					h.Sink.Document(path, h.Name, h.Source, withoutEnvValues(doc))
					delete(uninspected, id)
				}
			}
		}})
	}
	h.run(ctx, commands...)

	// One container that has gone fails its whole batch.
	commands = nil
	for id, path := range uninspected {
		const script = `out=$(crictl "$2" inspect "$1" 2>&1 >&3) && exit; echo "$out" >&2; case $out in *NotFound*|*"not found"*) exit 127; esac; exit 1`
		commands = append(commands, h.document(path, h.within("sh", "-c", "exec 3>&1; "+script, "sh", id, h.crictlTimeout())...))
	}
	h.run(ctx, commands...)
}

// splitInspections reads both forms that crictl prints for several containers: an array, and a series of objects.
func splitInspections(data []byte) map[string][]byte {
	var docs []json.RawMessage
	if json.Unmarshal(data, &docs) != nil {
		for dec := json.NewDecoder(bytes.NewReader(data)); ; {
			var doc json.RawMessage
			if dec.Decode(&doc) != nil {
				break
			}
			docs = append(docs, doc)
		}
	}
	byID := map[string][]byte{}
	for _, doc := range docs {
		var head struct{ Status struct{ ID string } }
		var indented bytes.Buffer
		if json.Unmarshal(doc, &head) == nil && json.Indent(&indented, doc, "", "  ") == nil {
			byID[head.Status.ID] = append(indented.Bytes(), '\n')
		}
	}
	return byID
}

// engine takes the containers of podman or docker.
func (h *Host) engine(ctx context.Context, program, dir string, listing hostshell.Output) {
	if listing.Err != nil {
		h.missed(h.path(dir), listing.Err)
		return
	}
	logs := []string{program, "logs", "--timestamps"}
	if !h.Since.IsZero() {
		logs = append(logs, "--since="+h.Since.UTC().Format(time.RFC3339))
	}
	var commands []hostshell.Command
	for line := range strings.Lines(string(listing.Data)) {
		id, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if !containerID.MatchString(id) {
			continue
		}
		base := h.path(dir, layout.EscapeName(name+"-"+id))
		commands = append(commands,
			h.document(base+".inspect", h.within(unlessRemoved(id, program, "inspect")...)...),
			h.text(base+".log", hostshell.Merged(unlessRemoved(id, logs...)...)...))
	}
	h.run(ctx, commands...)
}

// unlessRemoved runs an engine's command on a container, and fails as not found if
// that has gone since the listing. Bootkube's containers remove themselves.
func unlessRemoved(id string, argv ...string) []string {
	const script = `id=$1; shift; "$@" "$id" && exit; status=$?; case $("$1" inspect "$id" 2>&1) in *[Nn]"o such"*) exit 127; esac; exit $status`
	return append([]string{"sh", "-c", script, "sh", id}, argv...)
}
