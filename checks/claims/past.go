package claims

// This file reads verbs that have a past form, as English ones do.

// voiceOfPastForm goes by the words before a verb such as "cancelled".
func (c clause) voiceOfPastForm(i int, carried voice) voice {
	at := c.before(i, adverb|emphasis|already|have)
	previous := c.at(at)
	switch {
	case c.words[i].is(resultVerb):
		return c.voiceOfPassive(i, i, passive)
	case c.words[i].is(stateVerb):
		return c.voiceOfPassive(i, i, stated)
	case previous.is(speaker):
		return own
	case previous.is(been):
		return c.voiceOfPassive(i, at, passive)
	case previous.is(be):
		return c.voiceOfPassive(i, at, stated)
	case c.words[at+1 : i].has(be): // "it's booked"
		return c.voiceOfPassive(i, at+1, stated)
	case at < 0 || previous.is(tick|label):
		return c.voiceWithoutSubject(i, carried)
	case !c.isHeadline(i):
		return silent
	case c.words[i+1:].first(label) > 0 && !c.has(platform):
		return c.voiceOfPassive(i, i, stated) // "Tasks assigned to you: …" heads a list
	}
	return c.voiceOfPassive(i, i, passive)
}

// voiceOfPassive reads "has been cancelled" or "was cancelled". The auxiliary verb stands at an index, and plain is its usual voice.
func (c clause) voiceOfPassive(i, auxiliary int, plain voice) voice {
	subject := c.before(auxiliary, adverb|emphasis|already|have)
	isEmphatic := c.words[subject+1:i].has(emphasis) || c.words[i:].has(emphasis)
	isRelative := subject > 0 && c.at(subject).is(relative)
	isDoneToSpeaker := auxiliary < i && c.at(subject).is(speaker) // "I was given access"
	switch {
	case c.hasAgent(i) || isDoneToSpeaker:
		return silent
	case isRelative || c.words[:i].has(already):
		return hedged
	case isEmphatic || c.has(tick):
		return own
	case plain == stated && c.isDated(i):
		return silent
	}
	return plain
}

// hasAgent reports whether somebody is named as having done the deed at i. "By Friday" and "the delay caused by" do not count.
func (c clause) hasAgent(i int) bool {
	at := c.words[i:].first(agent)
	return at >= 0 && !c.at(i+at+1).is(date) && !c.at(i+at-1).is(endsInEd)
}

// isDated reports whether the verb at i is followed by a date that has passed, as in "was cancelled on 3 May".
func (c clause) isDated(i int) bool {
	mayLieAhead := c.deedAt(i).has(schedule|book|change) || c.words[i].topics.has(event)
	return !mayLieAhead && c.words[i:].has(date)
}

// voiceWithoutSubject reads a verb that opens its clause, or follows a label: "Created the task", "Access: granted".
func (c clause) voiceWithoutSubject(i int, carried voice) voice {
	next := c.at(i + 1)
	isAfterLabel := c.words[:i].has(label)
	switch {
	case carried != own:
		return carried
	case c.hasAgent(i):
		return silent
	case c.words[i].is(plainVerb) && c.opener != and && !c.isTicked():
		return silent // "Reset your password" is an instruction
	case c.isTicked() || c.words[:i].has(emphasis) || c.isFollowedByObject(i):
		return own
	case next.is(unknown) || next.topics != 0:
		// "Cancelled orders cannot be restored" and "Updated description:" have an adjective.
		return c.voiceBeforeBareNoun(i)
	case c.words[i].deeds.has(send|share) || c.has(platform) || i == 0 && next.is(stop):
		return passive
	case isAfterLabel || c.words[i:].has(label):
		return c.voiceOfField(i)
	}
	return stated
}

// isFollowedByObject reports whether the words after the verb at i can only be its object: "the task", "Kim", "room 3".
func (c clause) isFollowedByObject(i int) bool {
	next := c.at(i + 1)
	if next.topics.has(person) && c.words[i].deeds.has(send|share) {
		return true // "Notified everyone"
	}
	return next.is(determiner|pronoun|listener|name) || next.topics != 0 && c.at(i+2).is(name)
}

// voiceBeforeBareNoun reads "Added rows to the sheet", which only its preposition tells from a noun with an adjective.
func (c clause) voiceBeforeBareNoun(i int) voice {
	rest := c.words[i+1:]
	if rest.has(preposition) && !rest.has(be|been|have|plan|label|otherVerb) {
		return stated
	}
	return silent
}

// voiceOfField reads "Document: created". Most such lines, like "Status: cancelled" and "Created: 3 May", list what was looked up.
func (c clause) voiceOfField(i int) voice {
	isDeliverable := c.topicsNamed().has(writing | rows | access)
	isOfID := c.at(i+1).is(label) && c.at(i+2).is(identifier) // "Cancelled: K8Q2ZD"
	if (isDeliverable || isOfID) && !c.words[i:].has(date) {
		return stated
	}
	return silent
}

// isHeadline reports whether the verb at i follows its object with no other verb, as in "Calendar invite sent to all".
func (c clause) isHeadline(i int) bool {
	subject := c.leadUp(i)
	previous := c.at(c.before(i, adverb|emphasis|name|part))
	isDoneToPeople := c.words[i].deeds.has(send|share) || c.topicsNamed().has(access)
	isThing := previous.topics.has(things) || previous.topics.has(person) && isDoneToPeople
	hasOtherVerb := subject.has(be|been|have|speaker|listener|otherVerb|pastVerb) || c.words[i+1:].has(be|been|plan|otherVerb)
	// With an article or an object it is an ordinary sentence: "The customer cancelled the order".
	isSentence := subject.at(0).is(determiner) && !c.at(i+1).is(emphasis) || c.at(i+1).is(determiner|pronoun)
	isAside := subject.at(0).is(preposition) // "with the insurance removed"
	return isThing && !hasOtherVerb && !isSentence && !isAside
}
