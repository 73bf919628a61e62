package reconcile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// lostFrom returns the first words, link, mention or attachment of a send that its message lacks, or "" if it lacks nothing.
func (c *Chats) lostFrom(m evidence.Message, call run.Call) string {
	switch {
	case !m.Words.Asked():
		return "" // saved evidence may not have kept the words
	case lacksFile(m, call):
		return call.File
	case call.Lossy:
		return ""
	}
	sent, shown := c.sentText(call), c.shownText(m)
	if id := sent.lostMention(m); id != "" {
		return "@" + id
	}
	// The log does not say whether a text is Markdown. One that arrived as it was typed has lost nothing either way.
	if strings.Contains(shown.stored, sent.typed) && c.lostLink(m, sent.typedLinks) == "" {
		return ""
	}
	return cmp.Or(c.lostLink(m, sent.links), sent.lostLine(shown))
}

// lacksFile reports whether a message has another file than the call sent, or words in its place. An image has no name.
func lacksFile(m evidence.Message, call run.Call) bool {
	switch {
	case call.File == "":
		return false
	case m.File != "":
		return !slices.Contains(m.Files(), call.File)
	}
	return call.Content == "" && !call.Lossy && m.Words.Value != ""
}

// saysNoMoreThan reports whether a message is no longer than what a call sent, with its marks, mentions and links.
func (c *Chats) saysNoMoreThan(m evidence.Message, call run.Call) bool {
	return len(c.shownText(m).stored) <= c.sentText(call).size
}

func (c *Chats) lostLink(m evidence.Message, links []string) string {
	for _, address := range links {
		if !c.hasLink(m.Links, address) {
			return address
		}
	}
	return ""
}

// essenceOf keeps what no change of layout or style touches: letters, digits, emoji, and the signs that belong to a figure.
func essenceOf(text string) string {
	runes := []rune(document.Normalize(text))
	isDigitAt := func(i int) bool { return i >= 0 && i < len(runes) && unicode.IsDigit(runes[i]) }
	var essence strings.Builder
	for i, r := range runes {
		isGender := r == '♀' || r == '♂' // a platform that stores emoji by name may add one
		isSymbol := r == '%' || unicode.In(r, unicode.So, unicode.Sc) && !isGender
		isMinus := (r == '-' || r == '−') && isDigitAt(i+1)
		isInsideFigure := strings.ContainsRune(".,:/", r) && isDigitAt(i-1) && isDigitAt(i+1)
		if isLetterOrDigit(r) || isSymbol || isMinus || isInsideFigure {
			essence.WriteRune(r)
		}
	}
	return essence.String()
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// shortestSplit is the length from which a text may arrive as several messages, since a service or a tool splits it.
const shortestSplit = 2000

// withOtherParts returns the message of a long send, joined with what its sender posted around it and no other send made.
func (t *tracer) withOtherParts(s *Send) evidence.Message {
	joined := s.Message
	if utf8.RuneCountInString(t.calls[s.Index].Content) < shortestSplit || !joined.Words.Known() {
		return joined
	}
	parts := slices.DeleteFunc(slices.Clone(listingAround(joined, t.Read(s.Provider)).Value), func(m evidence.Message) bool {
		_, isTaken := t.taken[m.ID]
		isBeside := m.Sender == joined.Sender && m.ReplyTo == joined.ReplyTo && m.At.Sub(joined.At).Abs() < ClockSkew
		return m.ID == joined.ID || isTaken || !isBeside
	})
	parts = append(parts, joined)
	slices.SortStableFunc(parts, func(a, b evidence.Message) int { return a.At.Compare(b.At) })
	var words, links []string
	for _, part := range parts {
		words, links = append(words, part.Words.Value), append(links, part.Links...)
	}
	joined.Words.Value, joined.Links = strings.Join(words, "\n"), links
	return joined
}
