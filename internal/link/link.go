// Package link recognises web addresses and the Feishu objects that they name.
package link

import (
	"net/url"
	"regexp"
	"strings"
)

// Kind is the type of a Feishu object, as its link spells it.
type Kind string

// The kinds that are read. Links also name sheets, bases, files and legacy documents.
const (
	Docx   Kind = "docx"
	Wiki   Kind = "wiki"
	Folder Kind = "folder"
)

// Ref names a Feishu object. Kind is empty for a bare token, which could be anything.
type Ref struct {
	Kind  Kind   `json:"kind,omitempty"`
	Token string `json:"token"`
}

// MayBeDocument reports whether r could lead to a document that can be read back.
func (r Ref) MayBeDocument() bool { return r.Kind == Docx || r.Kind == Wiki || r.Kind == "" }

var (
	objectPath = regexp.MustCompile(`^/(?:drive/)?(docx|wiki|folder|docs?|sheets|base|file|mindnotes|slides)/([0-9A-Za-z_-]+)/?$`)
	bareToken  = regexp.MustCompile(`^[0-9A-Za-z]{20,40}$`)
	// An address ends at white space, a quote, or CJK punctuation.
	address = regexp.MustCompile("(?i)https?://[^\\s<>\"`\\\\|\u00a0\u2018-\u201f\u2026\u3000-\u303f\uff00-\uff65]+")
	// Chinese is written right up against a link, and Feishu's own links hold none.
	asciiPrefix = regexp.MustCompile(`^[!-~]*`)
)

// Parse reads a link to a Feishu object. Private deployments have hosts of
// their own, so on other hosts a path such as /docx/TOKEN is enough.
func Parse(text string) (Ref, bool) {
	u, ok := Web(text)
	if !ok || u.User != nil { // no real one has a user name, and a false one uses it to look real
		return Ref{}, false
	}
	parts := objectPath.FindStringSubmatch(u.Path)
	if parts == nil {
		return Ref{}, false
	}
	ref := Ref{Kind(parts[1]), parts[2]}
	if IsFeishuHost(u.Hostname()) {
		return ref, true
	}
	looksRandom := len(ref.Token) == 27 && bareToken.MatchString(ref.Token) && (ref.Kind != Wiki || strings.ContainsAny(ref.Token, "0123456789"))
	return ref, looksRandom && (ref.Kind == Docx || ref.Kind == Wiki || ref.Kind == Folder)
}

// ParseOrToken is [Parse] that also accepts a bare token, as tools' arguments hold them.
func ParseOrToken(text string) (Ref, bool) {
	if text = strings.TrimSpace(text); bareToken.MatchString(text) {
		return Ref{Token: text}, true
	}
	return Parse(text)
}

// SameObject reports whether two links or tokens have the same token.
func SameObject(a, b string) bool {
	x, ok := ParseOrToken(a)
	y, _ := ParseOrToken(b)
	return ok && x.Token == y.Token
}

// Web reads an absolute http or https address.
func Web(text string) (*url.URL, bool) {
	u, err := url.Parse(strings.TrimSpace(text))
	return u, err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

// IsFeishuHost reports whether host belongs to Feishu or Lark.
func IsFeishuHost(host string) bool {
	return IsLarkHost(host) || inDomain(host, "feishu.cn") || inDomain(host, "larkoffice.com")
}

// IsLarkHost reports whether host belongs to Lark, Feishu's international edition.
func IsLarkHost(host string) bool { return inDomain(host, "larksuite.com") }

func inDomain(host, domain string) bool {
	return strings.HasSuffix("."+strings.ToLower(host), "."+domain)
}

// Decode undoes the percent-encoding that Feishu applies to a whole address.
func Decode(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil && !strings.Contains(text, "://") {
		return decoded
	}
	return text
}

// Find returns the http and https addresses written out in text, in order.
func Find(text string) []string {
	var found []string
	for strings.Contains(text, "://") {
		at := address.FindStringIndex(text)
		if at == nil {
			break
		}
		match := text[at[0]:at[1]]
		if ascii := asciiPrefix.FindString(match); ascii != match {
			if _, ok := Parse(trimEnd(ascii)); ok {
				match = ascii
			}
		}
		match = trimEnd(match)
		found = append(found, match)
		text = text[at[0]+len(match):]
	}
	return found
}

// trimEnd cuts an address at a bracket that it did not open, and drops the sentence's punctuation.
func trimEnd(match string) string {
	depth := 0
	for i, r := range match {
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		if depth < 0 {
			match = match[:i]
			break
		}
	}
	return strings.TrimRight(match, ".,;:!?*~'")
}
