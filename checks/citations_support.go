package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/checks/citation/support"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// judgeSupport returns the sources that a sentence rests on and whose text was not read.
func judgeSupport(d *delivered, r *report) (unread map[string]bool) {
	claims, library := citation.Claims(d.body), support.NewLibrary(d.Sources)
	if len(claims) == 0 {
		r.unknown("undecided", phrase.Of("no sentence carries a citation, so none was compared with a source"))
		return nil
	}
	unread = map[string]bool{}
	supported, byModel := 0, 0
	for _, claim := range claims {
		readings := library.Read(claim)
		for _, reading := range readings {
			if reading.Source == nil {
				unread[reading.URL] = true
			}
		}
		if slices.ContainsFunc(readings, func(reading support.Reading) bool { return reading.ByModel }) {
			byModel++
		}
		switch open := slices.IndexFunc(readings, support.Reading.IsOpen); {
		case readings[0].Supports():
			supported++
		case open >= 0:
			undecided(d, r, claim, readings[open])
		case !slices.ContainsFunc(readings, func(reading support.Reading) bool { return !reading.Refutes() }):
			d.flaw(r, "unsupported", refutation(d, readings[0])).shows(claim.Sentence, readings[0].Passage)
		}
	}
	r.saw(receipt.FromContent, phrase.Of("cited sentences that a source supports: %d of %d", supported, len(claims)))
	if d.Sources.Model != "" {
		r.saw(receipt.FromContent, phrase.Of("sentences judged by the model %s: %d", d.Sources.Model, byModel))
	}
	return unread
}

func refutation(d *delivered, reading support.Reading) phrase.Phrase {
	switch name := sourceName(reading.URL); reading.Outcome {
	case support.Misquoted:
		return phrase.Of("a quotation is not in %s", name)
	case support.Contradicted:
		return phrase.Of("the model %s finds that %s contradicts a sentence that cites it", d.Sources.Model, name)
	default:
		return phrase.Of("much of a sentence that cites %s is nowhere in it", name)
	}
}

func undecided(d *delivered, r *report, claim citation.Claim, reading support.Reading) {
	why := phrase.Of("the page does not say it in the same words")
	opinion := d.Sources.Opinions[reading.URL][claim.Sentence]
	switch {
	case opinion.State == evidence.Unreadable:
		why = phrase.Of("the model %s gave no answer: %s", d.Sources.Model, opinion.Why().Phrase())
	case opinion.Value.Stance == evidence.Unclear:
		why = phrase.Of("the model %s could not tell", d.Sources.Model)
	case opinion.Known():
		why = phrase.Of("the page does not bear out the answer of the model %s", d.Sources.Model)
	case reading.Outcome == support.OtherLanguage:
		why = phrase.Of("the two are not both in Chinese or both in English")
	case reading.Outcome == support.OutOfSight:
		why = phrase.Of("only part of the page could be read")
	}
	finding := r.unknown("undecided", phrase.Of("it is not clear whether %s supports a sentence: %s", sourceName(reading.URL), why))
	finding.shows(claim.Sentence, reading.Passage).because(opinion.Why()).orElse(d.repair())
}
