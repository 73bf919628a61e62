// Package draft follows a run's writes to one document, and works out what the document should now hold.
//
// It replays each write as it was intended, whatever came of it. The result is a list of parts, each a block
// that knows which call it came from. What the log does not tell is kept in three ways:
//
//   - A gap stands where text is known to be, but not what it says: the document as it was before the run, or a body
//     that the log does not hold.
//   - A loose stretch is text that a call sent to a place that is not known. It must stand somewhere.
//   - A blurred part is one that a call which cannot be followed may have changed or removed.
//
// So a call that cannot be followed costs certainty only about what it could have touched.
package draft

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// NoCall stands where the index of a call would, if there is none.
const NoCall = -1

// Draft is what a run's writes add up to.
type Draft struct {
	// Placed is the document in order, as far as that is known.
	Placed Stretch
	Loose  []*Stretch
	// Removed lists the text that edits took away.
	Removed []Removal
	// Unfollowed lists the failed or unanswered writes of which too little is known to look for their effect.
	Unfollowed []reconcile.Write
	// Unsure lists the edits that must have changed one of some known parts, although it is not known how.
	Unsure []int
	// Obstacle is the last call whose text the log does not hold, or NoCall.
	Obstacle int
	// AddedAnywhere is the last call that may have put unknown text at an unknown place, or NoCall.
	AddedAnywhere int
	// OnlyAppended says that there were writes, and that each added to the end of what was there before the run.
	OnlyAppended bool

	// changedAnywhere is the last call so far that may have changed any part.
	changedAnywhere int
	// sent holds the appends and insertions since text was last taken away, and lastSent the latest of them.
	sent     map[string]bool
	lastSent string
	// spares holds the keys of text that was sent twice and counts once, so that the document may have a copy too many.
	spares []string
	edits  int
}

// Stretch is a series of parts that follow one another.
type Stretch struct {
	Parts []Part
	// IsInline says that a loose stretch may be only some words within a block, and not blocks of its own.
	IsInline bool
	// IsDoubtful says that its text may have been misread, as a piece of markup can be.
	IsDoubtful bool

	// joined holds the parts' keys during a search, and starts where each begins. They are kept to spare the next search its memory.
	joined []byte
	starts []int
}

// Part is one block of a draft.
type Part struct {
	document.Block
	Origin Origin
	// Call is the last call that sent or edited it. It is NoCall for what was there before the run.
	Call int
	// BlurredBy is a later call that may have changed it in a way that is not known, or NoCall.
	BlurredBy int
	// KindIsGuessed says that an edit gave its words, and left it to the platform which kind of block holds them.
	KindIsGuessed bool
	// Was and Added are set for an Edited part: the blocks that it was made from, and the text that edits put in.
	Was, Added []document.Block

	// key is its text as selections are matched with it. It is filled in when it is first needed.
	key string
}

// Origin says where a part's text comes from.
type Origin int

// The origins.
const (
	// Sent is the run's own text.
	Sent Origin = iota
	// Earlier was there before the run.
	Earlier
	// Edited was there before the run, which changed some of its words.
	Edited
	// Gap is any number of blocks whose text is not known. Its own block is blank.
	Gap
)

// Removal is text that an edit took away.
type Removal struct {
	Blocks []document.Block
	Call   int
	// IsUnplaced says that it stood in a gap, so that only a search shows whether it is gone.
	IsUnplaced bool
	// IsOnlyCopy says that, by the rules of the edit, the same text stood nowhere else.
	IsOnlyCopy bool
	// IsHeading says that it was selected as a heading, so that the same words in a sentence are another text.
	IsHeading bool
}

// Follow replays writes on a document's earlier state, which is nil if it is not known.
func Follow(writes []reconcile.Write, earlier *document.Document) *Draft {
	d := newDraft()
	if earlier == nil {
		d.Placed.Parts = []Part{gap(NoCall)}
	} else {
		d.Placed.Parts = partsOf(earlier.Blocks, Earlier, NoCall)
	}
	for _, w := range writes {
		if w.Superseded && !d.isStillToDo(w) {
			d.passOver(w)
		} else {
			d.apply(w)
		}
	}
	d.BlurAllBefore(d.changedAnywhere)
	d.OnlyAppended = OnlyAppend(writes)
	return d
}

// OnlyAppend reports whether there are writes, and none changes text except by adding to its end.
func OnlyAppend(writes []reconcile.Write) bool {
	isNoAppend := func(w reconcile.Write) bool { return w.StartsOver() || w.Mode != run.Append && !isRestyle(w) }
	return len(writes) > 0 && !slices.ContainsFunc(writes, isNoAppend)
}

func newDraft() *Draft {
	return &Draft{Obstacle: NoCall, AddedAnywhere: NoCall, changedAnywhere: NoCall, sent: map[string]bool{}}
}

func (d *Draft) apply(w reconcile.Write) {
	if w.StartsOver() {
		*d = *newDraft()
	}
	if isRestyle(w) || d.isSentAgain(w) {
		return
	}
	if w.Opaque {
		d.Obstacle = w.Index
		d.noteIfFailed(w)
	}
	// Among text that is not known, a picture or a few words may be found that a refused call never put there.
	if w.Outcome == run.Refused && w.Mode == run.Append && !IsTelling(w.Blocks) && !d.KnowsStart() {
		d.noteIfFailed(w)
	}
	if w.StartsOver() || w.Mode == run.Append {
		d.Placed.Parts = append(d.Placed.Parts, partsSentBy(w)...)
		return
	}
	d.edit(w)
}

// isStillToDo reports whether a failed edit's own place is as it was, so that the later write with its text was for another place.
func (d *Draft) isStillToDo(w reconcile.Write) bool {
	return w.MayHaveMissed && d.edits < MaxEdits && len(d.find(readFragment(w.Dialect, w.Edit.Text+w.Edit.Heading+w.Edit.Blocks))) == 1
}

// passOver notes what a write may have left, although a later one took its place.
func (d *Draft) passOver(w reconcile.Write) {
	if w.Unanswered() {
		d.spares = append(d.spares, keyOfBlocks(w.Blocks))
	}
	if w.MayHaveMissed && w.Edit.Text != "" && w.Edit.Until == "" {
		d.Removed = append(d.Removed, Removal{Blocks: readFragment(w.Dialect, w.Edit.Text).blocks, Call: w.Index, IsUnplaced: true})
	}
}

func isRestyle(w reconcile.Write) bool { return w.Edit != nil && w.Edit.Operation == run.Restyle }

// isInsertion reports whether a write is an edit that takes nothing away.
func isInsertion(w reconcile.Write) bool {
	return w.Edit != nil && (w.Edit.Operation == run.InsertBefore || w.Edit.Operation == run.InsertAfter)
}

// isSentAgain reports whether a write only repeats an earlier one, and notes it for later ones.
func (d *Draft) isSentAgain(w reconcile.Write) bool {
	onlyAdds := w.StartsOver() || w.Mode == run.Append || isInsertion(w)
	if !onlyAdds {
		clear(d.sent)
		d.lastSent = ""
		return false
	}
	identity := strings.TrimSpace(w.Content)
	if isInsertion(w) {
		identity += w.Edit.Text + w.Edit.Heading + w.Edit.Blocks
	}
	// Two pictures, or two bodies that the log lacks, look alike without being the same. A short line may rightly stand in two places.
	hasWords := !w.Opaque && reconcile.LettersOf(w.Blocks) != ""
	isAgain := hasWords && (identity == d.lastSent || d.sent[identity] && IsLong(w.Blocks))
	d.sent[identity], d.lastSent = true, identity
	if isAgain {
		d.spares = append(d.spares, keyOfBlocks(w.Blocks))
	}
	return isAgain
}

func (d *Draft) noteIfFailed(w reconcile.Write) {
	isNoted := len(d.Unfollowed) > 0 && d.Unfollowed[len(d.Unfollowed)-1].Index == w.Index
	// A create that failed is the target check's to judge.
	if w.Outcome != run.OK && w.Effect == run.Write && !isNoted {
		d.Unfollowed = append(d.Unfollowed, w)
	}
}

func partsSentBy(w reconcile.Write) []Part {
	if w.Opaque {
		return []Part{gap(w.Index)}
	}
	return partsOf(w.Blocks, Sent, w.Index)
}

func partsOf(blocks []document.Block, origin Origin, call int) []Part {
	parts := make([]Part, len(blocks))
	for i, block := range blocks {
		parts[i] = Part{Block: block, Origin: origin, Call: call, BlurredBy: NoCall}
	}
	return parts
}

func gap(call int) Part {
	return Part{Block: document.Block{Kind: document.Paragraph}, Origin: Gap, Call: call, BlurredBy: NoCall}
}

// IsGap reports whether the part stands for text that is not known.
func (p Part) IsGap() bool { return p.Origin == Gap }

// IsRunsWork reports whether the part shows something that the run sent or edited.
func (p Part) IsRunsWork() bool { return (p.Origin == Sent || p.Origin == Edited) && !p.IsBlank() }

// Blocks returns the blocks of some parts, with a blank one for each gap.
func Blocks(parts []Part) []document.Block {
	blocks := make([]document.Block, len(parts))
	for i, part := range parts {
		blocks[i] = part.Block
	}
	return blocks
}

// KnowsStart reports whether the run started the document over, or its earlier state is known.
func (d *Draft) KnowsStart() bool {
	return !slices.ContainsFunc(d.Placed.Parts, func(p Part) bool { return p.IsGap() && p.Call == NoCall })
}

// IsEmpty reports whether nothing is known that the run put in or took out.
func (d *Draft) IsEmpty() bool {
	return len(d.Loose) == 0 && len(d.Removed) == 0 && !slices.ContainsFunc(d.Placed.Parts, Part.IsRunsWork)
}

// Between returns the stretches of placed parts that stand between the gaps.
func (d *Draft) Between() (stretches []*Stretch) {
	start := 0
	for i := range len(d.Placed.Parts) + 1 {
		if i < len(d.Placed.Parts) && !d.Placed.Parts[i].IsGap() {
			continue
		}
		if parts := d.Placed.Parts[start:i]; slices.ContainsFunc(parts, Part.IsRunsWork) {
			stretches = append(stretches, &Stretch{Parts: parts})
		}
		start = i + 1
	}
	return stretches
}

func (d *Draft) stretches() []*Stretch { return append([]*Stretch{&d.Placed}, d.Loose...) }

// Size counts the blocks that the run sent or edited.
func (d *Draft) Size() (blocks int) {
	for _, s := range d.stretches() {
		for _, part := range s.Parts {
			if part.Origin == Sent || part.Origin == Edited {
				blocks++
			}
		}
	}
	return blocks
}

// MayHaveDoubled reports whether some text was sent twice, so that it may have landed twice.
func (d *Draft) MayHaveDoubled() bool { return len(d.spares) > 0 }
