package support

import "slices"

// token is a word, a figure, a symbol or one Chinese character.
type token struct {
	text string // in lower case; a figure has no thousands separators
	kind kind
	role role
	// clause and sentence number the parts of the text that the token stands in.
	clause, sentence int32
	// afterFiller and beforeFiller say that a Chinese filler was dropped beside the token.
	afterFiller, beforeFiller bool
}

type kind uint8

const (
	word kind = iota
	name      // a word with a capital, inside a sentence
	figure
	symbol
	character
)

// is reports whether the token has any of the roles.
func (t token) is(r role) bool { return t.role&r != 0 }

func hasRole(tokens []token, r role) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.is(r) })
}

// clauses cuts tokens where one clause ends and the next begins.
func clauses(tokens []token) [][]token {
	var all [][]token
	start := 0
	for i := range tokens {
		if i+1 == len(tokens) || tokens[i+1].clause != tokens[i].clause {
			all = append(all, tokens[start:i+1])
			start = i + 1
		}
	}
	return all
}

// wordWidth is how many Chinese characters a word counts for.
const wordWidth = 3

// width measures tokens in Chinese characters, so that one limit serves both languages.
func width(tokens []token) int {
	total := 0
	for _, t := range tokens {
		if t.kind == character {
			total++
		} else {
			total += wordWidth
		}
	}
	return total
}

// essential drops the fillers, and the connectives that open a clause.
func essential(tokens []token) []token {
	const none = -1
	kept := make([]token, 0, len(tokens))
	fillerClause := int32(none) // the clause of a Chinese filler that was just dropped
	for _, t := range tokens {
		opensClause := len(kept) == 0 || kept[len(kept)-1].clause != t.clause
		dropped := t.is(filler) || opensClause && t.is(connective)
		switch {
		case !dropped:
			t.afterFiller = fillerClause == t.clause
			kept = append(kept, t)
			fillerClause = none
		case t.kind == character:
			fillerClause = t.clause
			if !opensClause {
				kept[len(kept)-1].beforeFiller = true
			}
		}
	}
	return kept
}
