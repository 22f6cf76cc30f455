package fields

import (
	"encoding/base64"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// bookkeeping matches the labels and annotations that controllers rewrite in the ordinary course of things.
var bookkeeping = sift.Lazy(`(?:^|\.)metadata\.(?:creationTimestamp$|(?:labels|annotations)\.(?:` +
	`kubectl\.kubernetes\.io/last-applied-configuration|deployment\.kubernetes\.io/|deprecated\.daemonset\.|control-plane\.alpha\.kubernetes\.io/leader|` +
	`pod-template-(?:hash|generation)|controller-revision-hash|deployment$|openshift\.io/deployment|` +
	`machineconfiguration\.openshift\.io/(?:state|reason|\w*Drain|lastSyncedControllerConfigResourceVersion)|` +
	`.*(?i:spec-?hash|last-?(?:update|sync|seen|change|trigger|import)|heartbeat|timestamp)))|^spec\.template\.\$patch$`)

func isBookkeeping(path string) bool {
	return sift.ContainsAny(path, "metadata.", "$") && bookkeeping().MatchString(path)
}

var ignitionPath = sift.Lazy(`^spec\.config\.(?:storage\.(file)|systemd\.(unit))s\[([^\]]+)\](?:\.contents(?:\.source)?$)?`)

// nameOf calls the parts of a MachineConfig what they are on the host.
func nameOf(path string) string {
	return ignitionPath().ReplaceAllString(path, "$1$2 $3")
}

// readable decodes the data URL in which Ignition keeps a file. It returns "" for what means nothing to a reader.
func readable(value string) string {
	if head, payload, found := strings.Cut(value, ","); found && strings.HasPrefix(head, "data:") {
		value, _ = url.PathUnescape(payload) // what cannot be decoded is not shown
		if strings.HasSuffix(head, ";base64") {
			decoded, _ := base64.StdEncoding.DecodeString(value)
			value = string(decoded)
		}
		value = redact.Text(value)
	}
	if !utf8.ValidString(value) || strings.Contains(value, "-----BEGIN ") {
		return ""
	}
	return value
}
