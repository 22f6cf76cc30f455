package neterr

import (
	"strings"
	"sync"

	"github.com/bundlelint/bundlelint/internal/literals"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// pullWords are what CRI-O, podman, skopeo, containerd, the kubelet and oc say about a pull.
var pullWords = [...]string{
	"docker://", "pinging container registry", "pinging docker registry", "eading manifest ", "eading blob ", "etching blob",
	"parsing image configuration", "ull image", "ulling image", "ErrImagePull", "unable to pull ", "failed to resolve reference",
	"pull and unpack image", "unable to read image", "retrieve auth token", "bearer token: ", "skopeo proxy", "Error response from daemon",
}

var pullIndex = sync.OnceValue(func() *literals.Index { return literals.New(pullWords[:]) })

func isPull(before, path string) bool {
	if path == "/v2/" || path == "/v1/_ping" || path == "/v2/auth" ||
		strings.HasPrefix(path, "/v2/") && (strings.Contains(path, "/manifests/") || strings.Contains(path, "/blobs/")) {
		return true
	}
	// The kubelet and operators log pulls beside their own requests to the API.
	if strings.HasPrefix(path, "/api/") || strings.HasPrefix(path, "/apis/") {
		return false
	}
	return pullIndex().In(literals.Bytes(before))
}

// parseMirrors reads "(Mirrors also failed: [MIRROR: ERROR]\n[MIRROR: ERROR]): SOURCE: ERROR",
// or one line of it. A mirror that merely lacks the image yields to one with another fault.
func parseMirrors(text string) (best Error, found bool) {
	_, list, opened := strings.Cut(text, "Mirrors also failed: [")
	if !opened {
		if list, opened = strings.CutPrefix(strings.TrimLeft(text, " \t"), "["); !opened || !strings.Contains(list, "]): ") {
			return best, false
		}
	}
	list, _, _ = strings.Cut(list, "]): ")
	for list != "" {
		var entry string
		entry, list = cutMirror(list)
		e, ok := parseOne(entry)
		if !ok || found && (best.Fault != ManifestUnknown || e.Fault == ManifestUnknown) {
			continue
		}
		e.Registry, e.Mirror = true, true
		if e.Host == "" {
			e.Host, e.Port = registryOf(referenceAt(entry))
		}
		best, found = e, true
	}
	return best, found
}

// cutMirror splits at "]" and "[" with a line break, escaped or not, between them.
func cutMirror(list string) (entry, rest string) {
	for from := 0; ; {
		i := strings.IndexByte(list[from:], ']')
		if i < 0 {
			return list, ""
		}
		from += i + 1
		if rest, ok := strings.CutPrefix(strings.TrimLeft(list[from:], "\\n\n "), "["); ok {
			return list[:from-1], rest
		}
	}
}

// imageIn returns the first image reference that text names as being pulled.
func imageIn(text string) string {
	for _, marker := range [...]string{
		"docker://", "ull image ", "ulling image ", "unable to pull ", "resolve reference ", "unpack image ", "read image ", "image=", "]): ",
		"-registry:", "update OS to ",
	} {
		if _, rest, ok := strings.Cut(text, marker); ok {
			if reference := referenceAt(rest); strings.ContainsAny(reference, "/:") {
				return reference
			}
		}
	}
	_, rest, _ := strings.Cut(text, "eading manifest ")
	version, rest, ok := strings.Cut(rest, " in ")
	if !ok || referenceAt(version) != version {
		return ""
	}
	if strings.Contains(version, ":") {
		return referenceAt(rest) + "@" + version
	}
	return referenceAt(rest) + ":" + version
}

func referenceAt(text string) string {
	return strings.TrimRight(leading(strings.TrimLeft(text, `\"'`), func(c byte) bool {
		return isNameByte(c) || c == '/' || c == ':' || c == '@'
	}), ":.")
}

// registryOf returns the registry that a reference names; a short name has none.
func registryOf(reference string) (host string, port int) {
	first, _, ok := strings.Cut(reference, "/")
	if !ok || !strings.ContainsAny(first, ".:") && first != "localhost" {
		return "", 0
	}
	if host, port = splitHostPort(first); port == 0 {
		port = 443
	}
	return host, port
}

// OfRelease reports whether an image's name is that of a release payload or its content.
func OfRelease(image string) bool {
	return sift.ContainsAny(image, "openshift-release-dev/", "/okd", "/scos-", "/release@", "/release:", "/release-images", "ocp-release", "/openshift4@")
}
