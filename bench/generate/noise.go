package main

import (
	"fmt"
	"time"
)

type event struct {
	About                 *pod
	Type, Reason, Message string
	// First and Last are minutes before the collection.
	Count, First, Last int
}

func (c *cluster) eventsOf(p *pod) []event {
	warning := func(reason, message string) event {
		return event{p, "Warning", reason, message, 2 + c.random.IntN(200), 45, 1}
	}
	if p.Node == nil {
		return []event{warning("FailedScheduling", fmt.Sprintf("0/%d nodes are available: %d Insufficient cpu, %d node(s) had untolerated taint "+
			"{node-role.kubernetes.io/master: }, %d node(s) had untolerated taint {node.kubernetes.io/unreachable: }.",
			len(c.Nodes), len(c.Nodes)-len(c.Dead)-masters, masters, len(c.Dead)))}
	}
	normal := func(reason, message string) event { return event{p, "Normal", reason, message, 1, 120, 120} }
	events := []event{normal("Scheduled", fmt.Sprintf("Successfully assigned %s/%s to %s", p.Of.Namespace, p.Name, p.Node.Name))}
	if p.Of.Fault == cannotPull && !p.Node.Dead {
		return append(events, warning("Failed", "Error: ImagePullBackOff"),
			warning("Failed", fmt.Sprintf("Failed to pull image %q: reading manifest in %[1]s: manifest unknown", p.Of.Image)))
	}
	events = append(events,
		normal("AddedInterface", fmt.Sprintf("Add eth0 [%s/23] from ovn-kubernetes", p.Address)),
		normal("Pulled", fmt.Sprintf("Container image %q already present on machine", p.Of.Image)),
		normal("Created", "Created container "+p.Of.Name), normal("Started", "Started container "+p.Of.Name))
	switch {
	case p.Node.Dead:
		events = append(events, event{p, "Warning", "NodeNotReady", "Node is not ready", 1, 50, 50})
	case p.Crashing():
		events = append(events, warning("BackOff", fmt.Sprintf("Back-off restarting failed container %s in pod %s_%s(%s)", p.Of.Name, p.Name, p.Of.Namespace, p.UID)))
	case c.random.IntN(5) == 0:
		events = append(events, warning("Unhealthy", fmt.Sprintf(`Readiness probe failed: Get "http://%s:8080/ready": context deadline exceeded`, p.Address)))
	}
	return events
}

// logOf gives most pods a short log and a few a long one. One line in twelve is a failed request to the dead rack.
func (c *cluster) logOf(p *pod) (text []byte) {
	lines := 10 + c.random.IntN(70)
	if c.random.IntN(20) == 0 {
		lines *= 25
	}
	at := collected.Add(-time.Hour)
	if p.Crashing() {
		at = collected.Add(-3 * time.Minute)
	}
	step := collected.Add(-2*time.Minute).Sub(at) / time.Duration(lines)
	for range lines {
		at = at.Add(step - time.Duration(c.random.IntN(1e6)))
		text = append(c.appendMessage(append(at.AppendFormat(text, stamp), ' '), p, at), '\n')
	}
	if p.Of.LastWords != "" {
		text = fmt.Appendf(at.AppendFormat(text, stamp), " %s\n", p.Of.LastWords)
	}
	return text
}

const stamp = "2006-01-02T15:04:05.000000000Z"

func (c *cluster) appendMessage(text []byte, p *pod, at time.Time) []byte {
	r, klog := c.random, at.Format("0102 15:04:05.000000")
	switch kind := r.IntN(12); {
	case kind == 0 && at.After(collected.Add(-50*time.Minute)):
		return fmt.Appendf(text, `E%s       1 client.go:118] "Request failed" err="Get \"https://%s:%d/metrics\": dial tcp %[2]s:%[3]d: i/o timeout" attempt=%d`,
			klog, c.Dead[(int(p.UID[0])+r.IntN(3))%len(c.Dead)].Address, 9100, r.IntN(9))
	case kind < 5:
		return fmt.Appendf(text, `{"level":"info","ts":%q,"caller":"server/handler.go:%d","msg":"request served","method":"GET","path":"/v1/orders/%d","status":200,"ms":%d}`,
			at.Format(time.RFC3339Nano), 40+r.IntN(4), r.IntN(1e5), r.IntN(300))
	case kind < 8:
		return fmt.Appendf(text, "I%s       1 sync.go:%d] Finished syncing %s/%s (%dms)", klog, 200+r.IntN(5), p.Of.Namespace, p.Of.Name, r.IntN(90))
	case kind < 11:
		return fmt.Appendf(text, "I%s       1 reflector.go:808] k8s.io/client-go/informers/factory.go:160: Watch close - *v1.ConfigMap total %d items received", klog, r.IntN(20))
	}
	return fmt.Appendf(text, "W%s       1 queue.go:77] item %s is retried after %d ms", klog, uid(r), r.IntN(5000))
}
