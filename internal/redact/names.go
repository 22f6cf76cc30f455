package redact

import (
	"slices"
	"strings"
)

// secrecy is what a name says about its value.
type secrecy string

const (
	public      secrecy = "public"
	ifRandom    secrecy = "ifRandom"    // mostly something else: a cache key, a cookie's number
	unlessNamed secrecy = "unlessNamed" // a secret, or the name of the Secret that holds it
	secret      secrecy = "secret"
	proxy       secrecy = "proxy"  // an address that may start with user:password@
	header      secrecy = "header" // an HTTP header whose whole value, after any scheme, is secret
)

const maxName = 96

type nameRule struct {
	Is       secrecy
	Ends, Of []string
	Written  *pattern
}

func (r nameRule) fits(word, name string) bool {
	for _, end := range r.Ends {
		if owner, ok := strings.CutSuffix(word, end); ok && (r.Of == nil || hasAnySuffix(owner, r.Of...)) {
			return r.Written == nil || r.Written.get().MatchString(name)
		}
	}
	return false
}

// rulesByEnding keeps the rules' order. Every field of every object is classified, and few end as any rule does.
var rulesByEnding = func() map[string][]nameRule {
	byEnding := map[string][]nameRule{}
	for _, r := range rules.Names {
		for _, end := range r.Ends {
			byEnding[end[len(end)-2:]] = append(byEnding[end[len(end)-2:]], r)
		}
	}
	return byEnding
}()

// classify goes by how a name ends, since that is what the value is:
// db_password is a password, and password_file, secretName and tokenTTL are not.
func classify(name string) secrecy {
	folded := append(make([]byte, 0, maxName+1), '^')
	for _, c := range []byte(behind(name, len(name), maxName)) {
		if alnumChars[c] {
			folded = append(folded, c|0x20)
		}
	}
	word := strings.TrimRight(string(folded), digits)
	for _, encoding := range rules.Encodings {
		word = strings.TrimSuffix(word, encoding)
	}
	if hasAnySuffix(name, "_b64", "-b64", "B64") {
		word = strings.TrimSuffix(word, "b")
	}
	candidates := rulesByEnding[behind(word, len(word), 2)]
	if i := slices.IndexFunc(candidates, func(r nameRule) bool { return r.fits(word, name) }); i >= 0 && candidates[i].Is != public {
		return candidates[i].Is
	}
	if envChars.all(name) {
		parts := strings.Split(name, "_")
		for _, c := range [...]secrecy{public, secret, unlessNamed} {
			if slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(rules.VariableParts[c], part) }) {
				return c
			}
		}
	}
	return public
}

// covers reports whether value, given under a name of this secrecy, must go as a whole.
func (c secrecy) covers(value string) bool {
	if c == public || c == proxy || isHarmless(value) {
		return false
	}
	switch c {
	case ifRandom:
		return signatureChars.all(value) && (looksRandom(value) || isToken(value))
	case unlessNamed:
		if len(value) == 8 && strings.HasSuffix(value, "==") {
			return false // the checksum by which an operator notices that a Secret changed
		}
		// A document is searched instead: a pull secret's registries are evidence.
		return !oneOf(value[0], "{[") && !strings.Contains(value, " ") && !strings.Contains(value, "://") &&
			!isEncodedDocument(value) && (looksRandom(value) || !kubeNameChars.all(value) && !isWords(value) || isUserAndPassword(value))
	}
	return true
}

func isUserAndPassword(value string) bool {
	user, password, _ := strings.Cut(value, ":")
	return user != "system" && password != "" && !strings.ContainsAny(password, ":/")
}

// isHarmless reports values that are switches, placeholders or references.
func isHarmless(value string) bool {
	value = strings.TrimSpace(value)
	if len(value) < 16 && slices.Contains(rules.Switches, strings.ToLower(strings.TrimPrefix(value, "*"))) {
		return true
	}
	return strings.Trim(value, "*=.") == "" || strings.HasSuffix(value, " bytes long") || isPlaceholder(value) || isPath(value)
}

func isPlaceholder(value string) bool {
	if slices.Contains(rules.Placeholders, value) || hasAnyPrefix(value, "$(", "${", "{{", "<set to ") {
		return true
	}
	if value[0] == '<' {
		return value == "<set" || strings.HasSuffix(value, ">") && !strings.ContainsAny(value, digits)
	}
	return len(value) > 1 && value[0] == '$' && !digitChars[value[1]] &&
		(envChars.all(value[1:]) || nameChars.all(value[1:]) && isWords(value[1:]))
}

// isPath takes care that base64 can start with a slash too.
func isPath(value string) bool {
	if !hasAnyPrefix(value, "/", "./", "../", "~/", "file:") {
		return false
	}
	return kubeNameChars.all(value[1:]) && (strings.ContainsAny(value[1:], "/.") || isWords(value)) || hasAnyPrefix(value, "/etc/", "/var/", "/run/", "/tmp/", "/opt/", "/usr/", "/home/", "/root/")
}

// isWords reports letters that read as words: error, Unauthorized, notFound, not-found.
func isWords(value string) bool {
	capitals := 0
	for i, c := range []byte(value) {
		switch {
		case c >= 'A' && c <= 'Z' && lowerChars[byteAt(value, i+1)]:
			capitals++
		case !lowerChars[c] && !oneOf(c, "-_./'"):
			return false
		}
	}
	return capitals <= 1+len(value)/5
}

// looksRandom reports a long stretch that mixes digits and letters, or upper and lower case.
func looksRandom(value string) bool {
	const minLength = 20
	for i := 0; i < len(value); i++ {
		end := base64Chars.end(value, i)
		run := value[i:end]
		if len(run) >= minLength && !isWords(run) && !digitChars.all(run) && (!kubeNameChars.all(run) || !strings.Contains(run, "/")) {
			return true
		}
		i = end
	}
	return false
}

// isMixed reports digits and both cases of letters, as few words have and most passwords.
func isMixed(word string) bool {
	return len(word) >= 8 && strings.ContainsAny(word, digits) && strings.ContainsAny(word, lowers) && strings.ContainsAny(word, uppers)
}

// isToken reports a word that is random beyond doubt, for places where no name tells. In a name such as
// KubeAPIErrorBudgetBurn5m the stretches of digits, capitals and words are longer than chance makes them.
func isToken(word string) bool {
	if len(word) < 16 || !isMixed(word) || !signatureChars.all(word) || strings.Contains(word, marker) {
		return false
	}
	stretches, length := 0, 0
	for i := 0; i < len(word); i++ {
		c, before := word[i], byteAt(word, i-1)
		if !alnumChars[c] {
			continue
		}
		if length++; !alnumChars[before] || digitChars[c] != digitChars[before] || lowerChars[before] && !lowerChars[c] ||
			!lowerChars[c] && !digitChars[c] && lowerChars[byteAt(word, i+1)] {
			stretches++
		}
	}
	return 10*length < 33*stretches && 4*(len(word)-length) < len(word)
}
