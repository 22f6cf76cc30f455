package capture

import (
	"cmp"
	"slices"
	"strings"
)

// readClient reads the arguments of oc or kubectl.
func (c *Command) readClient(args []string, current string) {
	flags := flagsOf("watch,w", "no-headers", "show-kind", "ignore-not-found", "follow,f", "timestamps", "prefix", "all-containers",
		"insecure-skip-tls-verify", "current", "stdin,i", "tty,t", "quiet,q", "show-events")
	namespace, output := flags.StringP("namespace", "n", current, ""), flags.StringP("output", "o", "", "")
	flags.BoolVarP(&c.AllNamespaces, "all-namespaces", "A", false, "")
	flags.BoolVar(&c.Labels, "show-labels", false, "")
	flags.BoolVarP(&c.Previous, "previous", "p", false, "")
	flags.StringVarP(&c.Container, "container", "c", "", "")
	units, path := flags.StringArrayP("unit", "u", nil, ""), flags.String("path", "", "")
	for _, name := range []string{"field-selector", "for", "types", "role"} {
		flags.String(name, "", "")
	}
	flags.StringP("selector", "l", "", "")
	failed := flags.Parse(args) != nil
	c.Filtered = failed || slices.ContainsFunc([]string{"selector", "field-selector", "for", "types", "watch"}, flags.Changed)
	if c.Namespace, c.Wide = literal(*namespace), *output == "wide"; c.AllNamespaces {
		c.Namespace = ""
	}
	words := flags.Args()
	switch verb, rest := flags.Arg(0), words[min(1, len(words)):]; {
	case verb == "get" && (*output == "yaml" || *output == "json"):
		c.Output = Objects
	case verb == "get" && (*output == "" || c.Wide), verb == "describe":
		c.Output = Printed
		c.readTargets(rest)
	case verb == "get" && strings.HasPrefix(*output, "custom-columns="):
		c.Output, c.Columns = Printed, strings.TrimPrefix(*output, "custom-columns=")
		c.readTargets(rest)
	case verb == "events":
		c.Output, c.Resources = Printed, []string{"events"}
	case verb == "logs":
		// A workload's name does not say which of its pods answered.
		if pod := strings.TrimPrefix(strings.TrimPrefix(flags.Arg(1), "pod/"), "pods/"); !strings.Contains(pod, "/") {
			c.Pod = literal(pod)
		}
		c.Output, c.Container = ContainerLog, cmp.Or(c.Container, flags.Arg(2))
	case verb == "adm" && flags.Arg(1) == "node-logs" && *path == "":
		if c.Output, c.Host = Journal, literal(flags.Arg(2)); len(*units) == 1 {
			c.Unit = literal((*units)[0])
		}
	case verb == "debug" && strings.HasPrefix(flags.Arg(1), "node/"):
		*c = Command{Host: literal(strings.TrimPrefix(flags.Arg(1), "node/"))}
		c.read(strings.Fields(strings.Join(words[2:], " ")), "")
	case verb == "exec", verb == "rsh", verb == "debug":
		c.Output = InPod
	case verb == "project" && len(rest) == 1:
		c.switchesTo = literal(rest[0])
	case verb == "config" && flags.Arg(1) == "set-context" && flags.Changed("namespace"):
		c.switchesTo = c.Namespace
	}
}

// readTargets reads "pods,svc NAME..." or "pod/NAME svc/NAME".
func (c *Command) readTargets(words []string) {
	for i, word := range words {
		switch resource, name, named := strings.Cut(word, "/"); {
		case named:
			if c.Names = append(c.Names, name); !slices.Contains(c.Resources, resource) {
				c.Resources = append(c.Resources, resource)
			}
		case i == 0:
			c.Resources = strings.Split(word, ",")
		default:
			c.Names = append(c.Names, word)
		}
	}
	if slices.ContainsFunc(c.Names, func(name string) bool { return literal(name) == "" }) {
		c.Names, c.Filtered = nil, true
	}
	if slices.ContainsFunc(c.Resources, func(name string) bool { return literal(name) == "" }) {
		c.Resources = nil
	}
}
