package support

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// Library judges claims by the pages and the model's opinions that were gathered for them. It is not safe for concurrent use.
type Library struct {
	sources evidence.Sources
	// prepared holds the pages that were used lately, by address, and preparedBytes is the size of their texts.
	prepared      map[string]*Source
	preparedBytes int
}

// maxPrepared bounds the bytes of text that stay prepared, since a prepared page is many times its size.
const maxPrepared = 8 << 20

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
	switch r.Outcome {
	case Absent, Misquoted, OtherFigure, Contradicted:
		return true
	}
	return false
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
	source := l.source(address)
	if source == nil {
		return Reading{URL: address}
	}
	reading := Reading{URL: address, Source: source, Judgment: source.Judge(sentence)}
	if reading.Refutes() && l.sources.Pages[address].Value.Partial {
		reading.Outcome = OutOfSight
	}
	if !reading.IsOpen() {
		return reading
	}
	if judgment, counts := source.judgeOpinion(l.sources.Opinions[address][sentence].Value, sentence); counts {
		reading.Judgment, reading.ByModel = judgment, true
	}
	return reading
}

// source returns the page at an address, prepared, or nil if its text was not read.
func (l *Library) source(address string) *Source {
	text := l.sources.Pages[address].Value.Text
	if !text.Known() {
		return nil
	}
	if l.prepared[address] == nil {
		if l.preparedBytes+len(text.Value) > maxPrepared {
			clear(l.prepared)
			l.preparedBytes = 0
		}
		l.prepared[address] = NewSource(text.Value)
		l.preparedBytes += len(text.Value)
	}
	return l.prepared[address]
}

// judgeOpinion returns the judgment that a model's opinion stands for, if it counts. A model can be wrong, or be talked round
// by the page, so it must quote the source, and it cannot vouch for a figure that the source lacks.
func (s *Source) judgeOpinion(opinion evidence.Opinion, sentence string) (judgment Judgment, counts bool) {
	if width(essential(tokenize(opinion.Quote))) < shortestClaim || !s.quotes(opinion.Quote) {
		return Judgment{}, false
	}
	switch opinion.Stance {
	case evidence.Contradicts:
		return Judgment{Outcome: Contradicted, Passage: opinion.Quote, Doubt: 1}, true
	case evidence.Supports:
		lacksFigure := slices.ContainsFunc(tokenize(sentence), func(t token) bool { return t.kind == figure && s.lacks(t) })
		return Judgment{Outcome: Same, Passage: opinion.Quote}, !lacksFigure
	}
	return Judgment{}, false
}
