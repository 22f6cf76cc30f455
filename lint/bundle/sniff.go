package bundle

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/logline"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/hostparse"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

const sniffBytes = 16 << 10

// sniff decides by content what a file is. Text of no known form stays Unknown and is scanned as a log.
func sniff(name string, head []byte) layout.Content {
	switch {
	case scan.JournalFormat(head) != nil:
		return layout.Journal
	case len(head) == 0 || textfile.IsBinary(head) || isOwnReport(name, head):
		return layout.Ignored
	case isAlerts(head):
		return layout.Alerts
	case path.Base(name) == layout.VersionFile && bytes.HasPrefix(head, []byte(layout.Own+"\n")):
		return layout.OwnVersion
	case bytes.HasPrefix(head, []byte(dumpLogStart)) || bytes.Contains(head, []byte("\n"+dumpLogStart)):
		return layout.Objects
	}
	var lines []string
	for _, line := range hostparse.Lines(head) {
		lines = append(lines, line.Text)
	}
	for _, recognise := range []func([]string) layout.Content{sniffLog, sniffJSON, sniffYAML, sniffCommandOutput} {
		if content := recognise(lines); content == plainLog {
			break
		} else if content != layout.Unknown {
			return content
		}
	}
	return layout.Unknown
}

// isOwnReport knows an earlier report beside the bundle, whose quotes would pass for new evidence.
func isOwnReport(name string, head []byte) bool {
	stem := strings.TrimSuffix(name, path.Ext(name))
	return strings.HasSuffix(stem, "report") && sift.ContainsAny(string(head), "bundlegather", "bundlelint", `"verdict"`)
}

// plainLog ends the search for a file that is a log, though of no known program.
const plainLog layout.Content = "PlainLog"

func sniffLog(lines []string) layout.Content {
	var journal, console, dated, installer, total int
	for _, text := range lines {
		raw := []byte(text)
		if _, marker := logline.ParseMarker(raw); marker || strings.HasPrefix(text, "░░") || (text[0] == ' ' || text[0] == '\t') && !logline.IsJournal(raw) {
			continue
		}
		total++
		switch {
		case logline.IsJournal(raw):
			journal++
		case logline.Console(raw).Stamp.Clock == logline.Uptime:
			console++
		case logline.Plain(raw).Stamp.Clock != logline.Undated:
			dated++
		}
		if isInstallers(text) {
			installer++
		}
	}
	switch {
	case journal > 0 && journal*3 >= total:
		return layout.Journal
	case console > 0 && console*5 >= total:
		return layout.SerialLog
	case installer > 0:
		return layout.InstallerLog
	case dated > 0 && dated*2 >= total:
		return plainLog
	}
	return layout.Unknown
}

// isInstallers knows the installer by its first lines, and by the last, which people often paste alone.
func isInstallers(text string) bool {
	return (strings.Contains(text, "level=") || hasPrefixAny(text, "INFO", "DEBUG", "WARNING", "ERROR", "FATAL")) && sift.ContainsAny(text,
		"OpenShift Installer", "openshift-install", "Bootstrap failed to complete", "Waiting up to ", "Cluster operator ",
		"failed to generate asset", "failed to load asset", "failed to fetch dependency of", "failed to create cluster",
		"Creating infrastructure resources", "Cluster validation: ", "Waiting for cluster install", "cluster operators were not stable")
}

// flowObject knows YAML in flow style, as `kubectl get -o kyaml` prints it.
var flowObject = sift.Lazy(`[{,]\s*'?(?:apiVersion'?: +["']?[\w./-]*v\d|metadata'?: +\{)`)

func sniffJSON(lines []string) layout.Content {
	// A shell prompt or a warning may stand above pasted output.
	start := slices.IndexFunc(lines[:min(len(lines), 6)], func(line string) bool {
		line = strings.TrimSpace(line)
		return line == "[" || hasPrefixAny(line, "{", "[{", "[ {")
	})
	if start < 0 {
		return layout.Unknown
	}
	text := strings.Join(lines[start:], "\n")
	switch {
	case sift.ContainsAny(text, `"apiVersion"`, `"creationTimestamp"`, `"items"`, `"selfLink"`):
		return layout.Objects
	case strings.Contains(text, `"podSandboxId"`) && strings.Contains(text, `"containers"`):
		return layout.ContainerList
	case strings.Contains(text, `"CONTAINER_`) && strings.Contains(text, `"status"`),
		strings.Contains(text, `"Id"`) && strings.Contains(text, `"ExitCode"`):
		return layout.ContainerInspection
	case strings.Contains(text, `"service start"`):
		return layout.ServiceRecords
	case strings.Contains(text, `"kind"`) && strings.Contains(text, `"metadata"`):
		return layout.Objects
	case flowObject().MatchString(text):
		return layout.Objects
	case start > 0, json.Valid([]byte(lines[0])) && sift.ContainsAny(lines[0], `"msg"`, `"message"`, `"level"`):
		return layout.Unknown
	}
	return layout.Ignored
}

func sniffYAML(lines []string) layout.Content {
	if slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "baseDomain:") }) {
		return layout.InstallConfig
	}
	for _, line := range lines {
		line = strings.TrimLeft(line, " -")
		if hasPrefixAny(line, "apiVersion:", `"apiVersion":`, "'apiVersion':", "creationTimestamp:") || line == "items:" || line == "metadata:" {
			return layout.Objects
		}
	}
	return layout.Unknown
}

func sniffCommandOutput(lines []string) layout.Content {
	some := func(test func(string) bool) bool { return slices.ContainsFunc(lines, test) }
	starts := func(words ...string) bool {
		return some(func(line string) bool { return hasPrefixAny(strings.TrimSpace(line), words...) })
	}
	switch {
	case some(hostparse.IsContainerHeader):
		return layout.ContainerList
	case some(func(line string) bool { _, ok := hostparse.Socket(line); return ok }) &&
		starts("State ", "Netid ", "Proto ", "LISTEN ", "tcp "):
		return layout.Sockets
	case some(func(line string) bool { return strings.Contains(line, " loaded units listed") }):
		return layout.FailedUnits
	case starts("nameserver ", "nameserver\t"):
		return layout.ResolvConf
	case starts("frontend ", "listen ") && starts("bind ") && !starts("frontend public"): // the last is the ingress router's
		return layout.HAProxyConfig
	}
	return layout.Unknown
}

func hasPrefixAny(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
