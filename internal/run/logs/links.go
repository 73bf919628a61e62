package logs

import (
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

// mayHoldLink looks for :// however deeply it has been escaped.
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

var jsonEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\+(?:/|u[0-9a-fA-F]{4})`) })

// appendLinks finds the addresses in a text, which may itself hold JSON with its own escapes.
func appendLinks(links []string, text string) []string {
	if !mayHoldLink(text) {
		return links
	}
	// link.Find is slow on long texts, so it gets only the words that matter.
	for {
		colon := strings.IndexByte(text, ':')
		if colon < 0 || colon+1 == len(text) {
			return links
		}
		if next := text[colon+1]; next != '/' && next != '\\' {
			text = text[colon+1:]
			continue
		}
		end := len(text)
		if length := strings.IndexAny(text[colon:], " \n\""); length >= 0 {
			end = colon + length
		}
		word := text[max(0, colon-len("https")):end]
		text = text[end:]
		if strings.Contains(word, `\`) {
			word = jsonEscape().ReplaceAllStringFunc(word, unescape)
		}
		for _, address := range link.Find(word) {
			links = append(links, strings.Clone(address))
		}
	}
}

func unescape(escape string) string {
	if code, err := strconv.ParseUint(strings.TrimLeft(escape, `\u`), 16, 16); err == nil {
		return string(rune(code))
	}
	return "/"
}
