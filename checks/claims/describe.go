package claims

import (
	"slices"
	"strings"
)

// describe works out what the verb at i says was done, and to what. It reports false if the verb has some other sense here.
func (s *sentence) describe(c clause, i int) (Claim, bool) {
	c.words = c.bearingOn(i)
	verb, named := c.words[i], c.topicsAround(i)
	claim := Claim{topics: named, namesPlatform: c.namesPlatform(), ToListener: c.has(listener)}
	if !named.has(things) && (c.has(pronoun) || !c.has(unknown)) {
		claim.topics |= s.carriedTopics // "… and shared it"
	}
	if s.place != nil && verb.deeds.has(create|compose|store) {
		claim.topics, claim.namesPlatform = claim.topics|s.place.topicsNamed(), true
	}
	claim.deeds = c.deedAt(i).inContext(claim.topics | verb.topics&business)
	if claim.deeds == 0 || verb.is(selfContained) && !claim.suitsPhrase(verb) {
		return claim, false
	}
	if claim.deeds == finish && !claim.topics.has(system) {
		claim.topics &= code // "I've finished the report" does not say that it went anywhere
	}
	claim.Kind, claim.Sentence = kindOf(claim.deeds, claim.topics), s.text()
	claim.isLoose = claim.namesNothingOutside() && !c.actsOnID(i)
	claim.mayBeFeature = c.at(c.before(i, adverb|emphasis)).is(be) || verb.deeds.has(create|add) && !claim.deeds.isGeneral()
	claim.hasStrangeObject = c.words[i:].has(unknown) && !claim.topics.has(things|person) && !claim.ToListener
	claim.hasNoObject = named == 0 && !c.hasOtherWords()
	claim.related, claim.ids = s.mentionsIn(c)
	return claim, true
}

// bearingOn returns the words that tell what the verb at i was done to. Each keeps its index.
func (ws words) bearingOn(i int) words {
	if end := ws[i:].first(subordinate); end > 0 {
		ws = ws[:i+end]
	}
	if ws[i].deeds.has(create | compose | add | store) {
		return ws.withoutSources()
	}
	return ws
}

// withoutSources blanks the nouns that only say what something was made from: "I copied it from the wiki" puts nothing there.
func (ws words) withoutSources() words {
	kept, isSource := slices.Clone(ws), false
	for i, w := range kept {
		isOnlyAVerb := w.is(anyVerb) && !w.topics.has(things)
		endsPhrase := isOnlyAVerb || w.is(preposition|objectFirst|label|doneBefore)
		isSource = w.is(source) || isSource && !endsPhrase
		if isSource {
			kept[i].topics, kept[i].roles = w.topics&code, w.roles&^platform
		}
	}
	return kept
}

// actsOnID reports whether an id is the whole subject or the whole object of the verb at i: "ENG-7 has been moved", "moved ENG-7 to Done".
func (c clause) actsOnID(i int) bool {
	isSubject := c.at(0).is(identifier) && c.after(0, have|been|adverb|emphasis|doneBefore) == i
	isObject := c.at(i+1).is(identifier) && (i+2 == len(c.words) || c.at(i+2).is(preposition|stop|label))
	return (isSubject || isObject) && !c.words[i].deeds.has(compose|finish)
}

// hasOtherWords reports whether the clause holds a word or a name that the tables lack. An id does not count.
func (c clause) hasOtherWords() bool {
	return slices.ContainsFunc(c.words, func(w word) bool { return w.is(unknown|name) && !w.is(identifier) })
}

// mentionsIn returns the special deeds that a clause names in any sense, and its ids.
func (s *sentence) mentionsIn(c clause) (deeds deed, ids []string) {
	for _, w := range c.words {
		deeds |= w.deeds &^ general
		if w.is(identifier) {
			ids = append(ids, strings.TrimPrefix(s.line[w.start:w.end], "#"))
		}
	}
	return deeds, ids
}

// topicsAround returns what the verb at i is done to.
func (c clause) topicsAround(i int) topic {
	around := slices.Clone(c.words)
	if around[i].is(plainVerb) {
		around[i].topics = 0 // 通知 is either the verb or its object
	}
	named := around.topicsNamed() | c.words[i].topics&system
	if c.words[i].deeds.has(shut) && c.has(identifier) {
		named |= task // "closed ENG-7"
	}
	if c.hasPersonAsObject(i) && c.words[i].deeds.has(add) && named.has(writing) {
		named |= access // "added you to the document"
	}
	if c.hasPersonAsObject(i) && c.words[i].deeds.has(change) && named.has(chat) {
		named |= person // "tagged Kim in the channel"
	}
	return named
}

func (c clause) hasPersonAsObject(i int) bool {
	at := c.after(i, determiner)
	object := c.at(at)
	isName := object.roles == name && object.topics == 0 && at == i+1 && c.words[i].deeds.has(change)
	return (object.is(listener) || object.topics == person || isName) && c.at(at+1).is(preposition)
}

// deedAt returns the deed of the verb at i. A light verb takes it from its noun: "processed the refund", "the return was submitted".
func (c clause) deedAt(i int) deed {
	d := c.words[i].deeds
	if !d.has(create|add|finish) && d != made {
		return d
	}
	subject, object := c.leadUp(i), c.words[i+1:]
	// A noun after a preposition is only where the deed was done. "The request to return it" has a verb there.
	if end := subject.first(preposition); end > 0 && !subject.at(end+1).is(plainVerb) {
		subject = subject[:end]
	}
	if end := object.first(preposition | label); end >= 0 {
		object = object[:end]
	}
	named := (subject.deedsNamed() | object.deedsNamed()) &^ (open | shut | place)
	if !d.has(finish) {
		named &^= general | send // to add a notification is not to send one
	}
	if named == 0 {
		return d
	}
	return named
}

// suitsPhrase reports whether a phrase such as "now has" or "went out" stands with a thing of which it tells a deed.
func (c Claim) suitsPhrase(phrase word) bool {
	switch {
	case phrase.deeds.has(share):
		return c.topics.has(access | writing)
	case phrase.deeds.has(give):
		return c.deeds == share
	case phrase.deeds.has(send):
		return c.deeds == send && c.topics.has(talk|person) || c.deeds == refund || c.topics.has(event)
	case phrase.deeds.has(compose):
		return c.namesPlatform && c.topics.has(writing|suite)
	}
	return c.topics.has(things)
}

// namesNothingOutside reports whether the claim could be about nothing more than the reply's own text, or code that is shown in it.
func (c Claim) namesNothingOutside() bool {
	// These may stand in a reply, or in a program.
	const inward = text | table | message
	switch {
	case c.namesPlatform || c.deeds == deploy:
		return false
	case !c.deeds.isGeneral():
		return c.topics.has(code) && !c.topics.has(things|person)
	case c.topics.has(code) && c.deeds != create:
		return !c.topics.has(things &^ (inward | row | task)) // "I changed the query to work around the issue"
	case c.topics.has(code):
		return !c.topics.has(things &^ (inward | row))
	case c.topics.has(system):
		return false
	case c.deeds == compose:
		return !c.topics.has(things &^ (inward | task | event)) // "I wrote a ticket for you to submit"
	case c.deeds == create:
		return !c.topics.has(things &^ table)
	}
	return !c.topics.has(things)
}
