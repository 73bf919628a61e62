package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// source lets the builder look ahead for a tag's end.
type source struct {
	text    string
	offset  int
	lastEnd map[string]int // by name, where the last end tag is
}

// endsLater reports whether there is any end tag of that name still to come.
func (s *source) endsLater(name string) bool {
	end, known := s.lastEnd[name]
	if !known {
		if end = strings.LastIndex(s.text, "</"+name+">"); end < 0 {
			end = strings.LastIndex(s.text, "</"+strings.ToUpper(name)+">")
		}
		s.lastEnd[name] = end
	}
	return end >= s.offset
}

// endsNext reports whether the next tag of that name is an end tag.
func (s *source) endsNext(name string) bool {
	if !s.endsLater(name) {
		return false
	}
	untilNext, _, _ := strings.Cut(s.text[s.offset:], "<"+name)
	return strings.Contains(untilNext, "</"+name)
}

func isHidden(token *html.Token) bool {
	return slices.ContainsFunc(token.Attr, func(a html.Attribute) bool {
		return a.Key == "hidden" || a.Key == "style" && strings.Contains(strings.ReplaceAll(strings.ToLower(a.Val), " ", ""), "display:none")
	})
}
