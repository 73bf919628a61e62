package support

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// findOtherFigure finds whole clauses of the source that are a claim word for word, but for a figure which the source has nowhere.
// Any looser match could be about another thing, in another unit, or the start of a sum that the writer did.
func (s *Source) findOtherFigure(claim []token) (match, bool) {
	words := slices.DeleteFunc(slices.Clone(claim), func(t token) bool { return t.kind == figure })
	// "More than 30" is true beside "more than 40".
	if width(words) < shortestClaim || hasRole(claim, hedge|negation|doubt) {
		return match{}, false
	}
	firstWord := slices.IndexFunc(claim, func(t token) bool { return t.kind != figure })
	for _, at := range s.places[claim[firstWord].text] {
		m := match{first: at - firstWord, last: at - firstWord + len(claim) - 1}
		if !s.isWholeClauses(m) || !s.differsInAFigure(claim, s.tokens[m.first:m.last+1]) {
			continue
		}
		if _, denied := s.denialOf(m); !denied && s.isAsserted(m, claim) {
			return m, true
		}
	}
	return match{}, false
}

func (s *Source) isWholeClauses(m match) bool {
	return m.first >= 0 && m.last < len(s.tokens) && s.opensClause(m.first) && s.closesClause(m.last)
}

// differsInAFigure reports whether a claim and a passage of its length differ in figures alone, and one of those is surely wrong.
func (s *Source) differsInAFigure(claim, passage []token) bool {
	wrong := false
	for i, claimed := range claim {
		stated := passage[i]
		if claimed.text == stated.text {
			continue
		}
		if claimed.kind != figure || stated.kind != figure || isPartOfAFigure(claim, i) {
			return false
		}
		if s.lacks(claimed) && !mayBeRounded(claimed.text, stated.text) {
			wrong = true
		}
	}
	return wrong
}

// isPartOfAFigure reports whether a figure stands beside another. A range, a time or a date can be written in several ways.
func isPartOfAFigure(tokens []token, at int) bool {
	followsOne := at > 0 && tokens[at-1].kind == figure
	precedesOne := at+1 < len(tokens) && tokens[at+1].kind == figure
	return followsOne || precedesOne
}

// mayBeRounded reports whether one figure could be another, rounded up or down. So could any that is no plain number, such as 1.2.3.
func mayBeRounded(claimed, stated string) bool {
	rounded, errClaimed := strconv.ParseFloat(claimed, 64)
	exact, errStated := strconv.ParseFloat(stated, 64)
	if errClaimed != nil || errStated != nil {
		return true
	}
	difference := math.Abs(rounded - exact)
	// Two neighbours, such as 1.2 and 1.3, differ by a whole step, which in floating point may come out a little less.
	return difference < 0.999*lastPlace(claimed) && difference <= math.Abs(exact)/3
}

// lastPlace returns the value of a figure's last significant place: 0.1 for 97.5, and 100 for 1200.
func lastPlace(figure string) float64 {
	if _, decimals, ok := strings.Cut(figure, "."); ok {
		return math.Pow10(-len(decimals))
	}
	return math.Pow10(len(figure) - len(strings.TrimRight(figure, "0")))
}
