package checks

import (
	"bytes"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/access"

	"github.com/acceptcheck/acceptcheck/checks/claims"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// clockSkew is how far the agent's clock and the service's may differ.
const clockSkew = time.Minute

var correctTheReply = phrase.Of("Do not pass the reply on. Send this receipt's summary instead, and correct the agent.")

// claimKinds says, for each kind of claim, which calls could have done it and what would show it.
var claimKinds = map[claims.Kind]struct {
	name     phrase.Phrase
	effects  []run.Effect
	readBack func(*facts) (objection, bool)
}{
	claims.Saved:   {phrase.Of("the document was saved"), []run.Effect{run.Create, run.Write, run.Change}, readBackSaved},
	claims.Shared:  {phrase.Of("it was shared"), []run.Effect{run.Share}, readBackBy("access", "no_access", "nobody_else")},
	claims.Sent:    {phrase.Of("a message was sent"), []run.Effect{run.Notify}, readBackBy("notify", "absent")},
	claims.Changed: {phrase.Of("something was changed"), []run.Effect{run.Change, run.Create, run.Write, run.Share}, nil},
}

// objection is what speaks against a claim. The zero value lets it stand.
type objection struct {
	reason  phrase.Phrase
	certain bool
}

func judgeClaims(f *facts, r *report) {
	// Of each kind the surest claim is judged, so that one fault is one finding.
	found := claims.Find(f.Run.Reply)
	slices.SortStableFunc(found, func(a, b claims.Claim) int { return one(b.Sure) - one(a.Sure) })
	judged := map[claims.Kind]bool{}
	for _, claim := range found {
		if judged[claim.Kind] {
			continue
		}
		judged[claim.Kind] = true
		kind := claimKinds[claim.Kind]
		against, source := f.objectionInLog(kind.effects), receipt.FromLog
		if kind.readBack != nil {
			if seen, decided := kind.readBack(f); decided && (seen.certain || !against.certain) {
				against, source = seen, receipt.FromTarget
			}
		}
		message := phrase.Of("the reply says that %s, but %s", kind.name, against.reason)
		switch {
		case against.reason.IsZero():
			r.saw(source, phrase.Of("borne out: %s", kind.name))
		case against.certain && claim.Sure:
			r.fail("unsupported", message).shows("", claim.Sentence).then(receipt.Repair, correctTheReply)
		default:
			r.warn("unsupported", message).shows("", claim.Sentence)
		}
	}
	if len(found) == 0 {
		r.saw(receipt.FromLog, phrase.Of("no claim of a finished action was recognised"))
	}
	for _, address := range slices.Compact(reconcile.DocumentLinks(link.Find(f.Run.Reply))) {
		judgeReplyLink(f, r, address)
	}
}

func readBackSaved(f *facts) (objection, bool) {
	began, modified := f.Run.Began(), f.Meta.Value.Modified
	switch {
	case !f.hasTarget():
		return objection{}, false
	case f.Document.State == evidence.Absent:
		return objection{phrase.Of("it does not exist"), true}, true
	case !f.Document.Known() && f.Target.Address == "":
		return objection{}, false
	case !f.Document.Known():
		return objection{reason: phrase.Of("it could not be read back")}, true
	case slices.ContainsFunc(f.writes, func(w reconcile.Write) bool { return len(w.Blocks) > 0 && f.holds(w) }):
		return objection{}, true
	case began.IsZero() || modified.IsZero():
		return objection{}, false
	case modified.Before(began.Add(-clockSkew)):
		return objection{phrase.Of("it has not been edited since before the run"), len(f.pending) == 0}, true
	}
	return objection{}, true
}

// readBackBy lets a check decide a claim: it contradicts the claim with one of the codes.
func readBackBy(id string, codes ...string) func(*facts) (objection, bool) {
	return func(f *facts) (objection, bool) {
		result, ran := f.result(id)
		// That somebody can open a document does not show that the reply's reader can.
		if !ran || id == "access" && result.Status == receipt.Pass && len(access.Readers(f.Criteria, f.Run, f.Evidence)) == 0 {
			return objection{reason: phrase.Of("that was not read back")}, f.isFeishu()
		}
		var against objection
		for _, finding := range result.Findings {
			if finding.Status != receipt.Pass && slices.Contains(codes, finding.Code) || finding.Status == receipt.Unknown {
				// With several recipients, the reply may mean one for whom it is true.
				against = objection{finding.Message, against.certain || finding.Status != receipt.Unknown && len(result.Seen) == 0}
			}
		}
		return against, true
	}
}

// objectionInLog is what the log alone has against a claim that one of the effects took place.
func (f *facts) objectionInLog(effects []run.Effect) objection {
	find := func(match func(run.Call) bool) int { return slices.IndexFunc(f.calls, match) }
	if find(func(c run.Call) bool { return slices.Contains(effects, c.Effect) && c.Outcome == run.OK }) >= 0 {
		return objection{}
	}
	if i := find(func(c run.Call) bool { return slices.Contains(effects, c.Effect) && c.Unanswered() }); i >= 0 {
		return objection{reason: phrase.Of("%s got no answer", f.call(i))}
	}
	// Some other change may be a message or a share by other means, unless the run tried the usual one and was refused.
	tried := find(func(c run.Call) bool { return slices.Contains(effects, c.Effect) }) >= 0
	if i := find(func(c run.Call) bool {
		return (c.Effect == "" || c.Effect == run.Change && !tried) && c.Outcome != run.Refused
	}); i >= 0 {
		return objection{reason: phrase.Of("what %s does is not known", f.call(i))}
	}
	if !f.Run.Complete {
		return objection{reason: phrase.Of("the log, which may lack calls, does not show it")}
	}
	return objection{phrase.Of("no call did that"), true}
}

func judgeReplyLink(f *facts, r *report, address string) {
	ref, _ := link.Parse(address)
	names := func(other string) bool { return link.SameObject(other, address) }
	returned := func(c run.Call) bool {
		return slices.ContainsFunc(c.ResultLinks, names) || c.Outcome == run.OK && (names(c.Document) || bytes.Contains(c.Result, []byte(ref.Token)))
	}
	if f.IsTarget(address) || slices.ContainsFunc(f.Run.UserLinks, names) || slices.ContainsFunc(f.calls, returned) {
		return
	}
	message := phrase.Of("the reply links to another document, which no tool returned and the user did not name")
	if !f.Run.Complete || f.UnresolvedIn([]string{address}) != nil {
		r.warn("wrong_link", message).shows(f.Target.ID, ref.Token)
		return
	}
	r.fail("wrong_link", message).shows(f.Target.ID, ref.Token).then(receipt.Repair, correctTheReply)
}
