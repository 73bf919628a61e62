package claims

import "slices"

// No table lists every verb. This file gives a deed to a word whose neighbours leave little doubt.

// places holds where an agent puts its work.
const places = document | suite | record | chat

// withInferredVerbs returns the words of a clause, with the verbs that their context shows. It leaves its receiver as it is.
func (ws words) withInferredVerbs() words {
	for i := range ws {
		m, length := ws.inferVerb(i)
		if length == 0 {
			continue
		}
		verb := word{meaning: m, start: ws[i].start, end: ws[i+length-1].end}
		return slices.Concat(ws[:i], words{verb}, ws[i+length:])
	}
	return ws
}

// inferVerb returns the meaning of a verb that begins at i, and how many words it takes. That is 0 if none begins there.
func (ws words) inferVerb(i int) (m meaning, length int) {
	w := ws[i]
	switch {
	case w.is(endsInEd):
		return ws.inferPastForm(i)
	case w.is(be) && ws.has(emphasis) && !ws.has(pastVerb|selfContained|negation):
		return ws.inferNewState(i)
	case w.is(unknown) && ws.movesObjectToPlace(i):
		return meaning{roles: plainVerb, deeds: store}, 1
	case w.is(unknown) && w.is(ideograph) && !ws.at(i-1).is(unknown|plainVerb|otherVerb):
		return ws.inferFromParticles(i)
	}
	return meaning{}, 0
}

// inferPastForm reads a word at i that may be a past form.
func (ws words) inferPastForm(i int) (m meaning, length int) {
	isSpeakers := ws.at(ws.before(i, adverb|emphasis|have)).is(speaker)
	movesNothing := isSpeakers && ws.at(i+1).is(toward) // "I scrolled to the wiki"
	switch {
	case ws[i].deeds != 0 && isSpeakers:
		return meaning{roles: pastVerb, deeds: ws[i].deeds}, 1 // "I blocked it", but not "it was blocked"
	case ws[i].is(unknown) && !movesNothing && ws[i:].leadsToPlace() && !ws[:i].has(pastVerb|otherVerb):
		return meaning{roles: pastVerb, deeds: store}, 1 // "I organised it into a document"
	}
	return meaning{}, 0
}

// leadsToPlace reports whether the words have "to" or "into", and then name a place.
func (ws words) leadsToPlace() bool {
	at := ws.first(toward)
	return at >= 0 && ws[at:].topicsNamed().has(places)
}

// movesObjectToPlace reports whether the word at i ends the only verb between an object and a place, as in 把材料汇编进文档.
func (ws words) movesObjectToPlace(i int) bool {
	followsObject := ws[:i].has(objectFirst) && !ws[:i].has(plainVerb)
	return followsObject && ws.at(i+1).is(toward) && ws[i:].leadsToPlace()
}

// inferNewState reads "it is in the wiki now" and "Kim is now an editor". The verb "be" stands at i.
func (ws words) inferNewState(i int) (m meaning, length int) {
	next := ws.after(i, adverb|emphasis|determiner)
	isInAPlace := ws[next:].namesPlatform() || ws[next:].topicsNamed().has(document|record)
	switch {
	case ws.at(next).topics.has(access):
		return meaning{roles: resultVerb, deeds: give}, 1
	case ws.at(next).is(preposition) && isInAPlace:
		return meaning{roles: resultVerb, deeds: store}, 1
	}
	return meaning{}, 0
}

// tellsOfNewState reports whether the words say what an order, a task or an event now is or has: "ENG-4 is now In Review".
func (ws words) tellsOfNewState() bool {
	now := ws.first(emphasis | resultVerb)
	if now < 1 || ws.has(speaker|plan|negation|inability) {
		return false
	}
	hasVerb := ws[now].is(resultVerb) || ws.at(now-1).is(be) || ws.at(now+1).is(have)
	hasValue := ws.at(ws.after(now, have|preposition)).is(name | determiner)
	isOfAnObject := ws.has(identifier) || ws.topicsNamed().has(order|task|event)
	return hasVerb && hasValue && isOfAnObject
}

// inferFromParticles reads one or two unknown characters at i as a verb.
func (ws words) inferFromParticles(i int) (m meaning, length int) {
	const longestVerb = 2
	end := ws.after(i, unknown)
	if end-i > longestVerb {
		return meaning{}, 0
	}
	next := ws.at(end)
	isService := ws.at(i-1).is(speaker) && ws.at(i-1).is(listener) && ws[:i].has(doneBefore)
	isFinished := next.is(doneAfter) && !next.is(finalParticle) && (isService || ws.at(end+1).is(finalParticle))
	switch {
	case next.is(toward) && ws[end:].leadsToPlace():
		return meaning{roles: plainVerb, deeds: store}, end - i // 搬到知识库
	case isFinished && ws[:i].topicsNamed().has(things&^text), isService && next.topics.has(business):
		return meaning{roles: plainVerb, deeds: change}, end - i // 权限配好了, 已为您拦截快递
	}
	return meaning{}, 0
}
