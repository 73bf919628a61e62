// Package link finds web addresses in text. What an address leads to is for the providers to say.
package link

import (
	"net/url"
	"regexp"
	"strings"
)

var (
	// An address ends at white space, a quote, or CJK punctuation.
	address = regexp.MustCompile("(?i)https?://[^\\s<>\"`\\\\|\u00a0\u2018-\u201f\u2026\u3000-\u303f\uff00-\uff65]+")
	// Chinese is written right up against a link. After a long id, or the query that follows one, it is no more of the address.
	idBeforeWords = regexp.MustCompile(`^([!-~]*[/-][0-9A-Za-z]{20,}[!-~]*)[^!-~]`)
)

// Web reads an absolute http or https address.
func Web(text string) (*url.URL, bool) {
	u, err := url.Parse(strings.TrimSpace(text))
	return u, err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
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
		if parts := idBeforeWords.FindStringSubmatch(match); parts != nil && !opensWords(parts[1]) {
			match = parts[1]
		}
		match = trimEnd(match)
		found = append(found, match)
		text = text[at[0]+len(match):]
	}
	return found
}

// opensWords reports whether the start of an address ends where a part of a path, or a value, begins. That may well be in Chinese.
func opensWords(start string) bool { return strings.ContainsAny(start[len(start)-1:], "/=#-_") }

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
