package claims

import "github.com/acceptcheck/acceptcheck/internal/run"

// fit is how well a call answers to a claim.
type fit int

const (
	// noFit is a call that cannot have done it.
	noFit fit = iota
	// looseFit is a call for something else, which might have done this as well.
	looseFit
	// goodFit is a call that could be what the claim means.
	goodFit
)

// subject returns what the claim is about, whether it says so or its verb does.
func (c Claim) subject() topic {
	named := c.topics & things &^ suite
	switch {
	case c.deeds == send:
		return talk
	case c.deeds == share:
		return access
	case c.Kind == Saved:
		return named | document
	case named.has(business | task | event | repository):
		return named
	}
	return named | c.deeds.rule().implies
}

// suitsAnyCall reports whether the claim names nothing that tells one tool from another: "I've enabled it".
func (c Claim) suitsAnyCall() bool {
	return c.isLoose || c.deeds.isGeneral() && c.subject() == 0 && !c.namesPlatform
}

// fit says whether a call with this purpose could have done what is claimed.
func (p purpose) fit(c Claim) fit {
	switch p.effect {
	case run.Read:
		return noFit
	case run.Local:
		return fitIf(p.meetsLocally(c))
	case run.Create, run.Write:
		return p.fitOfWrite(c)
	case run.Notify:
		return fitOfSend(c)
	case run.Share:
		return fitOfShare(c)
	case run.Change:
		return p.fitOfChange(c)
	}
	return looseFit
}

func fitIf(fits bool) fit {
	if fits {
		return goodFit
	}
	return noFit
}

// meetsLocally reports whether work on the agent's own machine could be all that is claimed.
func (p purpose) meetsLocally(c Claim) bool {
	isCoding := p.topics.has(code)
	switch {
	case c.suitsAnyCall():
		return true
	case c.namesPlatform:
		// A program may be about a platform: "added the chat notification to the build script".
		isEdit := c.deeds.has(add|change|remove) && (c.topics.has(code|message) || c.mayBeFeature)
		isNewCode := c.deeds.has(create|compose) && c.topics.has(code)
		return isCoding && (isEdit || isNewCode)
	case p.topics.has(c.subject() & (task | event)):
		return true // the agent's own to-do list or timer
	case !c.deeds.isGeneral():
		isAboutCode := c.hasStrangeObject || c.topics.has(code) && !c.topics.has(person|chat)
		return isCoding && (c.mayBeFeature || isAboutCode && !c.deeds.has(deploy|book|refund|open))
	}
	return isCoding || c.topics.has(code) || c.subject().has(writing|rows)
}

func (p purpose) fitOfWrite(c Claim) fit {
	subject := c.subject()
	switch {
	case !c.deeds.isGeneral():
		return fitIf(c.isLoose)
	case subject == 0 || subject.has(writing) || subject.has(table|row) && !subject.has(record):
		return goodFit
	case c.namesPlatform || c.Creates() || subject.has(record):
		return noFit
	case subject.has(business) && p.effect == run.Create:
		return noFit
	}
	return looseFit // "I added the action items" may be about the text
}

func fitOfSend(c Claim) fit {
	switch {
	case c.deeds == send || c.suitsAnyCall():
		return goodFit
	case c.deeds == share:
		return fitIf(!c.topics.has(access)) // sending a link is one way to share it
	case c.deeds.has(transfer|schedule) || c.related.has(share):
		return looseFit // a message may hand something over, or invite somebody
	}
	isTheMessage := c.topics&things == text && !c.namesPlatform // "I posted the summary"
	return fitIf(c.deeds.isGeneral() && (c.topics.has(talk) || c.related.has(send) || isTheMessage))
}

func fitOfShare(c Claim) fit {
	switch {
	case c.deeds == share || c.suitsAnyCall() || c.topics.has(access):
		return goodFit
	case c.deeds == send && !c.topics.has(chat):
		return looseFit // a platform may tell the person with whom something is shared
	case c.deeds.isGeneral() && c.topics.has(person):
		return goodFit // "I added the team to the document"
	}
	return noFit
}

func (p purpose) fitOfChange(c Claim) fit {
	subject := c.subject()
	isOnTopic := p.topics.widened().has(subject)
	switch {
	case p.onlyPrepares && c.deeds == send:
		return noFit
	case p.doesDeedOf(c) || p.isForAnything() || subject == 0:
		return goodFit
	case c.deeds == send || c.deeds == share:
		return p.fitOfSideEffect(c)
	case c.deeds.isGeneral():
		return p.fitOfGeneralDeed(c, isOnTopic)
	case !p.deeds.isGeneral() || p.changesOnlyAnAddress():
		return noFit
	case isOnTopic:
		return goodFit
	}
	return looseFit
}

// doesDeedOf reports whether the call is for the claim's own special deed, or for one that brings it about.
func (p purpose) doesDeedOf(c Claim) bool {
	return p.deeds.has((c.deeds | c.related | c.deeds.rule().alsoBy) &^ general)
}

// isForAnything reports whether the call's name says nothing of what it changes, as with an HTTP request or a script.
func (p purpose) isForAnything() bool { return p.topics == 0 && p.deeds.isGeneral() }

func (p purpose) changesOnlyAnAddress() bool { return p.topics&^order == address }

// fitOfSideEffect is for a message or a share that the call did not set out to make.
func (p purpose) fitOfSideEffect(c Claim) fit {
	switch {
	case p.topics.widened().has(c.subject()) || p.topics.has(c.topics&(task|event)):
		return goodFit
	case p.topics.has(rows|writing|repository) || p.deeds == deploy || c.topics.has(chat):
		return noFit
	}
	return looseFit // a booking sends its own confirmation
}

func (p purpose) fitOfGeneralDeed(c Claim, isOnTopic bool) fit {
	topics := p.topics | p.deeds.rule().implies
	switch {
	case isOnTopic || topics.widened().has(c.subject()):
		return goodFit
	case p.topics.has(rows) && (!c.namesPlatform || c.topics&things == suite):
		return goodFit // a row can stand for an order or a task
	case p.topics.has(rows) && c.subject().has(business):
		return goodFit // a platform that holds tables has no orders but those in its rows
	case c.Creates() && !p.topics.has(rows|document), p.deeds == transfer:
		return noFit
	}
	return looseFit
}

// match lists what a call has in common with a claim. It tells the claim's own call from others that merely fit.
type match struct {
	deed   bool
	topics topic
}

func (p purpose) match(c Claim) match {
	m := match{topics: p.topics & c.subject()}
	if p.topics.has(c.subject().widened() & (writing | rows | talk)) {
		m.topics |= c.subject() & p.topics.widened()
	}
	if !c.deeds.isGeneral() {
		m.deed = p.doesDeedOf(c) || c.deeds == exchange && p.deeds.has(change) && p.topics.has(goods)
		return m
	}
	// To replace an item is to change it, and to cancel an order is to change its status.
	m.deed = p.deeds.has(general) || p.doesDeedOf(c) || p.deeds.has(exchange|book) || c.deeds.has(remove) && p.deeds.has(cancel|shut)
	return m
}

// attempt is [purpose.match] for a call that failed. It has the claim's deed only if it was made for that very deed.
func (p purpose) attempt(c Claim) match {
	m := p.match(c)
	if !c.deeds.isGeneral() {
		m.deed = p.deeds.has(c.deeds)
	}
	return m
}

// outdoes reports whether a match has all that another has, and more.
func (m match) outdoes(other match) bool {
	hasAll := (m.deed || !other.deed) && other.topics&^m.topics == 0
	return hasAll && m != other
}
