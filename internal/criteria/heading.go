package criteria

import (
	"regexp"
	"strings"
)

const (
	chineseNumber = `[一二三四五六七八九十百]+`
	// headingNumbers are the ways to number a heading, in folded text.
	headingNumbers = `\d{1,2}(?:\.\d{1,2})*[.、)]?` + // 1, 1., 2.3
		`|` + chineseNumber + `[.、)]` + // 一、
		`|\((?:\d{1,2}|` + chineseNumber + `)\)` + // (1), (一)
		`|第(?:\d+|` + chineseNumber + `)(?:章|节|節|部分)[、:]?` + // 第一章
		`|(?:[ivx]{1,5}|[a-z])[.、)]` + // iv., a)
		`|[①-⑳]`
)

var (
	headingNumber = regexp.MustCompile(`^(?:` + headingNumbers + `) ?$`)
	// runsOn finds a number and a name, with a zero byte between them, that are really one figure: 1 and 2, or 1. and 5.
	runsOn = regexp.MustCompile(`\d\x00\d|\d\.\x00\d\d?(?:\D|$)`)
	// endsInDigit finds a number with no mark after it. In "3 risks" or "10月" that is part of the name.
	endsInDigit = regexp.MustCompile(`^\d+ ?$`)
)

// IsHeading is [Matcher.Is] for a heading. Either of the two may start with a number that the other lacks,
// since a platform that numbers headings by itself shows the number and does not store it.
func (m Matcher) IsHeading(text string) bool {
	if m.regex != nil {
		return m.regex.MatchString(strings.TrimSpace(text))
	}
	heading := fold(text)
	if _, isNumbered := numberBefore(heading, m.folded); isNumbered || heading == m.folded {
		return true
	}
	number, isNumbered := numberBefore(m.folded, heading)
	return isNumbered && !endsInDigit.MatchString(number)
}

// numberBefore reports whether a text is a name with a heading's number before it, and returns the number.
func numberBefore(text, name string) (number string, ok bool) {
	number, ok = strings.CutSuffix(text, name)
	return number, ok && headingNumber.MatchString(number) && !runsOn.MatchString(number+"\x00"+name)
}
