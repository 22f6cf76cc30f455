package errtext

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// Lack is something that an error says its program is missing.
type Lack int

// The lacks that have words of their own. A failed request and a webhook are told apart by their peer.
const (
	Store       Lack = iota // etcd does not commit
	Lease                   // the API could not be used to renew it
	Aggregated              // an API that another server adds
	Placement               // no node takes the pod
	LiveNode                // a node is down
	PodPerNode              // a pod of each node is counted, and one is missing
	Replicas                // pods are counted, and one is missing
	Space                   // on a disk
	Memory                  // on a host
	PodNetwork              // a pod gets no address
	Image                   // it cannot be pulled
	Volume                  // it cannot be attached or mounted
	Route                   // the routers do not serve it
	KubeletCert             // a kubelet has no serving certificate
	Machine                 // the provider has made none
	// Something is all that a time-out or a "not ready" says.
	Something
)

var lackWords = [...]func(string) bool{
	Store:      matcher(`etcdserver|:2379\b|etcd (?:cluster )?(?:is )?(?:unavailable|unhealthy)|storage backend`),
	Lease:      matcher(`leader ?election|failed to renew lease|stopped leading`),
	Aggregated: matcher(`currently unable to handle the request|complete list of server APIs|apiservices?\S* .*not available`),
	Placement:  matcher(`nodes are available|cannot be scheduled|unschedulable|no nodes available|Got 0 worker nodes|minimum worker replica count`),
	LiveNode:   matcher(`node\.kubernetes\.io/(?:unreachable|not-ready)|nodes?(?:\(s\))? (?:\S+ )?(?:are |is |were )?not ready|reporting (?:Not)?Ready=(?:False|Unknown)`),
	PodPerNode: matcher(`daemonset|dns "?default"? is degraded|dns pods|\(awaiting \d+ nodes`),
	Replicas: matcher(`requested instances are unavailable|available replica|members are available|pool master|minimum availability|` +
		`replicas? (?:are |is )?(?:un|not )available|pods? available|nodes? (?:are|is) at revision`),
	Space:       matcher(`no space left|disk-pressure|DiskPressure|ephemeral-storage|disk quota exceeded`),
	Memory:      matcher(`out of memory|cannot allocate memory|memory-pressure|MemoryPressure|low on resource: memory|OOMKilled`),
	PodNetwork:  matcher(`NetworkPluginNotReady|network is not ready|CNI (?:config|network|request)|network sandbox|setup network|NetworkReady=false`),
	Image:       matcher(`ErrImagePull|ImagePullBackOff|pulling image|pull image`),
	Volume:      matcher(`MountVolume|AttachVolume|attach or mount|mount volumes|unbound .*PersistentVolumeClaim`),
	Route:       matcher(`\broutes?\b.* not (?:yet )?(?:available|admitted|reachable)|RouteHealth|canary|no ingress for|admitted ingress|oauth-openshift|well-known`),
	KubeletCert: matcher(`tls: internal error|no serving certificate`),
	Machine:     matcher(`minimum worker replica count|Got 0 worker nodes|waiting for machines`),
	Something: matcher(`(?:^|[\s:])time-?out\b|timed out|deadline exceeded|\bEOF\b|\b50[0234]\b|service unavailable|no endpoints|endpoints .*not found|` +
		`not (?:yet )?(?:available|admitted|ready|reachable)|are unavailable|\breplicas\b|sandbox|\bwaiting (?:for|on)\b|probe failed|connection (?:refused|reset)`),
}

// ownWords blame the program's own flags, settings or files.
var ownWords = matcher(`unknown (?:flag|command|option|field|shorthand)|flag provided but|for (?:"[^"]*" )?flag\b|invalid (?:argument "|value|config)|is invalid\b|` +
	`couldn't find key|(?:configmap|secret)s? \\*"[^"]*" not found|no such file or directory|(?:NoSuchFile|FileNotFound)(?:Exception|Error)|exec format error|` +
	`executable file not found|syntax ?error|(?:error|failed|unable to|cannot) (?:to )?(?:pars|unmarshal|decod|convert)|parse error|yaml: |Required value|Forbidden: |Unsupported value|` +
	`licen[cs]e .*expired|(?:is required|must be set|not set)\b|nil pointer dereference|index out of range|` +
	`(?:authentication failed|Access denied) for user|No module named|Cannot find module|ClassNotFoundException`)

var webhookName = sift.Finder(`(?:failed calling (?:admission )?webhook|admission webhook) \\*"([^"\\]+)`)

func matcher(expression string) func(string) bool {
	compiled := sift.Lazy("(?i)" + expression)
	return func(text string) bool { return compiled().MatchString(text) }
}

// Reading is what an error says about its cause. One with no field set is of unknown wording.
type Reading struct {
	// Own means a bad flag, setting or file: the program lacks nothing from others.
	Own bool
	// Awaited means that what it misses is an object, which another controller may yet make.
	Awaited  bool
	Lacks    []Lack
	Requests []neterr.Error
	Webhook  string
}

// Read reads a message of one or more errors. Where the most telling of them is the program's own, the rest are passed over.
func Read(message string) Reading {
	const mostBytes = 8 << 10
	telling := Telling(message)
	if message = message[:min(len(message), mostBytes)]; !strings.Contains(message, telling) {
		message += "\n" + telling
	}
	r := Reading{Webhook: webhookName(message)}
	if _, isRequest := request(telling); !isRequest && r.Webhook == "" && ownWords(telling) && !blamesPlatform(telling) {
		return Reading{Own: true, Awaited: strings.Contains(telling, "not found") || strings.Contains(telling, "no such file")}
	}
	for line := range strings.SplitSeq(message, "\n") {
		if e, ok := request(line); ok {
			r.Requests = append(r.Requests, e)
		}
	}
	for lack, said := range lackWords {
		// An error that says what it lacks is taken at its word, though it may speak of a time-out too.
		precise := len(r.Requests) > 0 || slices.ContainsFunc(r.Lacks, func(l Lack) bool { return l != Replicas })
		if (Lack(lack) != Something || !precise) && said(message) {
			r.Lacks = append(r.Lacks, Lack(lack))
		}
	}
	return r
}

// blamesPlatform reports whether an error that sounds like the program's own has a lack of the platform inside it.
func blamesPlatform(text string) bool {
	for _, lack := range []Lack{Store, Aggregated, Space, Memory, PodNetwork, Image} {
		if lackWords[lack](text) {
			return true
		}
	}
	return false
}
