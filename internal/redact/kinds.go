package redact

import (
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"path"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// byKind removes the fields that no name or shape gives away.
func (w *walker) byKind(kind string, object map[string]any) {
	for _, field := range rules.Fields[kind] {
		w.removeAt(object, strings.Split(field, ".")...)
	}
	switch kind {
	case "Secret":
		w.secretValues(object, "data", true)
		w.secretValues(object, "stringData", false)
	case "ControllerConfig":
		w.pullSecret(object, "internalRegistryPullSecret")
	case "ConfigMap":
		w.secretFiles(object, "data")
		w.secretFiles(object, "binaryData")
	}
	// The API server leaves the kind out of the items of a list.
	if itemKind, ok := strings.CutSuffix(kind, "List"); ok && itemKind != "" {
		items, _ := object["items"].([]any)
		for _, item := range items {
			if m, ok := item.(map[string]any); ok && m["kind"] == nil {
				w.byKind(itemKind, m)
			}
		}
	}
}

func (w *walker) set(m map[string]any, key, value string) {
	if old, ok := m[key].(string); !ok || old != value {
		m[key], w.changed = value, true
	}
}

// removeAt replaces the strings at a path, which passes through lists.
func (w *walker) removeAt(v any, keys ...string) any {
	switch v := v.(type) {
	case []any:
		for i := range v {
			v[i] = w.removeAt(v[i], keys...)
		}
	case map[string]any:
		if len(keys) > 0 && v[keys[0]] != nil {
			v[keys[0]] = w.removeAt(v[keys[0]], keys[1:]...)
		}
	case string:
		if len(keys) == 0 && v != "" && v != marker && !isPlaceholder(v) {
			w.changed = true
			return marker
		}
	}
	return v
}

var lengthOnly = sift.Lazy(`^\d+ bytes long$`)

// secretValues leaves of each value its length, in the words of `oc adm inspect`.
func (w *walker) secretValues(secret map[string]any, field string, encoded bool) {
	values, ok := secret[field].(map[string]any)
	if !ok && secret[field] != nil {
		w.set(secret, field, marker)
	}
	for key, v := range values {
		if v == nil {
			continue
		}
		plain := fmt.Sprint(v)
		if decoded, err := base64.StdEncoding.DecodeString(plain); encoded && err == nil {
			plain = string(decoded)
		}
		if lengthOnly().MatchString(plain) || isOnlyCertificates(plain) {
			continue
		}
		length := fmt.Sprintf("%d bytes long", len(plain))
		if encoded {
			length = base64.StdEncoding.EncodeToString([]byte(length))
		}
		w.set(values, key, length)
	}
}

func isCertificateKey(key string) bool { return strings.HasSuffix(key, ".crt") }

var (
	certificateBlock = sift.Lazy(`-----BEGIN CERTIFICATE-----[\sA-Za-z0-9+/=]*-----END CERTIFICATE-----`)
	onlyComments     = sift.Lazy(`^(?:\s|#.*)*$`)
)

// isOnlyCertificates reports PEM certificates with nothing but comments between them.
func isOnlyCertificates(s string) bool {
	rest := certificateBlock().ReplaceAllStringFunc(s, func(text string) string {
		if block, _ := pem.Decode([]byte(text)); block == nil || isBinaryKey(string(block.Bytes)) {
			return text
		}
		return ""
	})
	return rest != s && onlyComments().MatchString(rest) && Text(rest) == rest
}

// pullSecret removes a field of the spec unless it is a pull secret, whose registries stay.
func (w *walker) pullSecret(object map[string]any, field string) {
	spec, _ := object["spec"].(map[string]any)
	if s, ok := spec[field].(string); ok && !isEncodedDocument(s) {
		w.removeAt(spec, field)
	}
}

// isSecretFile reports names of files that are secret whatever they hold.
func isSecretFile(name string) bool {
	base := path.Base(name)
	return hasAnySuffix(base, ".p12", ".pfx", ".keystore", ".jks", ".keytab", ".keyring", "htpasswd", "password", "token") ||
		hasAnyPrefix(base, "id_rsa", "id_ecdsa", "id_ed25519") && !strings.HasSuffix(base, ".pub")
}

func isPullSecretFile(name string) bool {
	return hasAnySuffix(name, "/kubelet/config.json", "/.docker/config.json", "/auth.json", "pull-secret.json", "pull-secret")
}

func (w *walker) secretFiles(configMap map[string]any, field string) {
	files, _ := configMap[field].(map[string]any)
	for name, v := range files {
		if s, ok := v.(string); ok && isSecretFile(name) && !isHarmless(s) {
			w.removeAt(files, name)
		}
	}
}
