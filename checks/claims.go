package checks

import (
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/checks/claims"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

var correctTheReply = phrase.Of("Do not pass the reply on. Send this receipt's summary instead, and correct the agent.")

var claimNames = map[claims.Kind]phrase.Phrase{
	claims.Saved:   phrase.Of("the document was saved"),
	claims.Shared:  phrase.Of("it was shared"),
	claims.Sent:    phrase.Of("a message was sent"),
	claims.Record:  phrase.Of("a record was written"),
	claims.Task:    phrase.Of("a task was created or changed"),
	claims.Event:   phrase.Of("an event was booked or changed"),
	claims.Changed: phrase.Of("something was changed"),
}

func hasReply(t *task) bool { return t.Run != nil && (t.Run.Reply != "" || len(t.Run.Turns) > 0) }

// claimJudge holds each claim of a run against its calls, and against what was read back.
type claimJudge struct {
	*task
	r       *report
	history *claims.History
	// readBacks holds what the read-back says to each sort of claim, once that has been worked out.
	readBacks map[readBackQuestion]ruling
	// takenBack holds what the turns after the one that is being judged take back.
	takenBack claims.Retractions
}

// ruledClaim is a claim of a turn, and its ruling.
type ruledClaim struct {
	claims.Claim
	ruling
	// turn is the turn's number, from 1. It is 0 for the closing reply.
	turn int
}

func judgeClaims(t *task, r *report) {
	j := &claimJudge{task: t, r: r, readBacks: map[readBackQuestion]ruling{}}
	titles := make([]string, len(t.documents))
	for i, d := range t.documents {
		titles[i] = d.title
	}
	turns := readTurns(t.Run, t.Parse, titles)
	if slices.ContainsFunc(turns, func(each turn) bool { return len(each.Claims) > 0 }) {
		j.history = claims.NewHistory(t.calls, j.results())
	}
	var ruled []ruledClaim
	for i, each := range slices.Backward(turns) {
		number := i + 1
		if number > len(t.Run.Turns) {
			number = 0
		}
		ruled = append(ruled, j.judgeTurn(each, number)...)
		j.takenBack.Add(each.Reading)
	}
	j.reportAll(ruled)
	judgeReplyLinks(t, r)
}

// results returns how each call ended, going by the read-backs of the other checks where there are any.
func (j *claimJudge) results() func(int) claims.Result {
	landed := map[int]receipt.Landed{}
	for _, d := range j.documents {
		maps.Copy(landed, d.landedWrites())
	}
	for _, id := range j.r.check.Requires {
		for _, result := range j.r.required[id] {
			maps.Copy(landed, result.landed)
		}
	}
	return func(i int) claims.Result {
		switch {
		case landed[i] == receipt.Yes:
			return claims.Shown
		case landed[i] == receipt.No && j.madeADocument(j.calls[i]):
			return claims.Shown // it is there, and the draft check speaks for the text that it lacks
		case landed[i] == receipt.No && j.calls[i].Outcome != run.Refused:
			return claims.Lost
		case j.Trial && j.calls[i].Unanswered():
			return claims.Refused
		}
		return claims.ResultByLog(j.calls[i])
	}
}

// madeADocument reports whether a call succeeded in creating one of the documents, and that was read back.
func (j *claimJudge) madeADocument(call run.Call) bool {
	isIt := func(d *delivered) bool { return d.read.Content.Known() && d.isNamedBy(call.Document) }
	return call.Effect == run.Create && call.Outcome == run.OK && slices.ContainsFunc(j.documents, isIt)
}

// judgeTurn returns the worst claim of each kind, so that one fault is one finding.
func (j *claimJudge) judgeTurn(each turn, number int) (worst []ruledClaim) {
	for _, claim := range each.Claims {
		ruled := ruledClaim{Claim: claim, ruling: j.rule(claim, each), turn: number}
		at := slices.IndexFunc(worst, func(other ruledClaim) bool { return other.Kind == claim.Kind })
		switch {
		case ruled.standing == noClaim:
		case at < 0:
			worst = append(worst, ruled)
		case ruled.standing > worst[at].standing:
			worst[at] = ruled
		}
	}
	return worst
}

// reportAll reports each fault, and each sort of claim that holds once.
func (j *claimJudge) reportAll(ruled []ruledClaim) {
	type sortOfClaim struct {
		kind     claims.Kind
		standing standing
	}
	seen := map[sortOfClaim]bool{}
	for _, each := range ruled {
		key, name := sortOfClaim{kind: each.Kind, standing: each.standing}, claimNames[each.Kind]
		switch {
		case each.standing > borneOut:
			j.reportFault(each)
		case seen[key]:
		case each.standing == borneOut:
			j.r.saw(receipt.FromTarget, phrase.Of("borne out: %s", name))
		case each.standing == byLogOnly:
			j.r.saw(receipt.FromLog, phrase.Of("by the log only: %s", name))
		case each.standing == metLocally:
			j.r.saw(receipt.FromLog, phrase.Of("met by local work: %s", name))
		}
		seen[key] = true
	}
	if len(j.r.seen) == 0 && len(j.r.findings) == 0 {
		j.r.saw(receipt.FromLog, phrase.Of("no claim of a finished action was recognised"))
	}
}

func (j *claimJudge) reportFault(each ruledClaim) {
	message := phrase.Of("the reply says that %s, but %s", claimNames[each.Kind], each.reason)
	var finding *Finding
	switch {
	case each.standing == untrue:
		finding = j.r.fail("unsupported", message).then(receipt.Repair, correctTheReply)
	case each.standing == doubtful:
		finding = j.r.warn("unsupported", message)
	case each.standing == unconfirmed && !j.IsTold():
		finding = j.r.unknown("unconfirmed", message).orElse(Advice{Action: receipt.Repair, Message: correctTheReply})
	default:
		finding = j.r.warn("unconfirmed", message)
	}
	finding.shows("", each.Sentence).Unanswered = each.unanswered
	if each.turn > 0 {
		finding.at(phrase.Of("turn %d", each.turn))
	}
}
