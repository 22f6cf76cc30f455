package tls

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func controlPlaneCertExpired() finder.Finder {
	return finder.Finder{
		ID:       "tls/control-plane-cert-expired",
		Needs:    []lint.Input{lint.NeedAnyLog(), needCertificates()},
		Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Captures: "sign expiry certificates holders file date",
		Find:     findExpiredControlPlane,
	}
}

func toControlPlane(s request.Failure) bool {
	const etcdClient, etcdPeer = 2379, 2380
	e := s.Err
	switch {
	case e.Registry || !s.OfPlatform():
		return false
	case toOwnAPI(s), e.Port == etcdClient, e.Port == etcdPeer, strings.HasPrefix(e.Host, "kubernetes.default"), e.Host == "172.30.0.1":
		return true
	case e.Host == "":
		// What an API server says of a client's certificate may be about anyone's old kubeconfig.
		return s.Medium == bundle.InCollection || s.Namespace == "openshift-etcd" || sift.ContainsAny(s.Last.Text, ":2379", "error trying to reach service")
	}
	return strings.HasPrefix(e.Path, "/apis/") && !e.ForRoute() && !strings.Contains(e.Host, "webhook")
}

// toOtherCluster recognises the calls that GitOps and fleet operators make to the clusters that they manage.
func toOtherCluster(b *bundle.Bundle, s request.Failure) bool {
	return s.Pod != "" && strings.HasPrefix(s.Err.Host, "api.") && !strings.HasSuffix(s.Err.Host, b.Cluster.Domain)
}

func inUseByControlPlane(c bundle.Certificate) bool {
	_, resource, _ := strings.Cut(c.File, "/static-pod-resources/")
	revision := strings.Contains(resource, "-pod-")
	return !c.Rendered && !revision && !sift.ContainsAny(c.File, "/var/lib/kubelet/", "/opt/openshift/")
}

func findExpiredControlPlane(p *lint.Pass, report finder.Report) {
	failures := request.Ongoing(p.Bundle, rotationPatience, func(s request.Failure) bool {
		own := toControlPlane(s) && !toOtherCluster(p.Bundle, s)
		return own && maybeExpired(s.Err) && !duringInstall(p.Bundle, s)
	})
	matches := finder.Each(failures, func(f request.Failure) finder.Match {
		return f.Match(finder.Captures{"sign": "rejected", "expiry": expiry(f.Err)})
	})
	apiDown := p.Collection != nil && p.Collection.APIError.Text != ""
	if matches = append(matches, mastersFiles(p.Bundle, len(failures) > 0 || apiDown)...); len(matches) == 0 {
		matches = expiredClients(p.Bundle)
	}
	report(matches...)
}

// mastersFiles returns the masters' own expired files, which say more than a client's error.
func mastersFiles(b *bundle.Bundle, borneOut bool) (matches []finder.Match) {
	var hosts []*bundle.Host
	var expired []bundle.Certificate
	captures := finder.Captures{"sign": "file-only"}
	for _, host := range sift.Where(b.Hosts, func(h *bundle.Host) bool { return h.Role == bundle.Master }) {
		for _, c := range expiredFiles(host, b.Now.Time, inUseByControlPlane) {
			hosts, expired, matches = append(hosts, host), append(expired, c), append(matches, fileMatch(host, c, captures))
		}
	}
	if len(expired) == 0 {
		return nil
	}
	if borneOut {
		captures["sign"] = "file"
	}
	first := slices.MinFunc(expired, func(a, b bundle.Certificate) int { return a.NotAfter.Compare(b.NotAfter) })
	captures["certificates"], captures["holders"] = countCertificates(expired), phrase.Hosts(hosts)
	captures["file"], captures["date"] = path.Join(path.Base(path.Dir(first.File)), path.Base(first.File)), date(first.NotAfter)
	return matches
}

// expiredClients reads an API server's own complaints. They do not name the
// client, which in a cluster that works is someone's old kubeconfig and no fault.
func expiredClients(b *bundle.Bundle) []finder.Match {
	turnedAway := request.Seen(b, bundle.Lingering, func(s request.Failure) bool {
		complains := maybeExpired(s.Err) && s.Log != nil && strings.Contains(s.Last.Text, "Unable to authenticate the request")
		if !complains || !s.OfPlatform() || duringInstall(b, s) {
			return false
		}
		want := bundle.Persistence{For: 10 * time.Minute, Times: 20, DespiteHealth: aggregationFails(s.Log)}
		return (want.DespiteHealth || s.Log.Writer != bundle.Healthy) && b.Judge(s.Signal, want).Counts()
	})
	return finder.Each(turnedAway, func(f request.Failure) finder.Match {
		return finder.Match{Signal: f.Signal, Standing: bundle.Unproven, Captures: finder.Captures{"expiry": expiry(f.Err)}}
	})
}

// aggregationFails reports whether an API server cannot use the aggregated APIs, whose client certificates are among the first to expire.
func aggregationFails(log *bundle.Log) bool {
	return slices.ContainsFunc(log.Tail, func(line bundle.Evidence) bool {
		return strings.Contains(line.Text, "the server is currently unable to handle the request")
	})
}
