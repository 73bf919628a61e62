// Package phrase holds messages that are not yet in any language.
//
// Code writes a message in English with [Of] or [Count]; the English format
// is the key of its translation in the catalogue, and must be a string literal
// so that a test can find it.
package phrase

import (
	"slices"
	"strings"
)

// Phrase is a message and its arguments. The zero value says nothing.
//
// It becomes text only when a [Printer] says it, which picks the language and takes the secrets out of its arguments.
// So text from a document or a log belongs in an argument, whole: use [Excerpt] to have it shortened.
type Phrase struct {
	format string
	args   []any
	// hasPlainNumbers holds for the phrases among the arguments too.
	hasPlainNumbers bool
}

// Phraser is a value that can be said in any language, such as one of our errors.
type Phraser interface {
	Phrase() Phrase
}

// Of returns a phrase. An argument may itself be a Phrase, a [Phraser] or an error.
func Of(format string, args ...any) Phrase {
	return Phrase{format: format, args: args}
}

// Count returns a phrase such as "1 block" or "3 blocks". Both formats take n.
func Count(n int, one, many string) Phrase {
	if n == 1 {
		return Of(one, n)
	}
	return Of(many, n)
}

// Plain wraps text that is the same in every language, such as a name.
func Plain(text string) Phrase {
	return Phrase{format: "%s", args: []any{text}}
}

// List joins items with commas.
func List(items ...Phrase) Phrase {
	return join(items, func(a, b Phrase) Phrase { return Of("%s, %s", a, b) })
}

// Sentences sets whole sentences one after another.
func Sentences(items ...Phrase) Phrase {
	return join(items, func(a, b Phrase) Phrase { return Of("%s %s", a, b) })
}

// join passes over the items that say nothing. pair is a phrase too, since languages differ in what goes between two.
func join(items []Phrase, pair func(a, b Phrase) Phrase) Phrase {
	var all Phrase
	for _, item := range items {
		if item.IsZero() {
			continue
		}
		if all.IsZero() {
			all = item
		} else {
			all = pair(all, item)
		}
	}
	return all
}

// concat sets texts and phrases one after another, with nothing between them.
func concat(parts []any) Phrase {
	return Phrase{format: strings.Repeat("%s", len(parts)), args: parts}
}

// WithPlainNumbers returns p with its numbers written as 10000, not 10,000. An error's numbers may have to be typed or searched for.
func (p Phrase) WithPlainNumbers() Phrase {
	p.hasPlainNumbers = true
	return p
}

// IsZero reports whether p says nothing.
func (p Phrase) IsZero() bool { return p.format == "" }

// String returns p in English. It knows no configured secret, so what is shown to people goes through a [Printer].
func (p Phrase) String() string { return Printer{}.Say(p) }

// Replace returns p with old replaced in the texts among its arguments, however deep they lie.
func (p Phrase) Replace(old, replacement string) Phrase {
	args := slices.Clone(p.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Phrase:
			args[i] = arg.Replace(old, replacement)
		case string:
			args[i] = strings.ReplaceAll(arg, old, replacement)
		}
	}
	p.args = args
	return p
}
