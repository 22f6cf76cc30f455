package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// A tree is a directory on the host that is copied into the bundle.
type tree struct {
	from, to  string
	documents bool
	// withheld matches the files that never leave the host.
	withheld *regexp.Regexp
	// times, if set, is the file that says when each was last written.
	times   string
	listing hostshell.Output
}

// secretAssets covers what the installer strips, and also credentials, Ignition configs and all in tls/ but certificates.
var (
	secretAssets = regexp.MustCompile(`(?i)secret|kubeconfig|password|creds|credential|\.key$|\.ign$|(^|/)(\.kube|\.docker|auth|tls)/`)
	publicAssets = regexp.MustCompile(`^tls/[^/]+\.(crt|pub)$`)
)

const staticPodsDir = "/etc/kubernetes/manifests"

// Trees takes NetworkManager's dispatcher scripts and the static pods' manifests. From the bootstrap host
// it adds the records of the install, and from a node what the machine-config daemon keeps there.
func (h *Host) Trees(ctx context.Context) {
	trees := []*tree{
		{from: "/etc/NetworkManager/dispatcher.d", to: h.path(layout.DispatcherDir)},
		{from: staticPodsDir, to: h.path(layout.StaticPodsDir), documents: true, times: h.path(layout.StaticPodTimesFile)},
	}
	var commands []hostshell.Command
	if h.Role == layout.RoleBootstrap {
		trees = append(trees,
			&tree{from: "/var/log/openshift", to: h.path(layout.ServicesDir), documents: true},
			&tree{from: "/var/log/bootstrap-control-plane", to: h.path(layout.ContainersDir, "bootstrap-control-plane")},
			&tree{from: "/opt/openshift", to: layout.RenderedAssetsDir, documents: true, withheld: secretAssets})
	} else {
		const daemon = "/etc/machine-config-daemon/"
		trees = append(trees, &tree{from: daemon + "previous-logs", to: layout.DaemonLogsPath(h.Name)})
		commands = append(commands,
			h.machineConfig("/etc/mcs-machine-config-content.json"), h.machineConfig(daemon+"currentconfig"),
			h.text(layout.MachineConfigOnDiskPath(h.Name, "bootstrapconfigdiff"), hostshell.Cat(daemon+"bootstrapconfigdiff")...))
	}
	for _, t := range trees {
		commands = append(commands, t.listing.Capture(find(t.from)...))
	}
	h.run(ctx, commands...)

	commands = nil
	for _, t := range trees {
		if t.listing.Err != nil {
			h.missed(t.to, t.listing.Err)
		}
		files := parseFind(t.listing.Data)
		if t.times != "" && len(files) > 0 {
			h.Sink.Document(t.times, h.Name, h.Source, timesOf(files))
		}
		for _, f := range files {
			to, argv := path.Join(t.to, escapePath(f.name)), hostshell.Cat(t.from+"/"+f.name)
			switch {
			case t.withheld != nil && t.withheld.MatchString(f.name) && !publicAssets.MatchString(f.name):
				h.missed(to, sink.Skip(ErrWithheld))
			case t.documents:
				commands = append(commands, h.document(to, argv...))
			default:
				commands = append(commands, h.converted(to, argv, unzipped))
			}
		}
	}
	h.run(ctx, commands...)
}

func timesOf(files []file) (text []byte) {
	for _, f := range files {
		seconds, _ := strconv.ParseFloat(f.modified, 64) // find has printed it
		text = fmt.Appendf(text, "%s %s\n", time.Unix(int64(seconds), 0).UTC().Format(time.RFC3339), escapePath(f.name))
	}
	return text
}

// machineConfig takes a file that holds one, pull secret and all. The daemon may write it without the kind, by which it is redacted.
func (h *Host) machineConfig(file string) hostshell.Command {
	to := layout.MachineConfigOnDiskPath(h.Name, path.Base(file))
	return hostshell.Command{Argv: hostshell.Cat(file), Handle: hostshell.Whole(func(data []byte, err error) {
		var config map[string]json.RawMessage
		switch {
		case err != nil:
			h.missed(to, err)
		case json.Unmarshal(data, &config) != nil || config == nil:
			h.missed(to, sink.Skip(errors.New("it holds a MachineConfig that does not parse, and so cannot be redacted")))
		default:
			config["kind"] = json.RawMessage(`"MachineConfig"`)
			data, _ = json.Marshal(config) // it has just been decoded
			h.Sink.Document(to, h.Name, h.Source, data)
		}
	})}
}

// ErrWithheld is the reason given for a file that is left out on purpose.
var ErrWithheld = errors.New("withheld: files of this name hold secrets")
