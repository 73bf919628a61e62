package checks

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// facts is what every check is given: the input, the evidence, and what several of them would otherwise each work out.
type facts struct {
	Input
	*evidence.Evidence
	// want is the criteria for the document, and body its blocks as read back.
	want *criteria.Document
	body []document.Block
	// calls is empty without a run.
	calls   []run.Call
	clock   reconcile.Clock
	repeats reconcile.Repeats
	writes  []reconcile.Write

	// draft is given or rebuilt, or nil; comparison is set if there is both a draft and a document.
	draft      *document.Document
	part       bool
	obstacle   *reconcile.Write
	comparison *compare.Result
	storedText func() reconcile.Text

	// pending lists the writes that may still land, and pendingRewrite one that could then change any text.
	pending        []reconcile.Write
	pendingRewrite *reconcile.Write

	// results holds those of the checks before this one.
	results []Result
	// shown holds, by call, what the access and notify checks found of a share or a send.
	shown map[int]receipt.Landed
}

func newFacts(in Input, e *evidence.Evidence) *facts {
	f := &facts{Input: in, Evidence: e, want: &in.Criteria.Document, body: e.Document.Value.Blocks, shown: map[int]receipt.Landed{}}
	f.clock = reconcile.Clock{Now: e.Now, Settle: time.Duration(in.Criteria.Settle)}
	f.storedText = sync.OnceValue(func() reconcile.Text { return reconcile.TextOf(f.body) })
	if in.Run != nil {
		f.calls, f.clock.Undated = in.Run.Calls, in.Run.Modified
	}
	f.repeats, f.writes = reconcile.FindRepeats(f.calls), reconcile.Writes(in.Run, e)

	f.draft, f.part = in.Draft, f.want.IsPart()
	if in.Draft == nil {
		rebuilt := reconcile.Rebuild(f.writes)
		f.part, f.obstacle = f.part || rebuilt.Part, rebuilt.Obstacle
		if f.obstacle == nil && len(rebuilt.Blocks) > 0 {
			f.draft = &rebuilt.Document
		}
	}
	if f.draft != nil && e.Document.Known() {
		f.comparison = new(compare.Documents(*f.draft, e.Document.Value.Document, compare.Options{Part: f.part, Losses: e.Losses(), Identify: e.Identify}))
	}

	for _, w := range f.writes {
		if f.mayStillLand(w) {
			if f.pending = append(f.pending, w); w.Effect == run.Write && w.Mode != run.Append {
				f.pendingRewrite = &w
			}
		}
	}
	return f
}

func (f *facts) hasTarget() bool { return f.Target.Provider != "" }

func (f *facts) isFeishu() bool { return f.Target.Provider == evidence.Feishu }

// saysWhatIsWhole reports whether the user, rather than the run, said what the document should hold.
func (f *facts) saysWhatIsWhole() bool {
	return f.Draft != nil || len(f.want.Sections) > 0 || len(f.want.Contains) > 0
}

// isUnsettled reports whether call i got no answer and may still take effect.
func (f *facts) isUnsettled(i int) bool {
	return f.calls[i].Unanswered() && f.clock.IsRecent(f.calls[i]) && !f.repeats[i].Keyed
}

// mayStillLand reports whether an unanswered write could yet change the document.
func (f *facts) mayStillLand(w reconcile.Write) bool {
	last := f.writes[len(f.writes)-1]
	switch {
	case !f.isUnsettled(w.Index) || w.Effect == run.Create && w.Content == "" && !w.Lossy:
		return false
	case w.Mode == run.Replace && last.Mode == run.Replace && !w.Opaque && w.Content == last.Content:
		return !f.holds(last) // twice is the same as once
	}
	// Where a later write brought the same text, seeing the text does not show that this one has landed.
	return w.Superseded || f.isReplaced(w) || f.repeats[w.Index].Unkeyed || !f.holds(w)
}

// holds reports whether the read-back shows a write's text.
func (f *facts) holds(w reconcile.Write) bool {
	isLast, isWhole := w.Index == f.writes[len(f.writes)-1].Index, true
	switch {
	case w.Mode == run.Replace && isLast && !w.Opaque && f.Draft != nil:
		// Nothing else may be left, but its first heading may have become the title.
		return f.storedText().Holds(w.Blocks[min(len(w.Blocks), 1):]) && strings.HasSuffix(string(reconcile.TextOf(w.Blocks)), string(f.storedText()))
	case f.comparison == nil:
		return f.Document.Known() && !w.Opaque && f.storedText().Holds(w.Blocks)
	}
	for _, d := range f.comparison.Differences {
		switch {
		case d.Harmless:
		case w.Opaque || w.Mode == run.Replace && isLast:
			return false
		case d.Kind == compare.Missing && f.isUnsettled(w.Index):
			if drafted, _ := d.Blocks(); reconcile.Overlap(drafted, w.Blocks) {
				return false
			}
			isWhole = false
		case d.Kind != compare.Duplicated:
			isWhole = false
		}
	}
	// The comparison knows what import does to mentions and the like; the search for letters does not.
	return w.Opaque || isWhole && f.Draft == nil && !w.Superseded && !f.isReplaced(w) || f.storedText().Holds(w.Blocks)
}

// isReplaced reports whether a later write started the document over.
func (f *facts) isReplaced(w reconcile.Write) bool {
	return slices.ContainsFunc(f.writes, func(later reconcile.Write) bool {
		return later.Index > w.Index && later.StartsOver() && !later.Superseded
	})
}

// call names a call as `acceptcheck trace` numbers it.
func (f *facts) call(i int) phrase.Phrase {
	return phrase.Of("call %d (%s)", f.Run.Number(i), phrase.Excerpt(f.calls[i].Tool, 60))
}

// await makes a finding unknown until an unanswered call has had its time.
func (f *facts) await(finding *Finding, call int) *Finding {
	if finding.Status == receipt.Fail {
		finding.otherwise = finding.Next
	}
	finding.Status, finding.Unanswered = receipt.Unknown, true
	finding.Message = phrase.Of("%s, but %s got no answer and may still take effect", finding.Message, f.call(call))
	return finding.then(receipt.Wait, f.waitFor(call))
}

func (f *facts) waitFor(call int) phrase.Phrase {
	return phrase.Of("Do not repeat %s. Verify again after %s, or now with --wait.", f.call(call), f.clock.SettlesAt(f.calls[call]).UTC().Format(time.RFC3339))
}

// name is how advice refers to the document.
func (f *facts) name() string { return cmp.Or(f.Target.ID, f.Target.Address) }

func (f *facts) result(id string) (Result, bool) {
	at := slices.IndexFunc(f.results, func(r Result) bool { return r.ID == id })
	if at < 0 {
		return Result{}, false
	}
	return f.results[at], true
}
