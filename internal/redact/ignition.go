package redact

import (
	"compress/gzip"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// runKey keys the digests of one run. It is never stored, so nobody can test a guess against a digest.
var runKey = sync.OnceValue(func() []byte { return []byte(rand.Text()) })

var digestForm = sift.Lazy(`^` + marker + `(?:-\d+-bytes(?:-key-[0-9a-f]{4}-digest-[0-9a-f]{16})?)?\n*$`)

// digest stands in for opaque content. It names its key, since only digests under one key can be compared.
func (n nesting) digest(content string) string {
	size := fmt.Sprintf("%s-%d-bytes", marker, len(content))
	if n.key == nil {
		return size
	}
	sum := func(text string) []byte {
		mac := hmac.New(sha256.New, n.key)
		_, _ = io.WriteString(mac, text) // a hash does not fail
		return mac.Sum(nil)
	}
	return fmt.Sprintf("%s-key-%x-digest-%x", size, sum("key")[:2], sum("content " + content)[:8])
}

// ignition handles the parts of an Ignition or Butane config that may hold anything: files, disk keys and units.
func (w *walker) ignition(parent string, m map[string]any) {
	if name, ok := m["path"].(string); ok {
		appended, _ := m["append"].([]any)
		for _, resource := range append([]any{m["contents"]}, appended...) {
			w.resource(name, resource)
		}
	}
	if parent == "keyFile" || parent == "key_file" {
		w.resource("key", m)
	}
	if unit, ok := m["contents"].(string); ok && (parent == "units" || parent == "dropins") {
		w.set(m, "contents", withoutTokens(unit))
	}
}

func (w *walker) resource(name string, v any) {
	resource, _ := v.(map[string]any)
	if url, ok := resource["source"].(string); ok {
		w.set(resource, "source", w.embeddedURL(name, url))
	}
	if content, ok := resource["inline"].(string); ok {
		w.set(resource, "inline", w.embedded(name, content))
	}
}

// embeddedURL is embedded for the content of a data URL.
func (n nesting) embeddedURL(name, url string) string {
	head, payload, _ := strings.Cut(url, ",")
	if !strings.HasPrefix(head, "data:") {
		return url
	}
	content := decodePercent(payload)
	if strings.HasSuffix(head, ";base64") {
		content, _ = decodeBase64(strings.Join(strings.Fields(content), ""))
		if content == "" {
			content = payload
		}
	}
	zr, notGzip := gzip.NewReader(strings.NewReader(content))
	if notGzip == nil {
		plain, _ := io.ReadAll(io.LimitReader(zr, maxInflated)) // what is cut short is judged by its beginning
		content = string(plain)
	}
	switch clean := n.embedded(name, content); {
	case clean == content:
		return url
	case notGzip == nil:
		return "data:;base64," + base64.StdEncoding.EncodeToString([]byte(deflate(clean)))
	default:
		return "data:," + encodePercent(clean, "")
	}
}

// embedded returns what may stay of a file, whose name is "" if unknown. The result is still to be searched for named secrets.
func (n nesting) embedded(name, content string) string {
	isJSON := strings.HasPrefix(strings.TrimSpace(content), "{")
	switch {
	case strings.TrimSpace(content) == "", digestForm().MatchString(content), isOnlyCertificates(content):
		return content
	case isJSON && isPullSecretFile(name), isJSON && name == "" && (strings.Contains(content, `"auths"`) || strings.Contains(content, `"ignition"`)):
		return content
	case isKeptFile(name) && !isSecretFile(name) && !strings.Contains(content, "-secrets]"): // a VPN's, under any names
		return withoutTokens(content)
	}
	return n.digest(content)
}

func isKeptFile(name string) bool {
	for name = path.Clean(name); len(name) > 1 && path.IsAbs(name); name = path.Dir(name) {
		if slices.ContainsFunc(rules.KeptFiles, func(pattern string) bool { ok, _ := path.Match(pattern, name); return ok }) {
			return true
		}
	}
	return false
}

// withoutTokens removes each random word, for text in which one is more likely a secret than evidence.
func withoutTokens(s string) string { return apply(s, 0, len(s), tokensIn(s)) }

func tokensIn(s string) (edits []edit) {
	for i := 0; i < len(s); i++ {
		if strings.HasPrefix(s[i:], "-----BEGIN ") { // a private key is left to the search that knows its end
			i += max(0, strings.Index(ahead(s, i, maxKeyBytes), "-----END "))
		}
		end := unpaddedChars.end(s, i)
		if isToken(s[i:end]) && !isPath(s[i:end]) && (byteAt(s, i-1) != '.' || !strings.Contains(s[i:end], "/")) { // nor the rest of a URL
			edits = append(edits, edit{i, end, marker})
		}
		i = end
	}
	return edits
}
