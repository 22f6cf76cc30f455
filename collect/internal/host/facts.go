package host

import (
	"bytes"
	"context"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"io"
	"path"
	"regexp"
	"strings"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// A fact is a small file that only the host itself can give.
type fact struct {
	file string
	argv []string
}

func (h *Host) facts() []fact {
	return []fact{
		{layout.ResolvConfFile, hostshell.Cat("/etc/resolv.conf")},
		{layout.SocketsFile, h.within("ss", "-tulnp")},
		{layout.HAProxyFile, hostshell.Cat("/etc/haproxy/haproxy.cfg")},
		{layout.ResolvedConfFile, hostshell.Cat("/etc/systemd/resolved.conf.d/60-kni.conf")},
		{layout.KeepalivedFile, hostshell.Cat("/etc/keepalived/keepalived.conf")},
		{layout.CorefileFile, hostshell.Cat("/etc/coredns/Corefile")},
		{layout.AddressesFile, []string{"ip", "addr"}},
		{layout.RoutesFile, []string{"sh", "-c", "ip route && { ip -6 route || true; }"}},
		{layout.HostnameFile, []string{"uname", "-n"}},
		{layout.NetstatFile, h.within("netstat", "-anp")},
		{layout.DiskUsageFile, h.within("df", "-hlP", "-x", "tmpfs", "-x", "overlay")},
		{layout.UnitStatesFile, h.within("systemctl", "show", "--no-pager", "--property="+unitProperties, "kubelet", "crio", "containerd")},
	}
}

const unitProperties = "Id,LoadState,UnitFileState,ActiveState,SubState,Result,NRestarts,ExecMainStatus,StateChangeTimestamp"

func (h *Host) editTimes() fact {
	const script = `find /etc/ -xdev \( -type f -o -type l \) -mtime -30 -printf '%T@ %p\n' | sort -rn | sed -n 1,5000p`
	return fact{layout.EditTimesFile, h.within("sh", "-c", script)}
}

func (h *Host) failedUnits() fact {
	return fact{layout.FailedUnitsFile, h.within("systemctl", "list-units", "--state=failed", "--no-pager", "--full")}
}

// KeyFiles are the paths that stand in the manifest for a host that could not be reached.
func KeyFiles(role layout.Role, name string) []string {
	var paths []string
	for _, file := range []string{layout.ResolvConfFile, layout.SocketsFile, layout.HAProxyFile, layout.FailedUnitsFile, layout.ContainersFile} {
		paths = append(paths, path.Join(layout.HostPath(role, name), file))
	}
	return paths
}

var failedUnit = regexp.MustCompile(`(?m)^(?:\*|●| ) *(\S+\.\w+) +\S+ +failed `)

// Facts takes the network's state and configuration, failed units and certificate dates.
func (h *Host) Facts(ctx context.Context) {
	var commands []hostshell.Command
	for _, f := range h.facts() {
		commands = append(commands, h.converted(h.path(f.file), f.argv, anyStatus))
	}
	var failed bytes.Buffer
	commands = append(commands,
		h.converted(h.path(layout.FailedUnitsFile), h.failedUnits().argv,
			func(w io.Writer, r io.Reader) error { return plain(io.MultiWriter(w, &failed), r) }),
		hostshell.Command{Argv: []string{"certificates_in_use"}, Handle: h.certificates},
	)
	h.run(ctx, commands...)

	commands = nil
	for _, m := range failedUnit.FindAllStringSubmatch(failed.String(), 100) {
		name := h.path(layout.UnitStatusDir, layout.EscapeName(m[1]))
		commands = append(commands,
			h.converted(name+".txt", h.within("systemctl", "status", "--full", "--no-pager", "--", m[1]), anyStatus),
			h.text(name+".log", h.journalctl("short-precise", "--unit="+m[1])...))
	}
	h.run(ctx, append(commands,
		h.converted(h.path(layout.OSTreeStatusFile), h.within("rpm-ostree", "status"), orComplaint),
		h.converted(h.path(layout.OSTreeHistoryFile), h.within("rpm-ostree", "ex", "history"), orComplaint),
	)...)
}

func (h *Host) certificates(r io.Reader) {
	out, err := hostshell.ReadAll(r)
	if err != nil {
		h.missed(h.path(layout.CertificatesFile), err)
		return
	}
	certs := []layout.Certificate{}
	for entry := range strings.SplitSeq("\n"+string(out), "\nfile ") {
		name, text, _ := strings.Cut(entry, "\n")
		block, _ := pem.Decode([]byte(text))
		if c := parseCertificate(block); c != nil {
			certs = append(certs, layout.Certificate{Path: name, Subject: c.Subject.String(), NotBefore: c.NotBefore, NotAfter: c.NotAfter, IsCA: c.IsCA})
		}
	}
	data, _ := json.MarshalIndent(certs, "", "  ") // holds nothing that can fail
	h.Sink.Document(h.path(layout.CertificatesFile), h.Name, h.Source, append(data, '\n'))
}

func parseCertificate(block *pem.Block) *x509.Certificate {
	if block == nil {
		return nil
	}
	c, _ := x509.ParseCertificate(block.Bytes) // nil if it is none
	return c
}
