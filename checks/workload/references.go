package workload

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	kindSecret    = bundle.Kind{Name: "Secret"}
	kindConfigMap = bundle.Kind{Name: "ConfigMap"}

	missingReference = sift.Lazy(`\b(?P<type>secret|configmap)s? \\*"(?P<object>[^"\\]+)\\*" not found|` +
		`[cC]ouldn't find key (?P<key>\S+) in (?P<type>Secret|ConfigMap) [^/\s]+/(?P<object>[\w.-]+)|` +
		`volume \\*"(?P<volume>[^"\\]+)\\*" : .*references non-existent (?P<type>secret|config) key: (?P<key>[\w.-]+)`)
)

func missingConfigRef() finder.Finder {
	return finder.Finder{
		ID: "workload/missing-config-ref", Needs: pods.Needs(), Kinds: []bundle.Kind{kindSecret, kindConfigMap},
		Captures: pods.Captures + "type object key keys nearest elsewhere service",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, s := range pods.Saying(p.Bundle, missingReference) {
				// In an install, each operator waits for what another has yet to make.
				awaited := bundle.IsPlatform(s.Namespace) && p.Change.Kind == bundle.Install || strings.HasSuffix(s.Captures["object"], "-ca.crt")
				if m := s.Match(p.Bundle, 0); !awaited && describeReference(p.Bundle, s, &m) {
					matches = append(matches, m)
				}
			}
			pods.ReportPer(report, matches, "type", "object", "key")
		},
	}
}

// describeReference adds what exists in the place of the missing object or key, and returns false if it is no longer missing.
func describeReference(b *bundle.Bundle, s pods.Stuck, m *finder.Match) bool {
	kind, c := kindConfigMap, m.Captures
	if strings.EqualFold(c["type"], kindSecret.Name) {
		kind = kindSecret
	}
	c["type"], c["object"] = strings.ToLower(kind.Name), cmp.Or(c["object"], objectOfVolume(s.Pod, c["volume"]))
	object := b.Object(kind, s.Namespace, c["object"])
	if c["key"] != "" {
		keys := keysOf(object)
		if c["keys"], c["nearest"] = phrase.List(keys), pods.Nearest(c["key"], keys); len(keys) > 0 {
			m.Evidence = append(m.Evidence, object.Cite("its keys: "+c["keys"], "data"))
		}
		return !slices.Contains(keys, c["key"])
	}
	c["nearest"] = pods.Nearest(c["object"], pods.Names(b, kind, s.Namespace))
	for _, o := range b.Objects(kind) {
		if o.Name == c["object"] && !bundle.IsPlatform(o.Namespace) {
			c["elsewhere"] = o.Namespace
		}
	}
	for _, service := range pods.Objects[pods.ServiceFields](b, pods.KindService, s.Namespace) {
		for name, value := range service.Annotations {
			if strings.HasSuffix(name, "openshift.io/serving-cert-secret-name") && value == c["object"] {
				c["service"], m.Standing = service.Name, pods.Judge(b, s.Namespace, nil, s.Since, 2*time.Minute)
			}
		}
	}
	return object == nil
}

func objectOfVolume(pod *bundle.Pod, name string) string {
	for _, volume := range cmp.Or(pod, &bundle.Pod{}).Spec.Volumes {
		switch {
		case volume.Name != name:
		case volume.Secret != nil:
			return volume.Secret.SecretName
		case volume.ConfigMap != nil:
			return volume.ConfigMap.Name
		}
	}
	return ""
}

// keysOf takes a Secret or ConfigMap, which may be nil.
func keysOf(o *bundle.Object) []string {
	var fields struct{ Data, BinaryData map[string]json.RawMessage }
	if o == nil || o.Decode(&fields) != nil {
		return nil
	}
	return append(slices.Sorted(maps.Keys(fields.Data)), slices.Sorted(maps.Keys(fields.BinaryData))...)
}

var (
	pullFailure = sift.Lazy(`(?i)failed to pull (?:and unpack )?image|ErrImagePull: |initializing source|reading manifest|pinging container registry|` +
		`invalid reference format|InvalidImageName|with pull policy of Never|ErrImageNeverPull|pull access denied|manifest unknown|in manifest list|short.name`)
	imageIn            = sift.Finder(`[Ii]mage(?: tag| name)? \\*"([^"\\]+)`)
	unretrievedSecrets = sift.Finder(`Unable to retrieve some image pull secrets \(([^)]+)\)`)
)

func badImage() finder.Finder {
	return finder.Finder{
		ID: "workload/bad-image", Needs: pods.Needs(), Kinds: []bundle.Kind{kindSecret}, Captures: pods.Captures + "wanted policy secrets missing runs",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, s := range sift.Where(pods.Saying(p.Bundle, pullFailure), func(s pods.Stuck) bool { return !bundle.IsPlatform(s.Namespace) }) {
				m := imageMatch(p.Bundle, s)
				// A registry that cannot be reached or trusted is one fault for all its images.
				if m.Captures["source"] = m.Captures["wanted"]; sift.ContainsAny(m.Text, "dial tcp", "x509: ") {
					m.Captures["source"], _, _ = strings.Cut(m.Captures["wanted"], "/")
				}
				matches = append(matches, m)
			}
			pods.ReportPer(report, matches, "source")
		},
	}
}

// A registry that has said no will say so again, while a connection may come back.
var registryMayRecover = sift.Lazy(`(?i)dial tcp|timeout|deadline exceeded|context canceled|connection reset|\bEOF\b|\b50[0234]\b|QPS exceeded|no space left`)

func imageMatch(b *bundle.Bundle, s pods.Stuck) finder.Match {
	m := s.Match(b, 0)
	if registryMayRecover().MatchString(s.Said.Text) && !strings.Contains(s.Said.Text, "no such host") {
		m = s.Match(b, 2*pods.Moment)
	}
	m.Captures["wanted"] = imageIn(s.Said.Text)
	for _, e := range b.Warnings(bundle.Reference{Kind: bundle.KindPod.Name, Namespace: s.Namespace, Name: s.Name}) {
		m.Captures["missing"] = cmp.Or(m.Captures["missing"], unretrievedSecrets(e.Message))
	}
	if s.Pod == nil {
		return m
	}
	var secrets []string
	for _, secret := range s.Pod.Spec.ImagePullSecrets {
		if secrets = append(secrets, secret.Name); b.Whole(kindSecret, s.Namespace) && b.Object(kindSecret, s.Namespace, secret.Name) == nil {
			m.Captures["missing"] = secret.Name
		}
	}
	m.Captures["secrets"] = phrase.List(secrets)
	for _, status := range s.Pod.Statuses() {
		if waiting := status.State.Waiting; waiting != nil && strings.Contains(waiting.Reason, "Image") {
			m.Captures["wanted"] = cmp.Or(m.Captures["wanted"], pods.Container(s.Pod, status.Name).Image, status.Image)
			m.Captures["policy"] = string(pods.Container(s.Pod, status.Name).ImagePullPolicy)
		}
	}
	for _, other := range pods.In(b, s.Namespace) {
		for _, c := range other.Spec.Containers {
			if other.Ready() && other.Workload() == s.Pod.Workload() && c.Image != m.Captures["wanted"] && repository(c.Image) == repository(m.Captures["wanted"]) {
				m.Captures["runs"] = "; its older pods run " + errtext.Quote(c.Image)
			}
		}
	}
	return m
}

var repository = sift.Finder(`^([^@]+?)(?::[\w.-]+)?(?:@.*)?$`)
