package phrase

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/acceptcheck/acceptcheck/internal/secret"
)

// Printer turns phrases into text. It is the one place where secrets are taken out
// of what people are shown, and it does so before it shortens or quotes anything.
// The zero value prints English.
type Printer struct {
	Language Language
	Secrets  *secret.Set
}

// Say returns a phrase in the printer's language.
func (p Printer) Say(phrase Phrase) string {
	args := slices.Clone(phrase.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Phrase:
			args[i] = p.Say(arg)
		case excerpt:
			args[i] = shorten(p.Hide(arg.text), arg.limit)
		case string:
			args[i] = p.Hide(arg)
		}
	}
	if p.Language == Chinese {
		return inChinese(phrase.format, args)
	}
	return english().Sprintf(phrase.format, args...)
}

// Sayf is short for p.Say(Of(format, args...)).
func (p Printer) Sayf(format string, args ...any) string { return p.Say(Of(format, args...)) }

// Hide returns text that is no phrase, such as a title, without its secrets.
func (p Printer) Hide(text string) string { return p.Secrets.Hide(text) }

// boundary marks the ends of an argument while a phrase is printed. Unicode keeps this code point for a program's own use.
const boundary = "\uFDD0"

// hanMeetsLatin matches a Chinese character and a Latin one, in either order, with only boundaries between them.
var hanMeetsLatin = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\p{Han})` + boundary + `+(\w)|(\w)` + boundary + `+(\p{Han})`)
})

// inChinese prints a phrase, with a space wherever an argument makes Chinese meet Latin text.
// A translation cannot hold those spaces, since it does not know in which script its arguments will be.
func inChinese(format string, args []any) string {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = argumentInChinese(text)
		}
	}
	marked := chinese().Sprintf(format, args...)
	spaced := hanMeetsLatin().ReplaceAllString(marked, "$1$3 $2$4") // the groups of the other order are empty
	spaced = spaceAtQuotation().ReplaceAllString(spaced, "$1$3$2$4")
	return strings.ReplaceAll(spaced, boundary, "")
}

// spaceAtQuotation matches a space between a Chinese character and a quoted argument. Chinese quotation marks need none.
var spaceAtQuotation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\p{Han}) ` + boundary + `(“)|(”)` + boundary + ` (\p{Han})`)
})

// argumentInChinese is text that is printed between boundaries. For %q it gets Chinese quotation marks.
type argumentInChinese string

func (a argumentInChinese) Format(out fmt.State, verb rune) {
	text := string(a)
	if verb == 'q' {
		text = "“" + text + "”"
	}
	fmt.Fprint(out, boundary+text+boundary)
}
