package support

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// language is a way of writing within which the absence of a word means something.
type language int

const (
	other language = iota
	english
	simplified
	traditional
)

// Frequent characters that only one way of writing Chinese has.
const (
	onlySimplified  = "这为个们来说时对发会过还与国学于从经现开关实长动进体数样点门问间应该产业"
	onlyTraditional = "這為個們來說時對發會過還與國學於從經現開關實長動進體數樣點門問間應該產業"
)

// Frequent English words that its neighbours do not share.
const onlyEnglish = " the of and to is are was were has have had for with that it by from at on be he she his her their its "

func languageOf(tokens []token) language {
	var han, kana, words, englishWords, leaning int
	for _, t := range tokens {
		r, _ := utf8.DecodeRuneInString(t.text)
		switch {
		case t.kind == word || t.kind == name:
			words++
			if len(t.text) <= len("their") && strings.Contains(onlyEnglish, " "+t.text+" ") {
				englishWords++
			}
		case t.kind != character:
		case !unicode.Is(unicode.Han, r):
			kana++
		default:
			han++
			if strings.ContainsRune(onlyTraditional, r) {
				leaning++
			} else if strings.ContainsRune(onlySimplified, r) {
				leaning--
			}
		}
	}
	switch {
	case kana > han/10:
		return other
	case han > words && leaning > 0:
		return traditional
	case han > words:
		return simplified
	case han <= words/10 && englishWords > words/20:
		return english
	}
	return other
}
