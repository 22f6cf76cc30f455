package pseudonym

import (
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/bundlelint/bundlelint/internal/pseudonym/encoded"
)

// A Survey gathers what identifies a site, from all of a bundle, before any pseudonym is chosen.
// It is not safe for concurrent use: give each goroutine one, and Merge them.
type Survey struct {
	names     map[candidate]bool
	addresses map[netip.Addr]bool
	verdicts  map[string]verdict // on dotted words, which repeat a lot
}

type candidate struct {
	kind Kind
	text string
}

// The kinds that only a survey has.
const (
	// SiteDomain is a domain of the cluster or its nodes, which is replaced even below a public one.
	SiteDomain Kind = "siteDomain"
	// NodeAddress is replaced even in one of the platform's default networks.
	NodeAddress Kind = "nodeAddress"
	// Vocabulary is text whose words a diagnosis needs. A name that is one of them stays.
	Vocabulary Kind = "vocabulary"
	// apiGroup is a name whose labels tell of a program, not of a host, and which a diagnosis matches with its pods.
	apiGroup Kind = "apiGroup"
	// dotted is a word that is a host's name only if it turns out to lie in a known domain.
	dotted Kind = "dotted"
)

// NewSurvey returns an empty survey.
func NewSurvey() *Survey {
	return &Survey{names: map[candidate]bool{}, addresses: map[netip.Addr]bool{}, verdicts: map[string]verdict{}}
}

// Add notes a name whose kind the caller knows.
func (s *Survey) Add(kind Kind, name string) {
	if name != "" && !s.names[candidate{kind, name}] {
		s.names[candidate{kind, strings.Clone(name)}] = true
	}
}

// Merge adds what another survey has found.
func (s *Survey) Merge(other *Survey) {
	maps.Copy(s.names, other.names)
	maps.Copy(s.addresses, other.addresses)
}

// Read looks for names in a text or a path, and in all that is encoded there.
func (s *Survey) Read(text string) {
	encoded.Rewrite(text, func(plain string) []encoded.Edit {
		s.readPlain(plain)
		return nil
	})
}

const maxName = 253

func (s *Survey) readPlain(text string) {
	for _, m := range findAddresses(text) {
		s.addresses[m.prefix.Addr()] = true
	}
	for _, mac := range findMACs(text) {
		s.Add(MAC, mac)
	}
	fits := func(m match[context]) bool {
		return !m.value.WithClue || strings.IndexByte(" \"'/", byteAt(text, m.start-1)) >= 0
	}
	for m := range knowledge().clues.matches(text, fits) {
		switch found := m.value.Then.FindStringSubmatch(ahead(text, m.end, maxName+16)); {
		case found == nil:
		case m.value.WithClue:
			s.Add(m.value.Kind, text[m.start:m.end]+found[1])
		default:
			s.Add(m.value.Kind, found[1])
		}
	}
	done := 0
	for i := range places(text, '.', &done) {
		if isLetter(byteAt(text, i+1)) && isAlnum(byteAt(text, i-1)) {
			done = dottedEnd(text, i)
			s.readDotted(text, wordStart(text, i-1, ".-"), done)
		}
	}
	done = 0
	for i := range places(text, '@', &done) {
		if !strings.HasPrefix(text[i+1:], "sha256") {
			s.readLogin(text, i)
		}
	}
}

func dottedEnd(s string, i int) int {
	for i < len(s) && (isAlnum(s[i]) || s[i] == '-' || s[i] == '.') {
		i++
	}
	return i
}

// verdict is what a dotted word is, going by the word alone.
type verdict int

const (
	settled     verdict = iota + 1 // as a domain or as none, and noted
	ifAfterHint                    // a domain if the text around it tells of a host
	ifInURL                        // a domain if it is what a URL or a lookup asks for
	ifAPIsPort                     // a cluster's API if a port follows
	maxVerdicts = 200_000
)

func (s *Survey) readDotted(text string, start, end int) {
	word := strings.Trim(text[start:end], ".-")
	if len(word) > maxName {
		return
	}
	v := s.verdicts[word]
	if v == 0 {
		if len(s.verdicts) > maxVerdicts {
			clear(s.verdicts)
		}
		v = s.judge(word)
		s.verdicts[strings.Clone(word)] = v
	}
	if v == settled {
		return
	}
	start += strings.Index(text[start:end], word)
	hasPort := byteAt(text, end) == ':' && isDigit(byteAt(text, end+1))
	switch {
	case v == ifAPIsPort && strings.HasPrefix(text[end:], ":6443"):
		s.addClusterDomain(strings.TrimPrefix(word, "api."))
	case v == ifInURL && !strings.HasSuffix(text[:start], "//") && !strings.HasSuffix(text[:start], "lookup "):
		return
	case !hasPort && !knowledge().BeforeHost.MatchString(behind(text, start, 20)):
		return
	case isDomain(strings.ToLower(word)):
		s.Add(Domain, strings.ToLower(word))
	}
	if v != ifAPIsPort {
		s.verdicts[strings.Clone(word)] = settled
	}
}

var clusterHost = regexp.MustCompile(`^(?:api-int|(?:console-openshift-console|oauth-openshift)\.apps)\.([^.]+\..+)$`)

func (s *Survey) judge(word string) verdict {
	known := knowledge()
	name := strings.ToLower(word)
	isOneCase := word == name || word == strings.ToUpper(word)
	if stem, extension := cutLast(name); known.Extensions[extension] {
		name = stem
	}
	if labels := strings.Split(name, "."); labels[0] == "iqn" && len(labels) > 3 { // iqn.2025-01.com.example
		slices.Reverse(labels)
		name = strings.Join(labels[:len(labels)-2], ".")
	}
	labels := strings.Count(name, ".") + 1
	_, suffix := cutLast(name)
	if m := clusterHost.FindStringSubmatch(name); m != nil && !strings.Contains(name, ".svc") {
		s.addClusterDomain(m[1])
	}
	isClear := known.ClearSuffixes[suffix] || len(suffix) == 2 && len(name) >= len("abc.de") || known.PrivateSuffixes[suffix] && labels > 2
	switch {
	case labels < 2 || strings.Contains(name, ".."):
		return settled
	case isClear && isOneCase && !known.UnclearSuffixes[suffix] && isDomain(name):
		s.Add(Domain, name)
	case labels > 2 && isWord(suffix):
		s.Add(dotted, name)
	}
	switch {
	case strings.HasPrefix(word, "api.") && labels > 2:
		return ifAPIsPort
	case len(name) < len(word) || !isDomain(name) || s.names[candidate{Domain, name}]:
		return settled
	case isClear || known.UnclearSuffixes[suffix] || known.PrivateSuffixes[suffix]:
		return ifAfterHint
	}
	return ifInURL
}

func (s *Survey) addClusterDomain(domain string) {
	cluster, base, _ := strings.Cut(domain, ".")
	s.Add(Cluster, cluster)
	if !strings.Contains(base, ".") || knowledge().PublicDomains[base] {
		base = domain
	}
	s.Add(SiteDomain, base)
}

func cutLast(name string) (before, last string) {
	i := strings.LastIndexByte(name, '.')
	return name[:max(i, 0)], name[i+1:]
}

// registered returns the part of a name that somebody owns, and whether its suffix is a public one.
func registered(name string) (domain string, isPublic bool) {
	suffix, isPublic := publicsuffix.PublicSuffix(name)
	for !isPublic && strings.Contains(suffix, ".") { // the list also has the domains of hosting companies
		_, parent, _ := strings.Cut(suffix, ".")
		suffix, isPublic = publicsuffix.PublicSuffix(parent)
	}
	owned, ok := strings.CutSuffix(name, "."+suffix)
	if !ok {
		return "", false
	}
	_, owner := cutLast(owned)
	return owner + "." + suffix, isPublic
}

// isDomain reports a name that could be one of the site's. SERVICE.NAMESPACE is none, though .shop is a suffix.
func isDomain(name string) bool {
	known := knowledge()
	domain, hasPublicSuffix := registered(name)
	_, suffix := cutLast(name)
	switch {
	case domain == "" || strings.HasSuffix(name, ".in-addr.arpa") || strings.HasSuffix(name, ".ip6.arpa") || known.Extensions[suffix] || strings.Contains(name, ".svc.") || strings.TrimLeft(domain, "0123456789") == "."+suffix:
		return false
	case known.PublicDomains[domain]:
		return known.TenantSuffix.MatchString(name)
	case !hasPublicSuffix:
		return known.PrivateSuffixes[suffix] && (name != domain || !known.UnclearSuffixes[suffix])
	}
	return len(suffix) == 2 || known.ClearSuffixes[suffix] || name != domain
}

var (
	promptEnds = regexp.MustCompile(`^(?: [^\]\n]*\]|:[~/]\S*)[$#]`)
	sshKeyEnds = regexp.MustCompile(`[A-Za-z0-9+/]{20}=* $`)
	userInURL  = regexp.MustCompile(`://([a-zA-Z][\w.-]*)(?::REDACTED)?$`)
)

// readLogin takes the @ at i for part of an e-mail address, a URL, a shell's prompt or an SSH key's comment.
func (s *Survey) readLogin(text string, i int) {
	if m := userInURL.FindStringSubmatch(behind(text, i, 80)); m != nil {
		s.Add(User, m[1])
		return
	}
	start, end := wordStart(text, i, "._+-"), dottedEnd(text, i+1)
	user, host := strings.Trim(text[start:i], "._+-"), strings.Trim(text[i+1:end], ".-")
	if user == "" || host == "" || len(user)+len(host) > maxName {
		return
	}
	_, suffix := cutLast(strings.ToLower(host))
	domain, hasPublicSuffix := registered(strings.ToLower(host))
	switch {
	case promptEnds.MatchString(ahead(text, end, 80)), sshKeyEnds.MatchString(behind(text, start, 24)) && domain == "":
		s.Add(User, user)
		s.Add(Host, host)
	case strings.Contains(domain, "ssh."), knowledge().Extensions[suffix]: // the names of ciphers, and of units
	case hasPublicSuffix || knowledge().PrivateSuffixes[suffix] && domain != "":
		s.Add(Email, user+"@"+host)
	}
}
