package hostparse

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/lint/bundle/internal/documents"
)

// Container is one attempt of a container. ExitCode is -1 where none is given.
type Container struct {
	ID, Name, Namespace, Pod string
	Attempt, ExitCode        int
	Running, Exited          bool
	Reason, Message          string
	Command                  []string
	Started, Finished        time.Time
	Line                     Line
}

// criContainer is a container as crictl prints it, in a listing or an inspection.
type criContainer struct {
	ID       string
	Metadata struct {
		Name    string
		Attempt int
	}
	State                 string
	StartedAt, FinishedAt documents.LooseTime
	ExitCode              *int
	Reason, Message       string
	Labels                map[string]string
}

func (c criContainer) container(line int) *Container {
	container := &Container{
		ID: c.ID, Name: c.Metadata.Name, Attempt: c.Metadata.Attempt, ExitCode: -1,
		Namespace: c.Labels["io.kubernetes.pod.namespace"], Pod: c.Labels["io.kubernetes.pod.name"],
		Running: c.State == "CONTAINER_RUNNING", Exited: c.State == "CONTAINER_EXITED",
		Reason: c.Reason, Message: c.Message, Started: c.StartedAt.Time, Finished: c.FinishedAt.Time,
	}
	if c.ExitCode != nil && container.Exited {
		container.ExitCode = *c.ExitCode
	}
	return container.cited(line)
}

func (c *Container) cited(line int) *Container {
	state := "created, never started"
	switch {
	case c.Running:
		state = "running"
	case c.ExitCode >= 0:
		state = fmt.Sprintf("exited with status %d", c.ExitCode)
	case c.Exited:
		state = "exited"
	}
	c.Line = Line{line, fmt.Sprintf("%s, attempt %d: %s", c.Name, c.Attempt, state)}
	return c
}

// Inspection reads the output of crictl's, podman's or docker's inspect.
func Inspection(data []byte) ([]*Container, error) {
	var raw json.RawMessage
	if found, err := DecodeOutput(data, &raw); !found || err != nil {
		return nil, err
	}
	if raw[0] == '[' {
		return parseEngineInspection(data, raw)
	}
	var wire struct {
		Status criContainer
		Info   struct {
			RuntimeSpec struct{ Process struct{ Args []string } }
		}
	}
	if err := json.Unmarshal(raw, &wire); err != nil || wire.Status.ID == "" {
		return nil, err
	}
	container := wire.Status.container(LineOf(data, `"exitCode"`))
	container.Command = wire.Info.RuntimeSpec.Process.Args
	return []*Container{container}, nil
}

// parseEngineInspection reads the output of podman's or docker's inspect.
func parseEngineInspection(data, raw []byte) ([]*Container, error) {
	var wire []struct {
		ID, Name, Path string
		Args           []string
		State          struct {
			Status, Error         string
			Running               bool
			ExitCode              int
			StartedAt, FinishedAt documents.LooseTime
		}
	}
	err := json.Unmarshal(raw, &wire)
	var containers []*Container
	for _, w := range wire {
		c := engineContainer(w.ID, strings.TrimPrefix(w.Name, "/"))
		c.Running, c.Exited, c.Message = w.State.Running, w.State.Status == "exited" || w.State.Status == "stopped", w.State.Error
		c.Started, c.Finished, c.Command = w.State.StartedAt.Time, w.State.FinishedAt.Time, append([]string{w.Path}, w.Args...)
		if c.Exited {
			c.ExitCode = w.State.ExitCode
		}
		containers = append(containers, c.cited(LineOf(data, `"ExitCode"`)))
	}
	return containers, err
}

// engineContainer takes apart the name that a kubelet gives a docker container: k8s_NAME_POD_NAMESPACE_UID_ATTEMPT.
func engineContainer(id, name string) *Container {
	c := &Container{ID: id, Name: name, ExitCode: -1}
	if parts := strings.Split(name, "_"); len(parts) == 6 && parts[0] == "k8s" {
		c.Name, c.Pod, c.Namespace = parts[1], parts[2], parts[3]
		c.Attempt, _ = strconv.Atoi(parts[5])
	}
	return c
}

// ContainerList reads the output of their ps, as a table or JSON.
func ContainerList(data []byte) ([]*Container, error) {
	var wire struct{ Containers []criContainer }
	var containers []*Container
	lines := Lines(data)
	if slices.ContainsFunc(lines, func(line Line) bool { return IsContainerHeader(line.Text) }) {
		for _, line := range lines {
			if c := parseContainerRow(line); c != nil {
				containers = append(containers, c)
			}
		}
		return containers, nil
	}
	_, err := DecodeOutput(data, &wire)
	for _, c := range wire.Containers {
		containers = append(containers, c.container(LineOf(data, c.ID)))
	}
	return containers, err
}

// IsContainerHeader knows the first line of such a table.
func IsContainerHeader(line string) bool {
	return strings.HasPrefix(strings.TrimSpace(line), "CONTAINER") && strings.Contains(line, "IMAGE") && strings.Contains(line, " STAT")
}

var (
	crictlRow = regexp.MustCompile(`^([0-9a-f]{12,})\s.*\s(Running|Exited|Created|Unknown)\s+(\S+)\s+(\d+)\s+[0-9a-f]+(?:\s+(\S+))?(?:\s+(\S+))?$`)
	engineRow = regexp.MustCompile(`^([0-9a-f]{12,})\s.*\sago\s+(Up|Exited|Restarting|Created|Dead)(?: \((-?\d+)\))?.*\s(\S+)$`)
)

// parseContainerRow reads a row of crictl's, docker's or podman's table by its words, since pasting shifts columns.
func parseContainerRow(line Line) *Container {
	line.Text = strings.Join(strings.Fields(line.Text), " ")
	if m := crictlRow.FindStringSubmatch(line.Text); m != nil {
		attempt, _ := strconv.Atoi(m[4])
		return &Container{
			ID: m[1], Name: m[3], Attempt: attempt, Pod: m[5], Namespace: m[6],
			Running: m[2] == "Running", Exited: m[2] == "Exited", ExitCode: -1, Line: line,
		}
	}
	m := engineRow.FindStringSubmatch(line.Text)
	if m == nil {
		return nil
	}
	c := engineContainer(m[1], m[4])
	c.Running, c.Exited, c.Line = m[2] == "Up", m[2] != "Up" && m[2] != "Created", line
	if code, err := strconv.Atoi(m[3]); err == nil {
		c.ExitCode = code
	}
	return c
}
