package pseudonym

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// notation is how an address is written.
type notation int

const (
	usual notation = iota
	dashed
	underscored
	reversed // as in in-addr.arpa and ip6.arpa
)

// mention is an address or a network in a text.
type mention struct {
	start, end int
	// prefix has all bits for an address, also for one that is followed by its network's length.
	prefix   netip.Prefix
	notation notation
}

func (m mention) spell(address netip.Addr) string {
	switch m.notation {
	case dashed:
		return strings.ReplaceAll(address.String(), ".", "-")
	case underscored:
		return strings.ReplaceAll(address.String(), ".", "_")
	case reversed:
		parts, bitsEach := strings.Split(address.String(), "."), 8
		if address.Is6() {
			parts, bitsEach = strings.Split(strings.ReplaceAll(address.StringExpanded(), ":", ""), ""), 4
		}
		parts = parts[:m.prefix.Bits()/bitsEach]
		slices.Reverse(parts)
		return strings.Join(parts, ".")
	}
	return address.String()
}

// addressShapes are in every address, and in few other words but dates.
var addressShapes = newShapes(
	map[byte]string{'9': "0123456789", '.': ".-_", 'i': "i", 'f': "0123456789abcdefABCDEF", '2': "23fF", ':': ":"},
	"9.9.9", "9.99.9", "9.999.9", "9.i", "2fff:")

func findAddresses(s string) (found []mention) {
	for i := addressShapes.next(s, 0); i < len(s); i = addressShapes.next(s, i) {
		if s[i] == ':' {
			if m, ok := ipv6At(s, i-len("fd00")); ok {
				found, i = append(found, m), m.end
			}
			continue
		}
		first := i - 1 // the shape's first separator
		if s[i] != 'i' {
			for first--; isDigit(s[first]); {
				first--
			}
		}
		var buffer [8]number
		numbers := numbersAround(buffer[:0], s, first)
		if m, ok := ipv4In(s, numbers, notation(strings.IndexByte(".-_", s[first]))); ok {
			found, i = append(found, m), m.end
			continue
		}
		// The last number may be the first of an address in another notation.
		i = max(first, numbers[len(numbers)-1].start)
	}
	return append(found, reversedIPv6(s)...)
}

// number is a run of digits. Its value is -1 if it cannot be part of an IPv4 address.
type number struct{ start, end, value int }

// numbersAround appends the numbers that the separator at i joins, as many as there is room for.
func numbersAround(numbers []number, s string, i int) []number {
	separator, start := s[i], i
	for isDigit(byteAt(s, start-1)) {
		start--
	}
	if i-start > 3 && (isLetter(byteAt(s, start-1)) || byteAt(s, start-1) == '#') { // an escape may end in digits
		start = max(start, wordStart(s, i-1, ""))
	}
	for len(numbers) < cap(numbers) {
		n := number{start: start, end: start}
		for ; isDigit(byteAt(s, n.end)); n.end++ {
			n.value = min(1000, 10*n.value+int(s[n.end]-'0'))
		}
		if n.value > 255 || s[start] == '0' && n.end > start+1 {
			n.value = -1
		}
		if numbers, start = append(numbers, n), n.end+1; byteAt(s, n.end) != separator || !isDigit(byteAt(s, start)) {
			break
		}
	}
	return numbers
}

func addressOf(numbers []number) (netip.Addr, bool) {
	var octets [4]byte
	for i, n := range numbers {
		if n.value < 0 {
			return netip.Addr{}, false
		}
		octets[i] = byte(n.value)
	}
	return netip.AddrFrom4(octets), true
}

// ipv4In tells an address from versions, dates and object identifiers.
func ipv4In(s string, numbers []number, how notation) (mention, bool) {
	last := numbers[len(numbers)-1]
	if how == usual && strings.HasPrefix(s[last.end:], ".in-addr.arpa") {
		numbers = numbers[max(0, len(numbers)-4):]
		start := numbers[0].start
		slices.Reverse(numbers)
		address, ok := addressOf(numbers)
		return mention{start, last.end, netip.PrefixFrom(address, 8*len(numbers)), reversed}, ok
	}
	if len(numbers) < 4 {
		return mention{}, false
	}
	if how != usual && !startsWord(s, numbers[0].start) { // the 2 of ec2-192-0-2-1
		numbers = numbers[1:]
	}
	for i := 0; i+4 <= len(numbers); i++ {
		start, end := numbers[i].start, numbers[i+3].end
		address, ok := addressOf(numbers[i : i+4])
		isLarge := numbers[i].value >= 10
		switch before := behind(s, start, 12); {
		case how != usual && !ok:
			return mention{}, false
		case how != usual:
			ok = !isLetter(byteAt(s, end)) && (isLarge || strings.HasSuffix(before, "ip-") || strings.HasSuffix(before, "ec2-") || strings.HasSuffix(before, "ip_"))
		case len(numbers) > 4: // with a port, as tcpdump writes it, or within a longer name
			ok = ok && (address.IsPrivate() || i == 0 && len(numbers) == 5 && isLarge)
		case !isLarge:
			ok = ok && startsWord(s, start) && !strings.Contains(before, "ersion") && (byteAt(s, end) != '-' || !isDigit(byteAt(s, end+1)))
		}
		if ok {
			return mention{start, end, prefixAt(s, end, address), how}, true
		}
	}
	return mention{}, false
}

// prefixAt returns the network, if address is followed by a length at i and is that network's first.
func prefixAt(s string, i int, address netip.Addr) netip.Prefix {
	if rest, ok := strings.CutPrefix(strings.TrimPrefix(ahead(s, i, 6), `\`), "/"); ok {
		bits, err := strconv.Atoi(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))])
		if network := netip.PrefixFrom(address, bits); err == nil && network.IsValid() && network.Masked() == network {
			return network
		}
	}
	return netip.PrefixFrom(address, address.BitLen())
}

func ipv6At(s string, start int) (mention, bool) {
	const longest = 45
	end := start
	for end < start+longest && (isHex(byteAt(s, end)) || byteAt(s, end) == ':') {
		end++
	}
	text := s[start:end]
	if len(text) < len("fd00::") || !strings.Contains(text, "::") && strings.Count(text, ":") < 7 || !startsWord(s, start) {
		return mention{}, false
	}
	address, err := netip.ParseAddr(text)
	if err != nil { // a port, or the colon of a sentence
		text = text[:strings.LastIndexByte(text, ':')]
		address, err = netip.ParseAddr(text)
	}
	end = start + len(text)
	return mention{start, end, prefixAt(s, end, address), usual}, err == nil && !isAlnum(byteAt(s, end))
}

func reversedIPv6(s string) (found []mention) {
	const zone = ".ip6.arpa"
	for from := 0; ; {
		n := strings.Index(s[from:], zone[2:]) // a dot is too common to search for
		if n < 0 {
			return found
		}
		end := from + n - 2
		from += n + 1
		var octets [16]byte
		nibbles := 0
		for at := end - 1; nibbles < 32 && isHex(byteAt(s, at)) && byteAt(s, at+1) == '.' && startsWord(s, at); at -= 2 {
			value, _ := strconv.ParseUint(s[at:at+1], 16, 8) // it is a hexadecimal digit
			octets[nibbles/2] |= byte(value) << (4 - nibbles%2*4)
			nibbles++
		}
		if nibbles > 0 {
			found = append(found, mention{end - 2*nibbles + 1, end, netip.PrefixFrom(netip.AddrFrom16(octets), 4*nibbles), reversed})
		}
	}
}

// findMACs returns the hardware addresses in s, but no part of a longer series such as a fingerprint.
func findMACs(s string) (found []string) {
	const length = len("00:00:5e:00:53:01")
	for _, separator := range []byte{':', '-'} {
		done := 0
		for i := range places(s, separator, &done) {
			start, end := i-2, i-2+length
			if byteAt(s, i+3) != separator || start < 0 || end > len(s) {
				continue
			}
			for done = i; byteAt(s, done) == separator && isHex(byteAt(s, done+1)) && isHex(byteAt(s, done+2)); {
				done += 3
			}
			isMAC := done == end && isHex(s[start]) && isHex(s[start+1]) && startsWord(s, start) && !isAlnum(byteAt(s, end))
			if isMAC && (separator == ':' || strings.ContainsAny(s[start:end], "abcdefABCDEF")) {
				found = append(found, strings.ToLower(strings.ReplaceAll(s[start:end], "-", ":")))
			}
		}
	}
	return found
}
