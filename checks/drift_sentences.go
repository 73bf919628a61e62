package checks

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// reversal matches the words that deny, limit or withdraw what stands beside them.
var reversal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:not?|never|none|neither|nor|cannot|without|hardly|rarely|unless|except|if|only|but|however|` +
		`instead|cancell?ed|withdrawn|rejected|failed|obsolete|wrong|false)\b|n['’]t\b|^[?？]|` +
		`[不没未无非勿否仅只但❌]|除了|除外|如果|改为|取消|作废|撤回|失败`)
})

// keepsText reports whether a text still has all its sentences, in their order. It may have others among them.
// A line break may end a sentence or only wrap it, so both readings are tried.
func keepsText(accepted, now document.Text) bool {
	before, after := sentencesOf(accepted), sentencesOf(now)
	return standInOrder(before, after, keepsSentence) || standInOrder(byLine(before), byLine(after), keepsSentence)
}

// keepsSentence reports whether a sentence has all its words, and has gained only remarks in brackets or words at its end.
// A word that is put anywhere else may change what the others say, whichever word it is.
func keepsSentence(accepted, now sentence) bool {
	for i, each := range accepted {
		if len(now) > 0 && !now[0].keeps(each) {
			remark := now.leadingRemark()
			if remark.changesMeaningOf(accepted[:i]) {
				return false
			}
			now = now[len(remark):]
		}
		if len(now) == 0 || !now[0].keeps(each) {
			return false
		}
		now = now[1:]
	}
	return !now.changesMeaningOf(accepted)
}

// leadingRemark returns the words in brackets with which some words begin, if they do.
func (s sentence) leadingRemark() sentence {
	if !s[0].isOneOf("(（[【") {
		return nil
	}
	return s[:slices.IndexFunc(s, func(w word) bool { return w.isOneOf(")）]】") })+1]
}

// changesMeaningOf reports whether added words may reverse the words before them, or make another figure of their last.
func (s sentence) changesMeaningOf(before sentence) bool {
	if len(s) == 0 {
		return false
	}
	if reversal().MatchString(s.String()) {
		return true
	}
	if len(before) == 0 || !before[len(before)-1].isFigure() {
		return false
	}
	isSetApart := s[0].isOneOf("(（[【,，;；:：-–—")
	return !isSetApart || len(s) > 1 && s[1].isFigure()
}

// String puts a space after each word but a Chinese character.
func (s sentence) String() string {
	var joined strings.Builder
	for _, w := range s {
		joined.WriteString(w.text)
		if !unicode.Is(unicode.Han, []rune(w.text)[0]) {
			joined.WriteByte(' ')
		}
	}
	return joined.String()
}

func (w word) isOneOf(marks string) bool {
	return len([]rune(w.text)) == 1 && strings.Contains(marks, w.text)
}

func (w word) isFigure() bool {
	return strings.ContainsFunc(w.text, unicode.IsDigit) || w.isOneOf("〇零一二两三四五六七八九十百千万亿")
}

// keeps reports whether a word is still the accepted one. It may have been made a link, but an address only to itself.
func (w word) keeps(accepted word) bool {
	now, before := w.span, accepted.span
	if w.text != accepted.text || now.Struck != before.Struck || now.Style != before.Style {
		return false
	}
	if w.text == objectMark {
		isSameText := now.Text == before.Text || now.Kind == document.DocMention // a mention shows the title of the day
		return now.Kind == before.Kind && now.Link == before.Link && isSameText
	}
	if before.Link != "" {
		return now.Link == before.Link
	}
	return now.Link == "" || now.Link == w.text || !strings.Contains(w.text, "://")
}
