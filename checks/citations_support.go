package checks

import (
	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/checks/citation/support"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// judgeSupport returns the sources that a sentence rests on and whose text was not read.
func judgeSupport(d *delivered, r *report) (unread map[string]bool) {
	claims, library := citation.Claims(d.body, d.Parse.ID), support.NewLibrary(d.Sources)
	if len(claims) == 0 {
		r.unknown("undecided", phrase.Of("no sentence carries a citation, so none was compared with a source"))
		return nil
	}
	unread = map[string]bool{}
	supported, byModel := 0, 0
	for _, claim := range library.Assess(claims) {
		for _, address := range claim.UnreadURLs {
			unread[address] = true
		}
		if claim.ByModel {
			byModel++
		}
		switch claim.Standing {
		case support.Supported:
			supported++
		case support.Open:
			undecided(d, r, claim)
		case support.Unsupported:
			d.flaw(r, "unsupported", refutation(d, claim)).shows(claim.Sentence, claim.Passage)
		}
	}
	r.saw(receipt.FromContent, phrase.Of("cited sentences that a source supports: %d of %d", supported, len(claims)))
	if d.Sources.Model != "" {
		r.saw(receipt.FromContent, phrase.Of("sentences judged by the model %s: %d", d.Sources.Model, byModel))
	}
	return unread
}

func refutation(d *delivered, claim support.Assessment) phrase.Phrase {
	switch name := sourceName(claim.URL); claim.Outcome {
	case support.Misquoted:
		return phrase.Of("a quotation is not in %s", name)
	case support.OtherFigure:
		return phrase.Of("%s gives another figure than a sentence that cites it", name)
	case support.Contradicted:
		return phrase.Of("the model %s finds that %s contradicts a sentence that cites it", d.Sources.Model, name)
	default:
		return phrase.Of("much of a sentence that cites %s is nowhere in it", name)
	}
}

func undecided(d *delivered, r *report, claim support.Assessment) {
	why := phrase.Of("the page does not say it in the same words")
	opinion := d.Sources.Opinions[claim.URL][claim.Sentence]
	switch {
	case opinion.State == evidence.Unreadable:
		why = phrase.Of("the model %s gave no answer: %s", d.Sources.Model, opinion.Why().Phrase())
	case opinion.Value.Stance == evidence.Unclear:
		why = phrase.Of("the model %s could not tell", d.Sources.Model)
	case opinion.Known():
		why = phrase.Of("the page does not bear out the answer of the model %s", d.Sources.Model)
	case claim.Outcome == support.Disputed:
		why = phrase.Of("the page has its words, but seems to deny them")
	case claim.Outcome == support.OtherLanguage:
		why = phrase.Of("the two are not both in Chinese or both in English")
	case claim.Outcome == support.OutOfSight:
		why = phrase.Of("only part of the page could be read")
	}
	finding := r.unknown("undecided", phrase.Of("it is not clear whether %s supports a sentence: %s", sourceName(claim.URL), why))
	finding.shows(claim.Sentence, claim.Passage).because(opinion.Why()).orElse(d.repair())
}
