package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// lack is something that the read-back does not show.
type lack struct {
	code    string
	message phrase.Phrase
	// hidden says that it could stand in content that was not read.
	hidden bool
	// text is what is missing, if that is known, and from the number of its first block in the draft.
	text []document.Block
	from int
	// resumeAt names the place from which to go on writing.
	resumeAt phrase.Phrase
}

// hides reports whether a block of that kind could stand unseen among blocks.
func hides(blocks []document.Block, kind document.Kind) bool {
	return slices.ContainsFunc(blocks, func(b document.Block) bool { return b.MayHold(kind) })
}

// lacks reports it: as a failure, unless it may be out of sight or still on its way.
func (f *facts) lacks(r *report, l lack) *Finding {
	if l.hidden {
		finding := r.unknown(l.code, phrase.Of("%s, but may stand in embedded content that was not read", l.message))
		if unread := f.Document.Value.Unread; len(unread) > 0 {
			finding.because(unread[0])
		}
		finding.otherwise = f.repair()
		return finding
	}
	finding := r.fail(l.code, l.message)
	finding.Next = f.repair()
	if f.Run.StoppedEarly() {
		finding.then(receipt.Resume, phrase.Of("Go on writing %s from %s. Do not create another document.", f.name(), l.resumeAt)).Next.From = l.from
	}
	for _, w := range f.writes {
		pending := slices.ContainsFunc(f.pending, func(p reconcile.Write) bool { return p.Index == w.Index })
		if !pending && !w.Running || !w.Opaque && l.text != nil && !reconcile.Overlap(l.text, w.Blocks) {
			continue
		}
		if pending {
			return f.await(finding, w.Index)
		}
		finding.then(receipt.Confirm, f.askIfEnded(w.Index))
	}
	return finding
}

func (f *facts) askIfEnded(call int) phrase.Phrase {
	return phrase.Of("Ask a person whether %s has ended. It was still running, so repeating it could make it take effect twice.", f.call(call))
}

func (f *facts) repair() Advice {
	return Advice{Action: receipt.Repair, Message: phrase.Of("Correct %s in place, as the findings say. Do not create another document.", f.name())}
}

// flaw reports something that is wrong in the document itself.
func (f *facts) flaw(r *report, code string, message phrase.Phrase) *Finding {
	finding := r.fail(code, message)
	finding.Next = f.repair()
	return finding
}
