package fields

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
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

const (
	marker     = "REDACTED"
	encodedPEM = "LS0tLS1CRUdJTi"
)

var itemName = sift.Lazy(`\[.*\]`)

var withheld = sift.Lazy(`^` + marker + `-(\d+)-bytes-key-(\w+)-digest-`)

// decoded returns the file that Ignition keeps in a data URL, "" if that is damaged, and any other value as it is.
func decoded(value string) string {
	const largest = 1 << 20
	head, payload, found := strings.Cut(value, ",")
	if !found || !strings.HasPrefix(head, "data:") {
		return value
	}
	payload, _ = url.PathUnescape(payload)
	if !strings.HasSuffix(head, ";base64") {
		return payload
	}
	data, _ := base64.StdEncoding.DecodeString(payload)
	if packed, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		data, _ = io.ReadAll(io.LimitReader(packed, largest))
	}
	return string(data)
}

// readable returns "" for what means nothing to a reader.
func readable(value string) string {
	if text := decoded(value); text != value {
		value = redact.Text(text)
	}
	if !utf8.ValidString(value) || sift.ContainsAny(value, "-----BEGIN ", encodedPEM) || strings.HasPrefix(value, marker) {
		return ""
	}
	return value
}
