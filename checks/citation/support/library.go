package support

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// Library judges claims by the sources that were gathered for them.
type Library struct {
	sources  evidence.Sources
	prepared map[string]*Source
	held     int
}

// maxHeld bounds the bytes of text that stay prepared, for a prepared page is many times its size.
const maxHeld = 8 << 20

// NewLibrary returns a library of the sources.
func NewLibrary(sources evidence.Sources) *Library {
	return &Library{sources: sources, prepared: map[string]*Source{}}
}

// Reading is what one source says of a claim.
type Reading struct {
	URL string
	Judgment
	// Source is nil if the page's text was not read.
	Source *Source
	// ByModel says that the outcome is the model's.
	ByModel bool
}

// Supports reports whether the source bears the claim out.
func (r Reading) Supports() bool { return r.Outcome == Same }

// Refutes reports whether the source was read and clearly does not.
func (r Reading) Refutes() bool {
	return r.Outcome == Absent || r.Outcome == Misquoted || r.Outcome == Contradicted
}

// IsOpen reports whether the source was read and the claim is still undecided.
func (r Reading) IsOpen() bool { return r.Source != nil && !r.Supports() && !r.Refutes() }

// Read returns a reading for each of the claim's sources or, if one of them supports it, that one alone.
func (l *Library) Read(claim citation.Claim) []Reading {
	var readings []Reading
	for _, address := range claim.URLs {
		reading := l.read(claim.Sentence, address)
		if reading.Supports() {
			return []Reading{reading}
		}
		readings = append(readings, reading)
	}
	return readings
}

func (l *Library) read(sentence, address string) Reading {
	page := l.sources.Pages[address].Value
	if !page.Text.Known() {
		return Reading{URL: address}
	}
	if l.prepared[address] == nil {
		if l.held += len(page.Text.Value); l.held > maxHeld {
			l.prepared, l.held = map[string]*Source{}, len(page.Text.Value)
		}
		l.prepared[address] = NewSource(page.Text.Value)
	}
	reading := Reading{URL: address, Source: l.prepared[address]}
	reading.Judgment = reading.Source.Judge(sentence)
	if page.Partial && reading.Refutes() {
		reading.Outcome = OutOfSight
	}
	if opinion := l.sources.Opinions[address][sentence].Value; reading.IsOpen() && reading.Source.bearsOut(opinion, sentence) {
		reading.Judgment, reading.ByModel = Judgment{Contradicted, opinion.Quote}, true
		if opinion.Stance == evidence.Supports {
			reading.Outcome = Same
		}
	}
	return reading
}

// bearsOut reports whether a model's opinion counts. It must quote the source, and it cannot vouch
// for a figure that the source lacks: a model can be wrong, or talked round by the page.
func (s *Source) bearsOut(opinion evidence.Opinion, sentence string) bool {
	if width(essential(tokenize(opinion.Quote))) < shortestClaim || !s.quotes(opinion.Quote) {
		return false
	}
	isForeign := func(t token) bool { return t.kind == figure && len(s.places[t.text]) == 0 }
	return opinion.Stance == evidence.Contradicts || opinion.Stance == evidence.Supports && !slices.ContainsFunc(tokenize(sentence), isForeign)
}
