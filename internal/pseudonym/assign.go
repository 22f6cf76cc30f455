package pseudonym

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strings"
)

// Gaps are what a survey found and a map cannot hide.
type Gaps struct {
	// Ordinary are names of hosts and clusters that stay, since they are everyday words or too short to look for.
	Ordinary []string
	// Coinciding counts the addresses that are also the pseudonym of another.
	Coinciding int
}

// assigner chooses pseudonyms. Those of longer names are made of those of their parts, so parts come first.
type assigner struct {
	*Map
	replacer   *Replacer
	found      map[Kind][]string // sorted, so that pseudonyms keep the order of their originals
	named      map[string]*Name  // by original, in lower case
	taken      map[string]bool   // the labels of originals, which no pseudonym may equal
	given      map[string]bool   // pseudonyms
	counters   map[string]int
	vocabulary wordSet
	gaps       Gaps
}

// Assign gives a pseudonym to each name of the survey that has none yet.
func (m *Map) Assign(s *Survey) Gaps {
	a := &assigner{
		Map: m, found: map[Kind][]string{}, named: map[string]*Name{}, taken: map[string]bool{}, given: map[string]bool{},
		counters: map[string]int{}, vocabulary: wordSet{},
	}
	for c := range s.names {
		a.found[c.kind] = append(a.found[c.kind], c.text)
		for label := range strings.FieldsFuncSeq(strings.ToLower(c.text), func(r rune) bool { return r == '.' || r == '@' }) {
			a.taken[label] = true
		}
	}
	for _, names := range a.found {
		slices.SortFunc(names, func(x, y string) int {
			return cmp.Or(cmp.Compare(strings.ToLower(x), strings.ToLower(y)), cmp.Compare(y, x))
		})
	}
	for _, text := range a.found[Vocabulary] {
		for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' }) {
			a.vocabulary[word] = true
		}
	}
	for _, name := range m.content.Names {
		a.named[strings.ToLower(name.Original)], a.given[name.Pseudonym] = name, true
	}
	a.addresses(s.addresses)
	a.replacer = m.Replacer()
	for _, step := range []struct {
		kind   Kind
		assign func(string)
	}{{Word, a.word}, {ID, a.id}, {Cluster, a.cluster}, {Host, a.host}, {User, a.user}, {MAC, a.mac}} {
		for _, name := range a.found[step.kind] {
			step.assign(name)
		}
	}
	a.domains()
	for _, address := range a.found[Email] {
		a.email(address)
	}
	slices.Sort(a.gaps.Ordinary)
	a.gaps.Ordinary = slices.Compact(a.gaps.Ordinary)
	return a.gaps
}

// give returns the pseudonym of a name, which it asks choose for if there is none.
func (a *assigner) give(kind Kind, original string, onlyWithin bool, choose func() string) string {
	if a.given[strings.ToLower(original)] {
		return original
	}
	name := a.named[strings.ToLower(original)]
	if name == nil {
		name = &Name{kind, original, choose(), onlyWithin}
		a.content.Names = append(a.content.Names, name)
		a.named[strings.ToLower(original)], a.given[name.Pseudonym] = name, true
	}
	if name.OnlyWithin = name.OnlyWithin && onlyWithin; kind == Word {
		name.Kind = Word
	}
	a.replacer.add(name)
	return name.Pseudonym
}

// numbered returns a chooser of the next free name with a number of fixed width.
func (a *assigner) numbered(format string) func() string {
	return func() string {
		for {
			a.counters[format]++
			if name := fmt.Sprintf(format, a.counters[format]); !a.taken[name] && !a.given[name] {
				return name
			}
		}
	}
}

func (a *assigner) hash(text string) []byte {
	mac := hmac.New(sha256.New, []byte(a.content.Key))
	mac.Write([]byte(strings.ToLower(text)))
	return mac.Sum(nil)
}

// isMasked reports what another tool has replaced, such as XXXXXX.
func isMasked(name string) bool { return strings.Trim(name, "xX-.") == "" }

// leave notes a name that stays, unless every cluster has it.
func (a *assigner) leave(name string) {
	if name != "localhost" && name != "bootstrap" && !isMasked(name) {
		a.gaps.Ordinary = append(a.gaps.Ordinary, name)
	}
}

func (a *assigner) isOrdinary(name string) bool {
	name = strings.ToLower(name)
	return len(name) < minName || knowledge().OrdinaryWords[name] || a.vocabulary[name] || isMasked(name)
}

// isGeneric reports a name that is made of ordinary words and numbers, such as api-int or mirror-registry2.
func (a *assigner) isGeneric(name string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r > 'z' || !isLetter(byte(r)) })
	const maxOther = 5 // digits and initials: more make a serial number or a person's id
	other := len(name) - strings.Count(name, "-")
	for _, part := range parts {
		if len(part) >= minName {
			other -= len(part)
		}
	}
	return other <= maxOther && !slices.ContainsFunc(parts, func(part string) bool { return !a.isOrdinary(part) })
}

func (a *assigner) word(word string) { a.give(Word, word, false, a.numbered("word%04d")) }

var (
	uuidForm = regexp.MustCompile(`^(?i)[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$`)
	hostForm = regexp.MustCompile(`^[a-z0-9][a-z0-9_.-]*$`)
)

// id keeps the form of an account's number and of a UUID.
func (a *assigner) id(id string) {
	isNumber := strings.Trim(id, "0123456789") == ""
	if a.isOrdinary(id) || isNumber && len(id) < 10 {
		return
	}
	choose, sum := a.numbered("project%04d"), a.hash(id)
	switch {
	case isNumber:
		choose = func() string { return fmt.Sprintf("%012d", binary.BigEndian.Uint64(sum)%9e11+1e11) }
	case uuidForm.MatchString(id) && strings.Contains(id, "-"):
		choose = func() string {
			return fmt.Sprintf("%x-%x-40%x-80%x-%x", sum[:4], sum[4:6], sum[6:7], sum[7:8], sum[8:14])
		}
	case uuidForm.MatchString(id):
		choose = func() string { return fmt.Sprintf("%x", sum[:16]) }
	}
	a.give(ID, id, false, choose)
}

func (a *assigner) cluster(name string) {
	switch {
	case strings.Contains(name, "."):
	case a.isOrdinary(name):
		a.leave(name)
	default:
		a.give(Cluster, name, false, a.numbered("cluster%04d"))
	}
}

// infraID is a cluster's name with the random suffix that the installer adds, and the start of the names of its machines.
var infraID = regexp.MustCompile(`^.+-[a-z0-9]{5}$`)

// host keeps what a diagnosis reads from a name: the role, which hosts are of one series, and an address.
func (a *assigner) host(name string) {
	short, domain, _ := strings.Cut(strings.ToLower(name), ".")
	if _, err := netip.ParseAddr(name); err == nil || !hostForm.MatchString(short) || strings.Trim(short, "0123456789") == "" {
		return
	}
	if domain != "" {
		a.found[SiteDomain], a.found[dotted] = append(a.found[SiteDomain], domain), append(a.found[dotted], short+"."+domain)
	}
	isMachine := slices.ContainsFunc(a.found[Cluster], func(id string) bool {
		return infraID.MatchString(id) && strings.HasPrefix(short, id+"-") && slices.ContainsFunc(knowledge().Roles, func(role string) bool {
			return strings.HasPrefix(short[len(id)+1:], role)
		})
	})
	addresses := findAddresses(short)
	switch {
	case isMachine, strings.HasPrefix(short, "ip-") && isDigit(byteAt(short, 3)):
	case len(addresses) > 0 && a.isGeneric(short[:addresses[0].start]+short[addresses[0].end:]):
	case a.isOrdinary(short):
		a.leave(short)
	default:
		a.give(Host, short, false, func() string { return a.numbered(a.seriesPseudonym(short) + "-n%03d")() })
	}
}

// seriesOf returns what the names of a series of hosts have in common, and the role that they tell.
func seriesOf(host string) (stem, role string) {
	if i := slices.IndexFunc(knowledge().Roles, func(role string) bool { return strings.Contains(host, role) }); i >= 0 {
		role = "-" + knowledge().Roles[i]
	}
	if cut := strings.LastIndexByte(host, '-'); cut >= 0 {
		return host[:cut], role
	}
	return strings.TrimRight(host, "0123456789"), role
}

func (a *assigner) seriesPseudonym(host string) string {
	stem, role := seriesOf(host)
	series := map[string]bool{}
	for _, name := range a.content.Names {
		if cut := strings.LastIndex(name.Pseudonym, "-n"); name.Kind == Host && cut > 0 {
			if otherStem, otherRole := seriesOf(name.Original); otherStem == stem && otherRole == role {
				return name.Pseudonym[:cut]
			}
			series[name.Pseudonym[:cut]] = true
		}
	}
	if strings.HasPrefix(host, "dhcp") { // such a name is leased, and gives way to the host's own
		return fmt.Sprintf("dhcp%03d%s", len(series)+1, role)
	}
	return fmt.Sprintf("host%03d%s", len(series)+1, role)
}

func (a *assigner) user(name string) {
	switch {
	case strings.Contains(name, "@"):
		a.found[Email] = append(a.found[Email], name)
	case a.isGeneric(name) && !strings.ContainsAny(name, "0123456789"), len(name) < minName, strings.HasPrefix(name, "openshift-"):
	case !strings.Contains(name, ":"): // as the platform's own have
		a.give(User, name, false, a.numbered("user%04d"))
	}
}

func (a *assigner) email(address string) {
	user, domain, _ := strings.Cut(address, "@")
	if user == "" || a.isOrdinary(user) && len(user) >= minName {
		return
	}
	pseudonym := a.replacer.Replace(user)
	if pseudonym == user {
		pseudonym = a.give(User, user, isWord(user) || a.isGeneric(user), a.numbered("user%04d"))
	}
	a.give(Email, address, false, func() string { return pseudonym + "@" + a.replacer.Replace(domain) })
}

func (a *assigner) mac(mac string) {
	if !knowledge().FixedMACs.MatchString(mac) {
		// 02 marks an address that no vendor has.
		a.give(MAC, mac, false, func() string { return net.HardwareAddr(append([]byte{2}, a.hash(mac)[:5]...)).String() })
	}
}
