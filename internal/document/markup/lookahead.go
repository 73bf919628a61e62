package markup

import "strings"

// lookahead tells the builder whether a tag that it has just read is ever closed.
type lookahead struct {
	text string
	// offset is how much of text has been read.
	offset int
	// lastEnd holds, by name, the offset of the last end tag, or -1. It spares a search of the text for every tag.
	lastEnd map[string]int
}

func newLookahead(text string) lookahead { return lookahead{text: text, lastEnd: map[string]int{}} }

func (l *lookahead) advance(bytes int) { l.offset += bytes }

// endsLater reports whether any end tag of that name is still to come.
func (l *lookahead) endsLater(name string) bool {
	end, known := l.lastEnd[name]
	if !known {
		end = strings.LastIndex(l.text, "</"+name+">")
		if end < 0 {
			end = strings.LastIndex(l.text, "</"+strings.ToUpper(name)+">")
		}
		l.lastEnd[name] = end
	}
	return end >= l.offset
}

// endsNext reports whether the next tag of that name is an end tag.
func (l *lookahead) endsNext(name string) bool {
	if !l.endsLater(name) {
		return false
	}
	beforeNextStart, _, _ := strings.Cut(l.text[l.offset:], "<"+name)
	return strings.Contains(beforeNextStart, "</"+name)
}
