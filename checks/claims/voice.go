package claims

// voice is how a clause says that a deed was done. The later a voice stands here, the more the speaker answers for it.
type voice int

const (
	// silent does not say that it was done.
	silent voice = iota
	// hedged could as well mean something else: "it has already been cancelled".
	hedged
	// stated describes how things are, which the agent may only have looked up: "the room is booked".
	stated
	// passive tells of a deed without saying whose: "the order has been cancelled".
	passive
	// own is the speaker's own deed: "I cancelled it", "cancelled successfully".
	own
)

// voiceAt returns how the verb at i is said to be done. carried is the voice that a verb with no subject takes over.
func (c clause) voiceAt(i int, carried voice) voice {
	v := c.voiceOfParticles(i, carried)
	if v == silent && c.words[i].is(pastVerb|selfContained) {
		v = c.voiceOfPastForm(i, carried)
	}
	if v == silent || c.isUnreal(i) {
		return silent
	}
	if !c.isInThePast(i) {
		return v
	}
	if v == own {
		return hedged // it may have been done before the log begins
	}
	return silent
}

// leadUp returns the words before i that bear on it: those since the last label, or since the last 的.
func (c clause) leadUp(i int) words {
	return c.words[c.words[:i].last(label|attributive)+1 : i]
}

// isUnreal reports whether the verb at i is only planned, asked for or supposed.
func (c clause) isUnreal(i int) bool {
	leadUp := c.leadUp(i)
	if c.opener&subordinate != 0 || leadUp.has(subordinate) || c.words[i:].has(afterwards) {
		return true
	}
	// What stands before "I" belongs to another verb, as in "you will see that I cancelled it".
	if last := leadUp.last(speaker); last >= 0 && !leadUp[last].is(fronting) {
		leadUp = leadUp[last:]
	}
	return leadUp.has(plan)
}

// isInThePast reports whether the clause dates the verb at i before the run.
func (c clause) isInThePast(i int) bool {
	for at, w := range c.words {
		isOfObject := at > i && c.at(at-1).is(preposition) // "I added the figures from last week"
		if w.is(earlier) && !isOfObject && !c.datesANoun(at) {
			return true
		}
	}
	return false
}

// datesANoun reports whether the time at i belongs to a noun: "last week's report", "the earlier version", 把昨天的周报.
func (c clause) datesANoun(i int) bool {
	previous, next := c.at(i-1), c.at(i+1)
	if next.is(attributive|have) || next.topics != 0 {
		return true
	}
	isArticle := previous.is(determiner) && !previous.is(ideograph)
	return isArticle || previous.is(objectFirst)
}

// isDenied reports whether the clause says that the deed at i was not done, or did not succeed.
func (c clause) isDenied(i int) bool {
	switch {
	case c.leadUp(i).has(negation|inability) || c.has(cross):
		return true
	case c.at(0).is(unfinished|setback) && c.at(1).is(label|anyVerb): // "Failed: sent to the team"
		return true
	case c.words[i].is(pastVerb) && c.at(i+1).is(negation): // "I booked nothing"
		return true
	}
	return c.isFollowedByFailure(i)
}

// isFollowedByFailure reports whether the verb at i has a bad outcome after it: "Message sent: no", 分享失败.
func (c clause) isFollowedByFailure(i int) bool {
	const failure = setback | inability | unfinished
	for at := i + 1; at < len(c.words); at++ {
		w, next := c.words[at], c.at(at+1)
		isAfterLabel := c.at(c.before(at, adverb)).is(label)
		if isAfterLabel && w.is(failure|negation) && !next.is(unknown) {
			return true
		}
		if c.words[i].is(plainVerb) && w.is(failure) && !next.is(attributive) {
			return true
		}
	}
	return false
}

// isTicked reports whether the clause has a tick, or a cell or a predicate that is nothing but a word such as "done".
func (c clause) isTicked() bool {
	for at, w := range c.words {
		if !w.is(status) {
			continue
		}
		followsStep := c.at(at-1).is(plainVerb) && !w.is(doneAfter|ideograph) // "Import complete"
		opensCell := followsStep || c.at(c.before(at, adverb|emphasis|doneBefore)).is(label|be)
		closesCell := at == len(c.words)-1 || c.at(at+1).is(label|stop)
		if opensCell && closesCell {
			return true
		}
	}
	return c.has(tick)
}

// tickedStep returns the index of the word that names the step which a clause ticks off, or -1.
// That is a verb at either end of its label: "Create document", "Address change".
func (c clause) tickedStep() int {
	if c.has(plan | subordinate | negation) {
		return -1
	}
	first := c.after(-1, tick|label|name)
	if noun := c.after(-1, determiner|name); c.at(noun + 1).is(preposition) {
		first = max(first, noun) // "The transfer to your account is complete"
	}
	end := len(c.words)
	if at := c.words[first:].first(label | tick | stop | be | status); at >= 0 {
		end = first + at
	}
	for _, i := range []int{first, end - 1} {
		if i >= first && c.at(i).is(plainVerb|pastVerb) && !c.at(i).is(status) {
			return i
		}
	}
	return -1
}
