package tools

import (
	"strings"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

const (
	readingVerbs  = " get mget list read search fetch find lookup retrieve describe inspect "
	changingVerbs = " accept add append apply approve archive assign ban book buy cancel charge clear close commit copy" +
		" create delete deploy disable" +
		" drop edit empty enable exchange exec execute forward grant import insert invite join leave lock mark merge modify move" +
		" notify patch pay place" +
		" pop post publish purge push put refund reject remove rename reorder replace reply reset restore revoke rotate run" +
		" save send set share submit subscribe sync transfer truncate unsubscribe update upload upsert write and or then "
)

// effectOfName is Read for a name that says it reads and nothing else. Of any other, nothing is known.
func effectOfName(name string) run.Effect {
	var effect run.Effect
	for _, word := range words(name) {
		if strings.Contains(changingVerbs, " "+word+" ") {
			return ""
		}
		if strings.Contains(readingVerbs, " "+word+" ") {
			effect = run.Read
		}
	}
	return effect
}

// words splits a name in any case convention.
func words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}
