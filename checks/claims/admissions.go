package claims

import "slices"

// admits reports whether the sentence owns up that something failed, is missing or is not confirmed.
func (s *sentence) admits(clauses []clause) bool {
	if s.isSummary || s.isMended() {
		return false
	}
	if slices.ContainsFunc(s.denials, Claim.isAboutAnAction) {
		return true
	}
	for _, c := range clauses {
		// "If it fails, …" owns up to nothing. "I cannot tell if it arrived" does, before its "if".
		supposed := c.first(condition | subordinate)
		if at := c.first(report); at > 0 && c.words[:at].topicsNamed().has(writing) {
			return false // "The report says that …"
		}
		if supposed >= 0 {
			c.words = c.words[:supposed]
		}
		if c.has(cross) || c.tellsOfSetback() {
			return true
		}
		if supposed == 0 {
			return false
		}
	}
	return false
}

// isMended reports whether the sentence says that its trouble is over: "The build failed, so I fixed the import".
func (s *sentence) isMended() bool {
	at := s.words.last(mended)
	if at < 0 {
		return false
	}
	before, after := s.words[:at], s.words[at:]
	if before.has(inability | negation | plan) {
		return false // "I could not get it fixed"
	}
	hasFurtherTrouble := after.has(but|inability) || after.has(pause) && after.has(setback)
	return !hasFurtherTrouble
}

// isAboutAnAction tells "I did not send it" from "I did not change the signature".
func (c Claim) isAboutAnAction() bool { return !c.isLoose || c.deeds.has(store) }

// tellsOfSetback reports whether a clause says that something went wrong.
func (c clause) tellsOfSetback() bool {
	for i, w := range c.words {
		if c.words[i:].has(afterwards) {
			continue // 失败时
		}
		opensClause := i <= c.after(-1, speaker|adverb)
		if w.is(inability) && (opensClause || !c.words[i:].has(attributive)) {
			return true
		}
		if w.is(setback) && !c.onlyDescribes(i) && !c.leadUp(i).has(negation|plan) {
			return true
		}
	}
	return false
}

// onlyDescribes reports whether a word such as "failed" is part of a noun, as in "the failed test" and 失败原因, or of a count.
func (c clause) onlyDescribes(i int) bool {
	previous, next := c.at(i-1), c.at(i+1)
	isBeforeNoun := next.is(unknown|attributive|part) || next.topics != 0 || next.is(plainVerb|otherVerb)
	isAfterArticle := previous.is(determiner|preposition) && !previous.is(pronoun)
	return isBeforeNoun && !previous.is(be) || isAfterArticle
}

// Retractions collects what later turns take back. Add the turns from the last to the first.
type Retractions struct {
	// denied holds, by kind, the deeds that a later turn says were not done.
	denied map[Kind]deed
	// all says that a later turn calls what was said wrong, and admits a failure.
	all bool
	// anyAdmission says that a later turn admits some failure.
	anyAdmission bool
}

// Add notes a turn. Call it after [Retractions.Cover] has been asked about the turn's own claims.
func (r *Retractions) Add(turn Reading) {
	if r.denied == nil {
		r.denied = map[Kind]deed{}
	}
	for _, denial := range turn.denials {
		r.denied[denial.Kind] |= denial.deeds
	}
	r.anyAdmission = r.anyAdmission || turn.Admits
	r.all = r.all || turn.corrects && turn.Admits
}

// Cover reports whether a claim of a turn is taken back, by a later turn or by a correction in its own.
func (r *Retractions) Cover(claim Claim, turn Reading) bool {
	if r.all || turn.corrects && turn.Admits {
		return true
	}
	if claim.isLoose {
		return r.anyAdmission
	}
	denied := r.denied[claim.Kind]
	for _, denial := range turn.denials {
		// After "I cancelled these, but cannot cancel those", a later "I cannot cancel" is about those again.
		if denial.Kind == claim.Kind {
			denied &^= denial.deeds
		}
	}
	// One general verb may stand for another, as "save" does for "create". "Remove" stands only for itself.
	return denied.has(claim.deeds) || denied.has(general&^remove) && claim.deeds.isGeneral()
}
