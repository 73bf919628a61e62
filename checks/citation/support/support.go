// Package support judges, from the words alone, whether a source says what a sentence says.
//
// It decides only what is certain. A sentence passes if the source repeats it and does not deny it. It fails if its quotation is
// not there, if the source says the same with another figure, or if the source is about something else. A paraphrase and a subtle
// distortion look alike to it, so both are left undecided, with a measure of doubt that says which to look at first.
package support

// Outcome is what comparing a sentence with a source found.
type Outcome int

// The outcomes. The first four decide nothing.
const (
	// Undecided says that the source may be saying the same in other words.
	Undecided Outcome = iota
	// OtherLanguage says that the two are not both Chinese or both English, so that missing words prove nothing.
	OtherLanguage
	// Disputed says that the source has the sentence's words, and seems to deny them.
	Disputed
	// OutOfSight says that the sentence would fail, but only part of the page was read.
	OutOfSight

	// Same says that the source says what the sentence does.
	Same
	// Absent says that much of a long sentence is nowhere in the source.
	Absent
	// Misquoted says that a quotation in the sentence is not in the source.
	Misquoted
	// OtherFigure says that the source has the sentence word for word, but with another figure.
	OtherFigure
	// Contradicted says that a model found the source to say otherwise.
	Contradicted
)

// Judgment is what one source says of one sentence.
type Judgment struct {
	Outcome Outcome
	// Passage is the part of the source that decides, or else the one that comes nearest to the sentence, if any does.
	Passage string
	// Doubt, from 0 to 1, is higher where the source is less likely to support the sentence.
	// It only puts undecided sentences in order, and is no probability.
	Doubt float64
}

// Judge compares a sentence with the source.
func (s *Source) Judge(sentence string) Judgment {
	claim := tokenize(unattributed(sentence))
	if judgment, found := s.judgeWording(essential(claim)); found {
		return judgment
	}

	judgment := Judgment{Doubt: 1}
	if nearest := s.nearest(claim); len(nearest) > 0 {
		judgment.Passage = s.sentences[nearest[0]].text
	}
	language, absent := languageOf(claim), s.countAbsent(claim)
	switch {
	case language == other || language != s.language:
		judgment.Outcome, judgment.Doubt = OtherLanguage, absent.doubtInTranslation()
	case s.isMisquoted(sentence):
		judgment.Outcome = Misquoted
	case s.isAboutSomethingElse(claim, absent):
		judgment.Outcome = Absent
	default:
		judgment.Doubt = absent.doubt()
	}
	return judgment
}

const (
	// shortestClaim is a [width]. Anything narrower stands in too many texts by chance.
	shortestClaim = 6
	// longestClaim is a number of tokens. Anything longer is no sentence.
	longestClaim = 1000
)

// judgeWording judges a claim, given as its essential tokens, if the source has it in the same words or with only a figure changed.
func (s *Source) judgeWording(claim []token) (judgment Judgment, found bool) {
	if width(claim) < shortestClaim || len(claim) > longestClaim {
		return Judgment{}, false
	}
	matches := s.findMatches(claim)
	// One denial outweighs any number of plain matches: a page that refutes a rumour often has it as its title too.
	for _, m := range matches {
		if passage, denied := s.denialOf(m); denied {
			return Judgment{Outcome: Disputed, Passage: passage, Doubt: 1}, true
		}
	}
	for _, m := range matches {
		if !s.isAsserted(m, claim) {
			continue
		}
		if passage, found := s.findOpposite(claim, m); found {
			return Judgment{Outcome: Disputed, Passage: passage, Doubt: 1}, true
		}
		return Judgment{Outcome: Same, Passage: s.passageOf(m)}, true
	}
	if m, found := s.findOtherFigure(claim); found {
		return Judgment{Outcome: OtherFigure, Passage: s.passageOf(m), Doubt: 1}, true
	}
	return Judgment{}, false
}
