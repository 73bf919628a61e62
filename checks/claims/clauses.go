package claims

// longestClause bounds the words that are looked at for one verb, which keeps the time linear in a text without punctuation.
const longestClause = 64

// finite holds the words that make a clause whole.
const finite = pastVerb | endsInEd | selfContained | otherVerb | be | been | doneBefore | doneAfter | inability

// clause is a part of a statement with, as a rule, one verb.
type clause struct {
	words
	// opener is the role of the word that parts it from the clause before: [pause], [and] or [but].
	// It is also [subordinate] for "because", and [therefore] for "so". It is 0 for the first clause.
	opener role
	// inherits says that a particle marked the verb of the clause before, and may hold for this one too.
	inherits bool
}

// clauses cuts a statement at its commas and conjunctions. A table row stays whole.
func (s statement) clauses() []clause {
	var all []clause
	s.words = s.words.withoutAsides()
	start, opener := 0, role(0)
	for i, w := range s.words {
		parts := !s.isRow && partsClauses(s.words[start:i], w, s.words[i+1:])
		if !parts && i-start < longestClause {
			continue
		}
		if i > start {
			all, opener = append(all, clause{words: s.words[start:i].withInferredVerbs(), opener: opener}), 0
		}
		start = i
		if parts {
			start, opener = i+1, opener|w.roles&(pause|and|but|subordinate|therefore)
		}
	}
	if start < len(s.words) {
		all = append(all, clause{words: s.words[start:].withInferredVerbs(), opener: opener})
	}
	return all
}

// partsClauses reports whether a word stands between two clauses.
func partsClauses(before words, w word, after words) bool {
	switch {
	case w.is(pause):
		return !isOpenSubject(before, w)
	case w.is(and):
		return joinsClauses(before, after)
	}
	return w.is(but)
}

// withoutAsides drops the brackets that stand between a subject and its verb: "The chair (blue, no armrest) has been returned".
func (ws words) withoutAsides() words {
	if !ws.has(bracket) {
		return ws
	}
	kept, opened := make(words, 0, len(ws)), -1
	for i, w := range ws {
		kept = append(kept, w)
		switch {
		case !w.is(bracket):
		case opened < 0:
			opened = len(kept) - 1
		case opened > 0 && ws.at(i+1).is(have|be|doneBefore|selfContained):
			kept, opened = kept[:opened], -1
		default:
			opened = -1
		}
	}
	return kept
}

// isOpenSubject reports whether a comma or a bracket interrupts a subject: "The return of the small, gold tablet has been …".
func isOpenSubject(before words, mark word) bool {
	const closes = finite | speaker | plan | negation | report | condition | question | setback | tick | cross | label | ideograph
	return before.at(0).is(determiner) && !before.has(closes) && !mark.is(subordinate)
}

// joinsClauses tells the "and" of "saved it and told Kim" from that of "a table and a chart".
func joinsClauses(before, after words) bool {
	after = after[:min(len(after), longestClause)]
	if end := after.first(pause | but | and | stop); end >= 0 {
		after = after[:end]
	}
	opening := after.at(after.after(-1, adverb))
	isSecondVerb := before.has(doneBefore) && opening.is(plainVerb|fronting|speaker) // 已创建并分享
	return before.has(finite|speaker) && after.has(finite|plan) || isSecondVerb
}

// topicsNamed returns what the words speak of. A noun that only describes the next one, as in "task queue", does not count.
func (ws words) topicsNamed() topic {
	var named topic
	for i, w := range ws {
		isCode := w.topics.has(code) && !ws.at(i+1).topics.has(things)
		if isCode || !ws.describesNext(i) && !ws.isTheme(i) {
			named |= w.topics
		}
	}
	return named &^ system // which counts only on the verb of a claim
}

// isTheme reports whether the noun at i is only what a text is about: "a section on access", 退款流程的文档.
func (ws words) isTheme(i int) bool {
	if ws.at(i-1).is(subjectMatter) && ws[i].topics.has(access|message) && !ws[i].is(platform) {
		return true
	}
	rest := ws[i+1:]
	end := rest.first(attributive | preposition | doneBefore)
	if !rest.at(end).is(attributive) || ws[i].is(platform) {
		return false
	}
	head := rest.at(end + 1)
	if head.topics.has(writing) {
		return true
	}
	isOtherNoun := head.topics == 0 && !head.is(part|plainVerb)
	return ws[i].topics.has(writing) && end == 0 && isOtherNoun // 文档的要点
}

// describesNext reports whether the word at i is the first part of a longer noun.
func (ws words) describesNext(i int) bool {
	w, next := ws[i], ws.at(i+1)
	if next.is(attributive) {
		return ws.at(i + 2).topics.has(code)
	}
	switch {
	case w.is(name) || next.is(name|part|pastVerb|doneAfter):
		return false
	case next.is(unknown):
		return !next.is(ideograph) // without spaces, an unknown character may as well begin a verb
	case w.topics.has(access) && next.topics.has(text):
		return true // "the access section"
	case w.topics.has(suite|access|chat) || next.is(plainVerb):
		return next.topics.has(code) && !next.is(plainVerb)
	}
	// "Meeting notes" are no meeting, but an "order address" is still about the order.
	return next.topics&^(person|system) != 0 && !next.topics.has(w.topics.widened())
}

// namesPlatform reports whether the words name a service as the place of something, and not as in "a wiki parser".
func (ws words) namesPlatform() bool {
	for i, w := range ws {
		if w.is(platform) && !ws.describesNext(i) {
			return true
		}
	}
	return false
}

// deedsNamed returns the deeds that the words name as nouns, as in "the return request".
func (ws words) deedsNamed() deed {
	var named deed
	for i, w := range ws {
		if w.is(plainVerb) && !ws.describesNext(i) && !ws.isTheme(i) && !ws.at(i+1).is(attributive) {
			named |= w.deeds
		}
	}
	return named
}
