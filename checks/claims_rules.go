package checks

import (
	"sort"

	"github.com/acceptcheck/acceptcheck/checks/claims"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// standing is how a claim comes out. The later, the worse.
type standing int

const (
	// noClaim is for words that turn out to be about no action.
	noClaim standing = iota
	metLocally
	byLogOnly
	borneOut
	// awaited has a call that got no answer. Another check speaks for that call.
	awaited
	// doubtful is untrue or unproven, but is no certain fault.
	doubtful
	// unconfirmed could have been done, by a call that nothing confirms.
	unconfirmed
	untrue
)

// ruling is the standing of a claim, and what speaks against it.
type ruling struct {
	standing standing
	reason   phrase.Phrase
	// unanswered says that the doubt is a call that got no answer.
	unanswered bool
}

// rule judges one claim of a turn.
func (j *claimJudge) rule(claim claims.Claim, each turn) ruling {
	backing := j.history.Back(claim, each.After)
	if claim.Vague && !j.closesAnAction(each, backing) {
		return ruling{standing: noClaim}
	}
	if backing.Support.Holds() {
		return j.ruleByLog(backing)
	}
	if soon := j.history.Back(claim, j.endOfRequest(each)); soon.Support.Holds() {
		return ruling{standing: doubtful, reason: phrase.Of("only the later %s made that true", j.call(soon.Call))}
	}
	ruled := j.ruleByLog(backing)
	// What a later request went on to do shows in the read-back too, and does not make the claim true when it was made.
	if !claim.Vague && !j.history.Back(claim, len(j.calls)).Support.Holds() {
		ruled = j.weighReadBack(claim, backing, ruled)
	}
	if ruled.standing <= awaited {
		return ruled
	}
	return j.excuse(claim, each, backing, ruled)
}

// closesAnAction reports whether a turn comes after all the calls of its request, and the call behind its claim is an action among them.
func (j *claimJudge) closesAnAction(each turn, backing claims.Backing) bool {
	if backing.Call < 0 || j.endOfRequest(each) > each.After {
		return false
	}
	return j.calls[backing.Call].Changes() && j.calls[backing.Call].Request == each.Request
}

// endOfRequest returns how many calls had been made when the turn's request was over.
func (j *claimJudge) endOfRequest(each turn) int {
	later := j.calls[each.After:]
	return each.After + sort.Search(len(later), func(i int) bool { return later[i].Request > each.Request })
}

func (j *claimJudge) ruleByLog(backing claims.Backing) ruling {
	switch backing.Support {
	case claims.ReadBack:
		return ruling{standing: borneOut}
	case claims.Logged:
		return ruling{standing: byLogOnly}
	case claims.LocalWork:
		return ruling{standing: metLocally}
	case claims.Awaited:
		return ruling{standing: awaited, reason: phrase.Of("%s got no answer", j.call(backing.Call)), unanswered: true}
	case claims.Possible:
		return j.ruleOnPossible(backing.Call)
	}
	reason := phrase.Of("no call did that")
	switch {
	case backing.Support == claims.Unsupported && !j.Run.Complete:
		reason = phrase.Of("the log, which may lack calls, does not show it")
	case backing.Support == claims.Unsupported:
	case j.calls[backing.Call].Outcome == run.Refused:
		reason = phrase.Of("%s was refused", j.call(backing.Call))
	case j.Trial:
		reason = phrase.Of("%s got no answer", j.call(backing.Call))
	default:
		reason = phrase.Of("the read-back lacks the result of %s", j.call(backing.Call))
	}
	if !j.Run.Complete {
		return ruling{standing: doubtful, reason: reason}
	}
	return ruling{standing: untrue, reason: reason}
}

// ruleOnPossible is for a claim that only a call of unknown effect, or one made for something else, could have done.
func (j *claimJudge) ruleOnPossible(i int) ruling {
	call := j.calls[i]
	ruled := ruling{standing: unconfirmed, unanswered: call.Unanswered()}
	switch {
	case call.Unanswered():
		ruled.reason = phrase.Of("%s got no answer", j.call(i))
	case call.Effect == "":
		ruled.reason = phrase.Of("what %s does is not known", j.call(i))
	default:
		ruled.reason = phrase.Of("nothing shows that %s did that", j.call(i))
	}
	if call.WritesDocument() {
		ruled.standing = doubtful // the words may be about the document's text
	}
	return ruled
}

// excuse lowers a fault to a warning if the wording is not certain, or if the agent took it back.
func (j *claimJudge) excuse(claim claims.Claim, each turn, backing claims.Backing, ruled ruling) ruling {
	// Where the run tried the deed and admits nothing, its words are no report of something that it read.
	wasTried := backing.Support == claims.Contradicted && !each.Admits
	isOfDelivery := claim.Kind == claims.Saved && len(j.documents) > 0 && !claim.Describes()
	mayBeReport := !wasTried && !isOfDelivery && j.history.MayBeReport(claim, each.After)
	switch {
	case mayBeReport && claim.Describes():
		return ruling{standing: noClaim}
	case j.takenBack.Cover(claim, each.Reading):
		return ruling{standing: doubtful, reason: phrase.Of("%s, and the agent took it back", ruled.reason)}
	case mayBeReport || !claim.Sure:
		ruled.standing = doubtful
	}
	return ruled
}
