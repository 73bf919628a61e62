package recorder

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/link"
)

// linksIn returns the distinct addresses in the strings of JSON values, in order.
func linksIn(values ...string) []string {
	var links []string
	for _, value := range values {
		links = appendLinksInJSON(links, value)
	}
	if len(links) < 2 {
		return links
	}
	seen := map[string]bool{}
	return slices.Clone(slices.DeleteFunc(links, func(address string) bool {
		repeated := seen[address]
		seen[address] = true
		return repeated
	}))
}

// mayHoldLink reports whether a text has "://" in it, or an escape that could stand for one of its slashes.
func mayHoldLink(text string) bool {
	return strings.Contains(text, "://") || strings.Contains(text, `\/`) || strings.Contains(text, `\u002`)
}

// appendLinksInJSON visits the strings of valid JSON in one pass, whatever its depth.
func appendLinksInJSON(links []string, value string) []string {
	if !mayHoldLink(value) {
		return links
	}
	for {
		start := strings.IndexByte(value, '"')
		if start < 0 {
			return links
		}
		text := gjson.Parse(value[start:])
		links, value = appendLinks(links, text.Str), value[start+len(text.Raw):]
	}
}

// jsonEscape matches the escape of a slash or of any character, in JSON that may itself stand in JSON.
var jsonEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\+(?:/|u[0-9a-fA-F]{4})`) })

// appendLinks finds the addresses in a text, which may itself hold JSON with its own escapes.
func appendLinks(links []string, text string) []string {
	if !mayHoldLink(text) {
		return links
	}
	for word := range wordsWithScheme(text) {
		if strings.Contains(word, `\`) {
			word = jsonEscape().ReplaceAllStringFunc(word, unescape)
		}
		for _, address := range link.Find(word) {
			links = append(links, strings.Clone(address))
		}
	}
	return links
}

// wordsWithScheme returns the words in which a slash or an escape follows a colon. Finding links is slow on a long text,
// so only these are searched.
func wordsWithScheme(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			before, after, found := strings.Cut(text, ":")
			if !found {
				return
			}
			if !strings.HasPrefix(after, "/") && !strings.HasPrefix(after, `\`) {
				text = after
				continue
			}
			start, end := max(0, len(before)-len("https")), len(text)
			if length := strings.IndexAny(after, " \n\""); length >= 0 {
				end = len(before) + len(":") + length
			}
			if !yield(text[start:end]) {
				return
			}
			text = text[end:]
		}
	}
}

func unescape(escape string) string {
	if code, err := strconv.ParseUint(strings.TrimLeft(escape, `\u`), 16, 16); err == nil {
		return string(rune(code))
	}
	return "/"
}
