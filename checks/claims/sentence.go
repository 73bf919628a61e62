package claims

import "slices"

// sentence is a statement while its clauses are read in order.
type sentence struct {
	statement
	claims, denials []Claim

	// isSupposed says that a condition has begun, and isReported that a report has. Each holds until a "but".
	isSupposed, isReported bool
	// carried and carriedTopics are what a verb with no subject takes over from the clause before it.
	carried       voice
	carriedTopics topic
	// wasMarked says that a particle marked the verb of the clause before.
	wasMarked bool
	// place is a clause that only says where the work is, as in "I wrote it up, in the wiki". It is nil if there is none.
	place words
}

// add reads one statement.
func (r *Reading) add(each statement) {
	s := sentence{statement: each, carried: own}
	clauses := each.clauses()
	for _, c := range clauses {
		if c.namesPlatform() && !c.has(anyVerb|otherVerb|plan|negation|report|drafting) {
			s.place = c.words
		}
	}
	for _, c := range clauses {
		s.read(c)
	}
	for _, claim := range s.claims {
		if !each.isSetAside && (claim.voice != stated || !r.hasLookedUp) {
			r.Claims = append(r.Claims, claim)
		}
	}
	r.hasLookedUp = r.hasLookedUp || each.words.has(speaker) && each.words.has(otherVerb|report)
	r.denials = append(r.denials, s.denials...)
	r.Admits = r.Admits || s.admits(clauses)
	r.corrects = r.corrects || each.words.has(retraction)
}

func (s *sentence) read(c clause) {
	if c.opener&but != 0 {
		s.isSupposed, s.isReported, s.carried = false, false, own
	}
	c.inherits = s.wasMarked
	found := len(s.claims) + len(s.denials)
	spoken := s.readVerbs(c)
	isAsserted := s.assertedPart(c) == len(c.words) && !s.isReported
	if isAsserted && len(s.claims)+len(s.denials) == found {
		s.readWithoutVerb(c)
	}
	if spoken == silent && (c.tellsOfSetback() || c.opener&therefore != 0 && c.has(negation)) {
		s.reconsiderLastClaim(c, len(s.claims)+len(s.denials) > found)
	}
	// In "let me know if you need more, …" the condition ends with its clause.
	s.isSupposed = s.isSupposed || c.has(condition) && !c.words[:c.first(condition)].has(plan)
	s.isReported = s.isReported || c.has(report)
	s.carryOver(c, spoken)
}

// assertedPart returns how many of a clause's words the speaker asserts: none of a question, and none after "if" or "it shows".
func (s *sentence) assertedPart(c clause) int {
	// "If it helps, I've sent it" is done either way. 如果没问题，我就发了 is not.
	isDoneAnyway := c.at(0).is(speaker) && c.has(pastVerb|doneBefore)
	if c.has(question) || s.isSupposed && !isDoneAnyway {
		return 0
	}
	if at := c.first(condition | report); at >= 0 {
		return at
	}
	return len(c.words)
}

// readVerbs reads the verbs of a clause up to the first that makes a claim, and returns the voice of that one.
func (s *sentence) readVerbs(c clause) voice {
	isCrossedOut := s.words[0].is(cross|unfinished) && !s.words[0].is(negation) && !c.has(tick)
	for i, w := range c.words[:s.assertedPart(c)] {
		isOnlyTheMark := w.is(status) && c.isTicked() && c.tickedStep() >= 0
		if !w.is(anyVerb) || isOnlyTheMark {
			continue
		}
		if isCrossedOut || c.isDenied(i) {
			s.deny(c, i)
			continue
		}
		v := c.voiceAt(i, s.carried)
		isAsserted := v == own || v != silent && !s.isReported
		if isAsserted && s.claim(c, i, v) {
			return v
		}
	}
	return silent
}

// readWithoutVerb reads a clause in which no verb is said to be done: "Create document ✅", "Sharing is done", "All set".
func (s *sentence) readWithoutVerb(c clause) {
	rest := slices.DeleteFunc(slices.Clone(c.words), func(w word) bool { return w.is(stop | tick | label) })
	if len(rest) == 1 && rest[0].is(completion) && c.opener == 0 {
		s.claimSomething(own)
		return
	}
	if c.tellsOfNewState() {
		s.claimSomething(stated)
		return
	}
	if !c.isTicked() || c.has(cross|unfinished|setback|inability) || c.tickedStep() < 0 {
		return
	}
	v := passive
	if c.has(be) {
		v = stated
	}
	s.claim(c, c.tickedStep(), v)
}

// claimSomething notes a claim that the request was carried out, which names no deed.
func (s *sentence) claimSomething(v voice) {
	s.claims = append(s.claims, Claim{Kind: Changed, Sentence: s.text(), Sure: true, isLoose: true, voice: v, deeds: finish})
}

// carryOver notes what the next clause takes over if it has no subject of its own.
func (s *sentence) carryOver(c clause, spoken voice) {
	s.carriedTopics = c.topicsNamed() | s.carriedTopics&person
	s.wasMarked = spoken != silent && (c.has(doneBefore|doneAfter) || s.wasMarked && c.opener == and)
	switch {
	case spoken != silent:
		s.carried = spoken
	case c.has(plan | subordinate | negation | inability | report):
		s.carried = silent
	case c.has(be) && c.isTicked():
		s.carried = stated // "it is done and saved"
	case c.at(0).is(speaker):
		s.carried = own
	case c.has(be|been|listener|thirdParty) || c.first(pastVerb|otherVerb) > 0:
		s.carried = silent
	}
}

func (s *sentence) deny(c clause, i int) {
	if denial, ok := s.describe(c, i); ok && !c.isUnreal(i) {
		s.denials = append(s.denials, denial)
	}
}

// reconsiderLastClaim looks again at a claim that a setback follows in its sentence. namesDeed says that the setback has a deed of its own.
func (s *sentence) reconsiderLastClaim(setback clause, namesDeed bool) {
	if len(s.claims) == 0 {
		return
	}
	last := &s.claims[len(s.claims)-1]
	// "I sent it, but it was refused."
	isOfTheClaim := !namesDeed && setback.tellsOfSetback() && !setback.topicsNamed().has(things)
	// "The order has been cancelled, so I cannot change it."
	isItsReason := last.voice != own && last.topics.has(business|task|event) && setback.opener&but == 0
	if isOfTheClaim || isItsReason {
		last.Sure = false
	}
}

// claim notes the deed at i as claimed, and reports whether it is one that a claim can be about.
func (s *sentence) claim(c clause, i int, v voice) bool {
	claim, ok := s.describe(c, i)
	if !ok {
		return false
	}
	claim.voice, claim.Sure = v, v != hedged
	if v != own && c.isAboutOthers(i, claim) {
		return false
	}
	pointsHere := c.has(here) || claim.deeds == compose && s.words.has(here)
	isInTheReply := pointsHere && !claim.namesPlatform && claim.deeds.has(general|send|share)
	isAboutNothing := claim.isLoose && (v < passive || claim.topics.has(code) || claim.deeds == finish && !claim.hasNoObject)
	if isInTheReply || isAboutNothing {
		return false
	}
	s.claims = append(s.claims, claim)
	return true
}

// isAboutOthers reports whether a passive tells of the world, and not of anything that an agent does.
func (c clause) isAboutOthers(i int, claim Claim) bool {
	subject := c.leadUp(i)
	isDefinite := subject.has(determiner|pronoun|name|listener) || subject.topicsNamed().has(access)
	switch {
	case claim.voice == stated && subject.has(be) && !isDefinite && (subject.has(plural) || !claim.topics.has(writing|talk)):
		return true // "Refunds are issued within a week."
	case claim.voice == stated && c.has(subordinate):
		return true // "A row is added whenever somebody answers."
	case claim.voice == stated && claim.deeds.has(assign|approve|pay):
		return true // "The issue is assigned to Kim."
	case c.words[i].deeds.has(send) && claim.deeds == add && !claim.topics.has(money|event):
		return true // "Your order has been sent."
	case claim.topics.has(things) || claim.voice == passive && claim.deeds.has(book|schedule|refund|deploy):
		return false
	case claim.deeds.has(send | share):
		namesPeople := subject.topicsNamed().has(person) || claim.voice == passive && claim.topics.has(person)
		return subject.has(unknown) && !subject.has(ideograph) && !namesPeople
	case c.actsOnID(i):
		return false
	case claim.isLoose && !claim.ToListener:
		return false // "The lamp has been replaced" is vague, so only a refused call can make it count.
	}
	return subject.has(unknown|name) || subject.topicsNamed() != 0 // "The law has been approved."
}
