package phrase

import (
	"cmp"
	"fmt"
	"slices"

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
			arg.hasPlainNumbers = arg.hasPlainNumbers || phrase.hasPlainNumbers
			args[i] = p.Say(arg)
		case Phraser:
			args[i] = p.Say(arg.Phrase())
		case error:
			args[i] = p.Say(OfError(arg))
		case excerpt:
			args[i] = shorten(p.Hide(arg.text), arg.limit)
		case remark:
			args[i] = shorten(p.Hide(p.Translate(arg.text)), arg.limit)
		case string:
			args[i] = p.Hide(arg)
		}
	}
	fillIn := func(format string) string {
		if phrase.hasPlainNumbers {
			return fmt.Sprintf(format, args...)
		}
		return formatter().Sprintf(format, args...)
	}
	if p.Language == Chinese {
		return spaceAtBoundaries(fillIn(markBoundaries(p.Translate(phrase.format))))
	}
	return fillIn(phrase.format)
}

// Sayf is short for p.Say(Of(format, args...)).
func (p Printer) Sayf(format string, args ...any) string { return p.Say(Of(format, args...)) }

// Translate returns the translation of a text that had to be kept as a string, as help is. One that the catalogue lacks stays as it is.
func (p Printer) Translate(english string) string {
	if p.Language != Chinese {
		return english
	}
	return cmp.Or(chinese()[english], english)
}

// Name returns what the language calls an id of some kind, such as a check's. It is empty in English, where the id is the name.
func (p Printer) Name(kind, id string) string {
	if p.Language != Chinese {
		return ""
	}
	return chinese()[kind+":"+id]
}

// Hide returns text that is no phrase, such as a title, without its secrets.
func (p Printer) Hide(text string) string { return p.Secrets.Hide(text) }
