package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const (
	// credentialName matches the name of a variable, a field or a flag that holds a credential.
	credentialName = `[\w-]*` + credentialWord + keySuffix
	credentialWord = `(?:secret|passw(?:or)?d|passphrase|token|(?:api|access|private)[_-]?key|credentials?|cookie)`
	// keySuffix may follow, as in SECRET_ACCESS_KEY.
	keySuffix = `(?:[_-]?(?:access)?[_-]?key)?`
	// A quote may be escaped, in JSON that stands inside a string.
	quote = `\\*["']`
	// wellKnownToken matches tokens whose issuers give them a prefix, and JSON Web Tokens.
	wellKnownToken = `\b(?:(?:gh[pousr]|github_pat|npm|ntn|hf|[sr]k_live)_\w{20,}|(?:xox[a-z]|xapp|glpat|sk)-[\w-]{20,}|` +
		`(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{35}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})`
)

// shape is one way in which credentials are written. The first group of its pattern leads up to the credential.
type shape struct {
	// hints are in lower case. The pattern is slow, and is tried only on text that holds one of them.
	hints   []string
	pattern *regexp.Regexp
}

var nameHints = []string{"secret", "pass", "token", "key", "credential", "cookie"}

var shapes = sync.OnceValue(func() []shape {
	// word is a character of a value that is not quoted, and assigned is what stands between a name and its value.
	const word = `[^\s"'\\,;&|$<>(){}\[\]]`
	const assigned = `(?:` + quote + `)?\s*[:=]\s*`
	return []shape{
		// "password": "VALUE"
		{hints: nameHints, pattern: regexp.MustCompile(`(?i)(` + credentialName + assigned + quote + `)[^"'\\$\n]{4,}`)},
		// PASSWORD=VALUE
		{hints: nameHints, pattern: regexp.MustCompile(`(?i)(` + credentialName + `(?:=|: ?))` + word + `{6,}`)},
		// --password VALUE
		{hints: nameHints, pattern: regexp.MustCompile(`(?i)(--` + credentialName + `\s+(?:` + quote + `)?)[\w+/]` + word + `{5,}`)},
		// Bearer VALUE
		{hints: []string{"bearer"}, pattern: regexp.MustCompile(`(?i)(\bbearer +)[\w.~+/=-]{8,}`)},
		// Authorization: Basic VALUE
		{
			hints:   []string{"authorization"},
			pattern: regexp.MustCompile(`(?i)(authorization` + assigned + `(?:` + quote + `)?(?:(?:basic|token|bot|digest) +)?)[\w.~+/=-]{8,}`),
		},
		// curl -u name:VALUE
		{hints: []string{"curl"}, pattern: regexp.MustCompile(`(\s(?:-u|--user) +(?:` + quote + `)?[^\s:"']+:)` + word + `+`)},
		// The body of a PEM file.
		{hints: []string{"private key"}, pattern: regexp.MustCompile(`(-----BEGIN [A-Z ]*PRIVATE KEY-----)[\w+/=\s\\]+`)},
		// A token by itself, with nothing that leads up to it.
		{
			hints:   strings.Fields("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ npm_ ntn_ hf_ k_live_ xox xapp- glpat- sk- akia asia aiza eyj"),
			pattern: regexp.MustCompile(`()` + wellKnownToken),
		},
	}
})

// MaskCredentials masks what looks like somebody else's credentials: the values of variables, fields,
// flags and headers that are named for one, and tokens of well-known issuers. It goes by shape, so it can miss some.
//
// Platforms also call the ids of their objects tokens. isID says whether a value is such an id, which stays.
func MaskCredentials(text string, isID func(value string) bool) string {
	lower := strings.ToLower(text)
	for _, s := range shapes() {
		if !slices.ContainsFunc(s.hints, func(hint string) bool { return strings.Contains(lower, hint) }) {
			continue
		}
		text = s.pattern.ReplaceAllStringFunc(text, func(found string) string {
			lead := s.pattern.FindStringSubmatch(found)[1]
			if isHarmless(lead, found[len(lead):], isID) {
				return found
			}
			return lead + Mask
		})
	}
	return text
}

// MaskField is [MaskCredentials] for the value of a named field.
func MaskField(name, value string, isID func(value string) bool) string {
	holdsCredential := value != "" && fieldName().MatchString(name)
	if holdsCredential && !isHarmless(name, value, isID) {
		return Mask
	}
	return MaskCredentials(value, isID)
}

var fieldName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(?:` + credentialName + `|authorization)$`) })

// idName matches the names under which platforms pass the ids of objects and of pages of a listing.
var idName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:doc|document|node|obj|file|folder|parent|wiki|sheet|base|page|client)[_-]?token`)
})

// isHarmless reports whether a value that is called a token is an id or a count instead. A value by any other name is not harmless.
func isHarmless(name, value string, isID func(string) bool) bool {
	if !strings.Contains(strings.ToLower(name), "token") {
		return false
	}
	isCount := !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsDigit(r) })
	return isCount || idName().MatchString(name) || isID(value)
}
