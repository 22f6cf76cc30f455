package workload

import (
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	fileNotFound = sift.Lazy(`(?i)no such file or directory|ENOENT|(?:NoSuchFile|FileNotFound)(?:Exception|Error)`)
	// Files of these types come from volumes as often as from images.
	suppliedFile = sift.Lazy(`\.(?:crt|key|pem|conf|cfg|ya?ml|json|toml|ini|properties)$`)
)

// missingFile holds the path that a container cannot find against its mounts. It returns the setting at fault, or "".
func missingFile(b *bundle.Bundle, pod *bundle.Pod, m finder.Match) string {
	wanted, c := pods.PathIn(m.Text), pods.Container(pod, m.Signal.Container)
	if wanted == "" || !pod.Shows("spec.containers.volumeMounts") {
		return ""
	}
	m.Captures["path"] = wanted
	var elsewhere string
	for _, mount := range c.VolumeMounts {
		source, files := filesOf(b, pod, mount.Name)
		switch at := path.Clean(mount.MountPath); {
		case path.Dir(wanted) == at && len(files) > 0 && !slices.Contains(files, path.Base(wanted)):
			m.Captures["source"], m.Captures["files"] = source, phrase.List(files)
			return "file-not-in-volume"
		case strings.HasPrefix(wanted+"/", at+"/"):
			return ""
		case slices.Contains(files, path.Base(wanted)):
			m.Captures["source"], elsewhere = source, at
		}
	}
	if m.Captures["files"] = elsewhere; elsewhere != "" {
		return "file-elsewhere"
	} else if suppliedFile().MatchString(wanted) && !strings.HasPrefix(wanted, "/var/run/secrets/") {
		return "file-unmounted"
	}
	return ""
}

// filesOf returns the Secret or ConfigMap behind a volume, and the files that it makes, where the bundle shows them.
func filesOf(b *bundle.Bundle, pod *bundle.Pod, volume string) (source string, files []string) {
	for _, v := range sift.Where(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == volume }) {
		var items []corev1.KeyToPath
		kind, name := kindSecret, objectOfVolume(pod, volume)
		switch {
		case v.Secret != nil:
			items = v.Secret.Items
		case v.ConfigMap != nil:
			kind, items = kindConfigMap, v.ConfigMap.Items
		default:
			continue
		}
		for _, item := range items {
			files = append(files, item.Path)
		}
		if source = strings.ToLower(kind.Name) + " " + name; len(files) == 0 {
			files = keysOf(b.Object(kind, pod.Namespace, name))
		}
	}
	return source, files
}
