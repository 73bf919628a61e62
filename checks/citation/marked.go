package citation

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

const brackets = `[(（\[【][^()（）\[\]【】]*[)）\]】]`

const pointerWords = `(?:资料|数据|信息)?来源|出处|原文|链接|参见|详见|参考|引自|见|sources?|see(?: also)?|via|from|links?|here|refs?|references?`

var (
	// markText is a link's text that is no part of the sentence, such as "[1]", "source" or the address again.
	markText = lazyPattern(`(?i)^[\s\pP^↗]*(?:\d{1,3}|[¹²³⁰⁴-⁹①-⑳]+|(?:` + pointerWords + `)\s*\d*|https?://\S+|www\.\S+)?[\s\pP]*$`)
	// pointerText is what is left of "Sources: A and B" without its links.
	pointerText = lazyPattern(`(?i)^(?:[\s\pP]|` + pointerWords + `|and|[和及与])*$`)
	// aside and attribution hold the source's name, which the source itself does not say.
	aside       = lazyPattern(brackets + `|(?i)[,，;；]\s*(?:` + pointerWords + `)[^,，;；]*$`)
	bracketed   = lazyPattern(`^` + brackets)
	attribution = lazyPattern(`(?i)^\s*(?:根据|据|according to|per )[^,，:：]*[,，:：]`)
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Stand-ins for citations inside a text, from Unicode's noncharacters: a link's
// words stand between linkStart and linkEnd, and a mark without words is a point.
const (
	linkStart = "\uFDD0"
	linkEnd   = "\uFDD1"
	point     = "\uFDD2"
)

var (
	linkedWords = lazyPattern(linkStart + `[^` + linkEnd + `]*` + linkEnd)
	linkedStop  = lazyPattern(`[` + stops + `][` + closers + `]*` + linkEnd)
	unmarked    = strings.NewReplacer(linkStart, "", linkEnd, "", point, "")
)

// marked is a text with stand-ins, and the sources of each linkStart and point in order.
type marked struct {
	text    string
	sources [][]string
}

func mark(text document.Text, lookUp func(number int) []string) marked {
	var out strings.Builder
	var m marked
	all := pieces(text)
	for i, p := range all {
		p.text = unmarked.Replace(p.text)
		switch {
		case p.code:
			out.WriteString(p.text)
		case p.url == "":
			out.WriteString(numberMark().ReplaceAllStringFunc(p.text, func(written string) string {
				var urls []string
				for _, number := range numbersIn(written) {
					urls = append(urls, lookUp(number)...)
				}
				if len(urls) == 0 {
					return written
				}
				m.sources = append(m.sources, urls)
				return point
			}))
		case markText().MatchString(p.text) && !isFigureInProse(all, i):
			m.sources = append(m.sources, []string{p.url})
			out.WriteString(point)
		default:
			// Each sentence of a long link gets stand-ins of its own.
			for _, words := range Sentences(p.text) {
				m.sources = append(m.sources, []string{p.url})
				out.WriteString(linkStart + words + linkEnd)
			}
		}
	}
	m.text = out.String()
	return m
}

// isFigureInProse tells the linked figure of "it took 42 minutes" or "97%" from a footnote's number.
func isFigureInProse(all []piece, at int) bool {
	text := all[at].text
	if strings.ContainsAny(text, "%％") && !strings.Contains(text, "/") {
		return true
	}
	if text == "" || strings.TrimFunc(text, unicode.IsDigit) != "" || at == 0 || at+1 == len(all) {
		return false
	}
	before, after := strings.TrimSpace(all[at-1].text), strings.TrimSpace(all[at+1].text)
	return before != "" && before == strings.TrimRightFunc(before, unicode.IsPunct) && strings.IndexFunc(after, isWordRune) == 0
}

// sentence is one sentence of a block.
type sentence struct {
	text string
	urls []string
	// A pointer says nothing but where to look. It is introduced if it has words such as "Source:".
	pointer, introduced bool
}

func (m marked) sentences() []sentence {
	var all []sentence
	for _, text := range Sentences(m.text) {
		count := strings.Count(text, linkStart) + strings.Count(text, point)
		s := sentence{text: strings.TrimSpace(text)}
		for _, urls := range m.sources[:count] {
			s.urls = append(s.urls, urls...)
		}
		m.sources = m.sources[count:]
		if count > 0 {
			s.clean(len(all) == 0)
		}
		s.pointer = s.pointer || !strings.ContainsFunc(s.text, isWordRune)
		all = append(all, s)
	}
	return all
}

// clean removes the marks, and the words that only name a source.
func (s *sentence) clean(opensBlock bool) {
	around := unmarked.Replace(linkedWords().ReplaceAllString(s.text, ""))
	onlyLinks, stopIsLinked := pointerText().MatchString(around), linkedStop().MatchString(s.text)
	text := aside().ReplaceAllStringFunc(s.text, func(part string) string {
		if isPointer(part) {
			return ""
		}
		return part
	})
	if lead := attribution().FindString(text); strings.ContainsAny(lead, linkStart+point) {
		text = text[len(lead):]
	}
	s.text = strings.Join(strings.Fields(unmarked.Replace(text)), " ")
	s.introduced = onlyLinks && strings.ContainsFunc(around, isWordRune)
	// Linked words alone are a title, unless they read as a sentence.
	ends := strings.ContainsAny(s.text[len(strings.TrimRightFunc(s.text, unicode.IsPunct)):], stops)
	s.pointer = s.introduced || onlyLinks && !stopIsLinked && (isShort(s.text) || !ends && !opensBlock)
}

// isPointer reports whether marked text holds citations and nothing else of substance.
func isPointer(text string) bool {
	return strings.ContainsAny(text, linkStart+point) && pointerText().MatchString(unmarked.Replace(linkedWords().ReplaceAllString(text, "")))
}

// isShort reports whether text has under four words, two Chinese characters counting as one.
func isShort(text string) bool {
	halves := 0
	for _, r := range text {
		if unicode.Is(unicode.Han, r) {
			halves++
		}
	}
	return halves+2*len(strings.FieldsFunc(text, func(r rune) bool { return !isWordRune(r) || document.IsCJK(r) })) < 8
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
