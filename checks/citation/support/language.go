package support

import (
	"slices"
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
var onlyEnglish = strings.Fields("the of and to is are was were has have had for with that it by from at on be he she his her their its")

func languageOf(tokens []token) language {
	var c census
	for _, t := range tokens {
		c.add(t)
	}
	isJapaneseOrKorean := c.otherCharacters > c.han/10
	isChinese := c.han > c.words
	isEnglish := c.han <= c.words/10 && c.englishWords > c.words/20
	switch {
	case isJapaneseOrKorean:
		return other
	case isChinese && c.traditional > c.simplified:
		return traditional
	case isChinese:
		return simplified
	case isEnglish:
		return english
	}
	return other
}

// census counts the tokens that tell one language from another.
type census struct {
	words, englishWords          int
	han, simplified, traditional int
	// otherCharacters are kana and Hangul.
	otherCharacters int
}

func (c *census) add(t token) {
	switch t.kind {
	case word, name:
		c.words++
		if slices.Contains(onlyEnglish, t.text) {
			c.englishWords++
		}
	case character:
		r, _ := utf8.DecodeRuneInString(t.text)
		c.addCharacter(r)
	}
}

func (c *census) addCharacter(r rune) {
	if !unicode.Is(unicode.Han, r) {
		c.otherCharacters++
		return
	}
	c.han++
	if strings.ContainsRune(onlySimplified, r) {
		c.simplified++
	} else if strings.ContainsRune(onlyTraditional, r) {
		c.traditional++
	}
}
