package sshconn

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"os"
	"os/user"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/kevinburke/ssh_config"
)

// A target is a host's name with all that the SSH configuration says about it.
type target struct {
	alias, host, port string
	user              string // empty if nothing names one
	keyAlias          string
	proxyJump         string
	proxyCommand      string
	identityFiles     []string
	identitiesOnly    bool
	agentSocket       string
	knownHosts        []string
	hostKeyCheck      HostKeyCheck
	timeout           time.Duration
}

func (t target) address() string { return net.JoinHostPort(t.host, t.port) }

type config struct {
	home string
	file *ssh_config.Config
}

// loadConfig reads the named file alone, as `ssh -F` does, or else the user's.
func loadConfig(name, home string) (*config, error) {
	file := cmp.Or(name, filepath.Join(home, ".ssh", "config"))
	data, err := os.ReadFile(file)
	if name == "" && errors.Is(err, fs.ErrNotExist) {
		return &config{home, &ssh_config.Config{}}, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading the SSH configuration: %w", err)
	}
	parsed, err := ssh_config.DecodeBytes(disableMatchBlocks(data))
	if err != nil {
		return nil, fmt.Errorf("reading the SSH configuration %s: %w", file, err)
	}
	return &config{home, parsed}, nil
}

var (
	matchLine      = regexp.MustCompile(`(?im)^[ \t]*match[ \t=].*$`)
	supportedMatch = regexp.MustCompile(`(?i)^\s*match[\s=]+(all|host\s+\S+)\s*$`)
)

// disableMatchBlocks makes the blocks that the parser cannot evaluate match nothing, instead of failing the file.
func disableMatchBlocks(data []byte) []byte {
	return matchLine.ReplaceAllFunc(data, func(line []byte) []byte {
		if supportedMatch.Match(line) {
			return line
		}
		return []byte("Host !*")
	})
}

func (c *config) all(alias, key string) []string {
	values, _ := c.file.GetAll(alias, key) // fails only on a kind of line that the parser never makes
	return values
}

func (c *config) get(alias, key string) string {
	if values := c.all(alias, key); len(values) > 0 {
		return strings.TrimSpace(values[0])
	}
	return ""
}

// Addresses come from the cluster and reach a ProxyCommand's shell, so only what a host name can hold is let through.
var (
	hostName = regexp.MustCompile(`^[A-Za-z0-9_][A-Za-z0-9_.-]*$`)
	userName = regexp.MustCompile(`^[A-Za-z0-9_][A-Za-z0-9_.@+-]*$`)
)

// Split takes [USER@]HOST[:PORT] apart. HOST may be an IPv6 address, which needs brackets only before a port.
func Split(address string) (user, host, port string, err error) {
	host = strings.TrimPrefix(address, "ssh://")
	if at := strings.LastIndex(host, "@"); at >= 0 {
		user, host = host[:at], host[at+1:]
	}
	if h, p, err := net.SplitHostPort(host); err == nil {
		host, port = h, p
	} else if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
		host = host[1 : len(host)-1]
	}
	ip, ipErr := netip.ParseAddr(host)
	validHost := hostName.MatchString(host) || ipErr == nil && (ip.Zone() == "" || hostName.MatchString(ip.Zone()))
	_, portErr := strconv.ParseUint(cmp.Or(port, "22"), 10, 16)
	if !validHost || portErr != nil || user != "" && !userName.MatchString(user) {
		return "", "", "", fmt.Errorf("%q is not a host name or address", address)
	}
	return user, host, port, nil
}

func (c *config) resolve(address string) (target, error) {
	login, alias, port, err := Split(address)
	if err != nil {
		return target{}, err
	}
	t := target{
		alias: alias, user: cmp.Or(login, c.get(alias, "User")), port: cmp.Or(port, c.get(alias, "Port"), "22"),
		host:           strings.ReplaceAll(cmp.Or(c.get(alias, "HostName"), alias), "%h", alias),
		keyAlias:       c.get(alias, "HostKeyAlias"),
		proxyJump:      c.get(alias, "ProxyJump"),
		proxyCommand:   c.get(alias, "ProxyCommand"),
		identitiesOnly: strings.EqualFold(c.get(alias, "IdentitiesOnly"), "yes"),
		agentSocket:    os.Getenv("SSH_AUTH_SOCK"),
	}
	for _, proxy := range []*string{&t.proxyJump, &t.proxyCommand} {
		if strings.EqualFold(*proxy, "none") {
			*proxy = ""
		}
	}
	for _, file := range c.all(alias, "IdentityFile") {
		t.identityFiles = append(t.identityFiles, c.expandPath(t, file))
	}
	switch socket := c.get(alias, "IdentityAgent"); socket {
	case "", "SSH_AUTH_SOCK":
	case "none":
		t.agentSocket = ""
	default:
		t.agentSocket = os.ExpandEnv(c.expandPath(t, socket))
	}
	known := cmp.Or(c.get(alias, "UserKnownHostsFile"), "~/.ssh/known_hosts ~/.ssh/known_hosts2") + " " +
		cmp.Or(c.get(alias, "GlobalKnownHostsFile"), "/etc/ssh/ssh_known_hosts")
	for file := range strings.FieldsSeq(known) {
		t.knownHosts = append(t.knownHosts, c.expandPath(t, file))
	}
	switch strings.ToLower(c.get(alias, "StrictHostKeyChecking")) {
	case "yes":
		t.hostKeyCheck = Strict
	case "no", "off":
		t.hostKeyCheck = Off
	}
	if seconds, err := strconv.Atoi(c.get(alias, "ConnectTimeout")); err == nil {
		t.timeout = time.Duration(seconds) * time.Second
	}
	return t, nil
}

func (c *config) expandPath(t target, file string) string {
	file = strings.Trim(file, `"`)
	if rest, ok := strings.CutPrefix(file, "~/"); ok {
		file = filepath.Join(c.home, rest)
	}
	return c.expand(t, file)
}

func (c *config) expand(t target, s string) string {
	return strings.NewReplacer("%%", "%", "%h", t.host, "%p", t.port, "%r", t.user, "%n", t.alias, "%d", c.home, "%u", localUser()).Replace(s)
}

func localUser() string {
	if u, err := user.Current(); err == nil {
		return u.Username[strings.LastIndex(u.Username, `\`)+1:]
	}
	return os.Getenv("USER")
}
