package support

import (
	"cmp"
	"slices"

	"github.com/acceptcheck/acceptcheck/checks/citation"
)

// Standing is what all of a claim's sources together make of it.
type Standing int

// The standings, in the order in which [Library.Assess] returns them.
const (
	// Unsupported says that every source was read, and each clearly fails the claim.
	Unsupported Standing = iota
	// Open says that no source supports the claim, and one leaves it undecided.
	Open
	// Unread says that only a source whose text was not read could still support the claim.
	Unread
	// Supported says that one source supports the claim.
	Supported
)

// Assessment is what became of one claim.
type Assessment struct {
	Sentence string
	Standing Standing
	// URL and Judgment are those of the source that does most for the claim. They are not set for an [Unread] one.
	URL string
	Judgment
	// ByModel says that the model decided for one of the sources.
	ByModel bool
	// UnreadURLs lists the sources whose text was needed and not read.
	UnreadURLs []string
	// openURLs lists those that leave the claim undecided, the most promising first.
	openURLs []string
}

// Assess judges claims, each of which must have a source. It returns the unsupported first, and then the open ones,
// the most doubtful first. Otherwise the claims keep their order.
func (l *Library) Assess(claims []citation.Claim) []Assessment {
	assessments := make([]Assessment, len(claims))
	for i, claim := range claims {
		assessments[i] = l.assess(claim)
	}
	slices.SortStableFunc(assessments, func(a, b Assessment) int {
		return cmp.Or(cmp.Compare(a.Standing, b.Standing), cmp.Compare(b.Doubt, a.Doubt))
	})
	return assessments
}

func (l *Library) assess(claim citation.Claim) Assessment {
	a := Assessment{Sentence: claim.Sentence}
	readings := l.Read(claim)
	var open []Reading
	for _, reading := range readings {
		a.ByModel = a.ByModel || reading.ByModel
		if reading.Source == nil {
			a.UnreadURLs = append(a.UnreadURLs, reading.URL)
		}
		if reading.IsOpen() {
			open = append(open, reading)
		}
	}
	slices.SortStableFunc(open, func(a, b Reading) int { return cmp.Compare(a.Doubt, b.Doubt) })
	for _, reading := range open {
		a.openURLs = append(a.openURLs, reading.URL)
	}

	switch {
	case readings[0].Supports():
		a.Standing, a.URL, a.Judgment = Supported, readings[0].URL, readings[0].Judgment
	case len(open) > 0:
		a.Standing, a.URL, a.Judgment = Open, open[0].URL, open[0].Judgment
	case len(a.UnreadURLs) > 0:
		a.Standing = Unread
	default:
		a.Standing, a.URL, a.Judgment = Unsupported, readings[0].URL, readings[0].Judgment
	}
	return a
}

// Question asks whether the page at an address supports a sentence.
type Question struct {
	URL, Sentence string
}

// Questions returns what is left to ask a model, each question once and those about the most doubtful sentences first.
func (l *Library) Questions(claims []citation.Claim) []Question {
	var questions []Question
	listed := map[Question]bool{}
	for _, assessment := range l.Assess(claims) {
		for _, address := range assessment.openURLs {
			question := Question{URL: address, Sentence: assessment.Sentence}
			if !listed[question] {
				listed[question] = true
				questions = append(questions, question)
			}
		}
	}
	return questions
}

// Passages returns about limit bytes of the page that one of the library's [Library.Questions] is about.
func (l *Library) Passages(question Question, limit int) []string {
	return l.source(question.URL).Passages(question.Sentence, limit)
}
