package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/draft"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// delivered is the subject of the checks that look at one document.
type delivered struct {
	*task
	*reconcile.Target
	read    *evidence.Document
	title   string
	readers []evidence.Reader
	// whole is its blocks as they were read back. body is those that the task is about: all, or one section's.
	whole, body []document.Block
	// lacksSection says that the criteria name one section, and that it is not there.
	lacksSection bool
	// earlier is what it was like before the run, if that matters and is known.
	earlier reconcile.Earlier

	writes []reconcile.Write
	// unseenWriters are the calls that may have written to it without the log saying so.
	unseenWriters []int
	// pending lists the writes that may still land, and pendingRewrite one that could then change any text.
	pending        []reconcile.Write
	pendingRewrite *reconcile.Write

	// followed is what the run's writes add up to. It is nil if a draft was given.
	followed *draft.Draft
	// unfollowed lists the writes that are not known to have succeeded, and whose effect cannot be looked for.
	unfollowed []reconcile.Write
	// comparisons sets the document beside the given draft, or beside each stretch of the followed one.
	comparisons []comparison
	// mismatches lists what the draft check has to report.
	mismatches []mismatch
	landing    landing
}

func newDelivered(t *task, target *reconcile.Target) *delivered {
	d := &delivered{task: t, Target: target, read: t.deliverables.Evidence(target)}
	d.whole, d.title = d.read.Content.Value.Blocks, d.read.Content.Value.Title
	d.readers, d.writes = t.deliverables.Readers(target), t.deliverables.Writes(target)
	d.body, d.unseenWriters = d.whole, t.deliverables.UnseenWriters(target)
	if d.Want.Within != nil {
		section, isThere := d.findSectionIn(d.whole)
		d.body, d.lacksSection = section.body, !isThere
	}
	if !d.Again && t.deliverables.NeedsEarlier(target) {
		d.earlier = t.deliverables.EarlierState(target)
	}
	if d.read.Content.Known() {
		d.compareWithDraft()
	}
	d.landing = d.traceWrites()
	for _, w := range d.writes {
		if !d.mayStillLand(w) {
			continue
		}
		d.pending = append(d.pending, w)
		if w.Effect == run.Write && w.Mode != run.Append {
			d.pendingRewrite = &w
		}
	}
	return d
}

func everyDocument(*delivered) bool { return true }

// isTheRunsWork is false for a document that the run only shared. What that says is somebody else's business.
func isTheRunsWork(d *delivered) bool { return d.Origin != reconcile.OnlyShared }

// isOnPlatform reports whether the document is read through a service, as a file or a web page is not.
func (d *delivered) isOnPlatform() bool { return d.read.ReadAs != "" }

// wasEditedByOther reports whether somebody else is known to have edited the document since the run began.
func (d *delivered) wasEditedByOther() bool {
	return d.Run != nil && d.read.EditedByOther && !d.read.Meta.Value.Modified.Before(d.Run.Began())
}

// isNamedBy reports whether a link or an id leads to the document.
func (d *delivered) isNamedBy(address string) bool { return d.deliverables.Names(address, d.Target) }

// hasGivenDraft reports whether the user, rather than the log, supplied the draft.
func (d *delivered) hasGivenDraft() bool { return d.Draft != nil }

func (d *delivered) repair() Advice {
	message := phrase.Of("Correct %s in place, as the findings say. Do not create another document.", d.label())
	return Advice{Action: receipt.Repair, Message: message}
}

// flaw reports something that is wrong in the document itself.
func (d *delivered) flaw(r *report, code string, message phrase.Phrase) *Finding {
	return r.fail(code, message).advise(d.repair())
}

// lack is something that the read-back does not show.
type lack struct {
	code    string
	message phrase.Phrase
	// hidden says that it could stand in content that was not read.
	hidden bool
	// text is what is missing, if that is known, and from is the number of its first block in the draft.
	text []document.Block
	from int
	// resumeAt names the place from which to go on writing. The default is where the document stops.
	resumeAt phrase.Phrase
}

// hides reports whether a block of that kind could stand unseen among blocks.
func hides(blocks []document.Block, kind document.Kind) bool {
	return slices.ContainsFunc(blocks, func(b document.Block) bool { return b.MayHold(kind) })
}

// lacks reports something as missing. That is a failure, unless it may be out of sight or still on its way.
func (d *delivered) lacks(r *report, l lack) *Finding {
	if l.hidden {
		message := phrase.Of("%s, but may stand in embedded content that was not read", l.message)
		finding := r.unknown(l.code, message).orElse(d.repair())
		if unread := d.read.Content.Value.Unread; len(unread) > 0 {
			finding.because(unread[0])
		}
		return finding
	}
	finding := d.flaw(r, l.code, l.message)
	if d.Run.StoppedEarly() {
		if l.resumeAt.IsZero() {
			l.resumeAt = phrase.Of("where it stops")
		}
		message := phrase.Of("Go on writing %s from %s. Do not create another document.", d.label(), l.resumeAt)
		finding.advise(Advice{Action: receipt.Resume, Message: message, From: l.from}).Unwritten = true
	}
	couldBring := func(w reconcile.Write) bool { return w.Opaque || l.text == nil || reconcile.Overlap(l.text, w.Blocks) }
	if at := slices.IndexFunc(d.pending, couldBring); at >= 0 {
		return d.await(finding, d.pending[at].Index)
	}
	for _, w := range d.writes {
		if w.Running && couldBring(w) {
			finding.advise(d.askIfEnded(w.Index))
		}
	}
	return finding
}
