package draft

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// MaxEdits is how many edits to one document are followed, since each searches the whole text. Later ones count as having no place.
const MaxEdits = 2000

// edit is a write in place, with its texts read.
type edit struct {
	reconcile.Write
	// selected is what it names its place by, and content what it puts there.
	selected, content fragment
}

// edit follows a write that neither appends nor starts over.
func (d *Draft) edit(w reconcile.Write) {
	d.edits++
	if w.Edit == nil || w.Edit.Text+w.Edit.Heading+w.Edit.Blocks == "" || d.edits > MaxEdits {
		d.editAnywhere(w)
		return
	}
	e := edit{Write: w, selected: readFragment(w.Dialect, w.Edit.Text+w.Edit.Heading+w.Edit.Blocks), content: contentOf(w)}
	e.Blocks = e.content.blocks
	if d.deletesSpare(e) {
		return
	}
	places, areCertain := d.locate(e)
	switch {
	case len(places) == 0:
		d.editUnplaced(e)
	case !areCertain:
		d.editUnsure(e, places)
	default:
		// Going backwards keeps the earlier places where they are.
		for _, p := range slices.Backward(places) {
			d.editAt(e, p)
		}
	}
}

// deletesSpare reports whether an edit removes the second copy of a text that was sent twice, which the draft never had.
func (d *Draft) deletesSpare(e edit) bool {
	selected := keyOfBlocks(e.selected.blocks)
	at := slices.IndexFunc(d.spares, func(spare string) bool { return strings.Contains(spare, selected) })
	if e.Edit.Operation != run.DeleteText || e.Edit.Blocks == "" || selected == "" || at < 0 {
		return false
	}
	d.spares[at] = strings.Replace(d.spares[at], selected, "", 1)
	return true
}

// editAnywhere follows an edit without a place.
func (d *Draft) editAnywhere(w reconcile.Write) {
	if !isInsertion(w) && w.Outcome != run.Refused {
		d.changedAnywhere = w.Index
	}
	d.addLoose(w)
}

// editUnsure follows an edit that applies to one of several places, or to one in a way that cannot be worked out.
func (d *Draft) editUnsure(e edit, places []place) {
	for _, p := range places {
		staysWhole := isInsertion(e.Write) && p.isWholeBlocks()
		if !staysWhole {
			blur(p.parts(), e.Write)
		}
	}
	if e.Outcome == run.OK && !isInsertion(e.Write) && !places[0].in.IsInline {
		d.Unsure = append(d.Unsure, e.Index)
	}
	d.addLoose(e.Write)
}

// editUnplaced follows an edit whose place is not in the known text. It is then in a gap, unless its selection was misread.
func (d *Draft) editUnplaced(e edit) {
	if e.keepsBlocks() {
		d.editKeptBlocks(e)
		return
	}
	if !isInsertion(e.Write) && d.replaceInLink(e) {
		return
	}
	hasGap := slices.ContainsFunc(d.Placed.Parts, Part.IsGap)
	if !isInsertion(e.Write) {
		d.blurAround(e)
	}
	if loose := d.addLoose(e.Write); loose != nil && !hasGap && e.Outcome == run.OK && e.selected.hasMarkup() {
		loose.IsDoubtful = true
	}
	if isInsertion(e.Write) || !hasGap {
		return
	}
	// A tool finds its text exactly once, or else changes every copy. With markup, it may have been after only one of several.
	isOnlyCopy := e.Edit.Blocks == "" && e.Edit.Until == "" && (e.Edit.Heading != "" || !e.selected.hasMarkup())
	d.Removed = append(d.Removed, Removal{
		Blocks: slices.Concat(e.selected.blocks, readFragment(e.Dialect, e.Edit.Until).blocks),
		Call:   e.Index, IsUnplaced: true, IsOnlyCopy: isOnlyCopy, IsHeading: e.Edit.Heading != "",
	})
}

// keepsBlocks reports whether the edit leaves the blocks that it selects where they are.
func (e edit) keepsBlocks() bool {
	return e.Edit.Operation == run.Alter || e.Edit.Operation == run.Tick || e.Edit.Operation == run.Untick
}

// editKeptBlocks follows such an edit to blocks that stand in a gap.
func (d *Draft) editKeptBlocks(e edit) {
	d.blurAround(e)
	if e.Edit.Operation == run.Alter {
		return
	}
	ticked := e.ticked(partsOf(e.selected.blocks, Sent, e.Index))
	d.Loose = append(d.Loose, &Stretch{Parts: ticked, IsInline: true})
}

// addLoose notes that a write's text must stand somewhere. It returns nil if there is none to look for.
func (d *Draft) addLoose(w reconcile.Write) *Stretch {
	if w.Opaque && w.Outcome != run.Refused {
		d.AddedAnywhere = w.Index
	}
	if w.Opaque || len(w.Blocks) == 0 {
		d.noteIfFailed(w)
		return nil
	}
	if w.Outcome != run.OK && !d.wouldBeTelling(w.Blocks) {
		d.noteIfFailed(w)
	}
	content := contentOf(w)
	sendsBlocks := isInsertion(w) || w.Edit != nil && w.Edit.Heading+w.Edit.Blocks != ""
	loose := &Stretch{
		Parts: partsOf(content.blocks, Sent, w.Index), IsInline: !sendsBlocks || content.looksLikeRows(), IsDoubtful: content.hasBrokenMarkup(),
	}
	d.Loose = append(d.Loose, loose)
	return loose
}

// wouldBeTelling reports whether finding some blocks' words would show that a call put them there.
func (d *Draft) wouldBeTelling(blocks []document.Block) bool {
	return IsTelling(blocks) && d.edits <= MaxEdits && len(d.findKey(keyOfBlocks(blocks))) == 0
}

// editAt applies an edit at a place that is certain.
func (d *Draft) editAt(e edit, p place) {
	// What an unknown call may have changed stays in doubt, although it is about to get a later call's number.
	blurBefore(p.parts(), d.changedAnywhere)
	if isInsertion(e.Write) {
		d.insert(e, p)
		return
	}
	if e.Edit.Operation == run.Alter {
		d.alter(e, p)
		return
	}
	if e.Edit.Operation == run.DeleteText && e.Edit.Blocks != "" { // a block takes with it all that is nested in it
		p.last = endOfChildren(p.in.Parts, p.last) - 1
		p.to = len(p.in.keyOf(p.last))
	}
	parts, isFollowed := e.replace(p)
	if !isFollowed {
		d.editUnsure(e, []place{p})
		return
	}
	d.Removed = append(d.Removed, Removal{Blocks: Blocks(p.parts()), Call: e.Index})
	p.in.Parts = slices.Replace(p.in.Parts, p.first, p.last+1, parts...)
}

// alter follows an edit that changes some blocks in place, in a way that is not known.
func (d *Draft) alter(e edit, p place) {
	blur(p.parts(), e.Write)
	// Any other block may only have been given colours, which no comparison sees.
	if e.Outcome == run.OK && p.parts()[0].Kind == document.Table {
		d.Unsure = append(d.Unsure, e.Index)
	}
}

// insert puts an edit's blocks before or after those of a place.
func (d *Draft) insert(e edit, p place) {
	isAfter := e.Edit.Operation == run.InsertAfter
	if table, isFollowed := e.insertRows(p, isAfter); isFollowed {
		p.in.Parts[p.first] = table
		return
	}
	// In the middle of a block, tools differ on whether the text goes into the block or beside it.
	isAtEdge := isAfter && p.endsBlock() || !isAfter && p.startsBlock()
	if !isAtEdge || p.in.IsInline {
		blur(p.parts(), e.Write)
		d.addLoose(e.Write)
		return
	}
	at := p.first
	if isAfter {
		at = endOfChildren(p.in.Parts, p.last)
	}
	p.in.Parts = slices.Insert(p.in.Parts, at, partsSentBy(e.Write)...)
}

// endOfChildren returns the index after a part and all that is nested in it.
func endOfChildren(parts []Part, parent int) int {
	end := parent + 1
	for end < len(parts) && parts[end].Depth > parts[parent].Depth {
		end++
	}
	return end
}

// replaceInLink follows an edit that selects some of a link's address, and reports whether it was one.
func (d *Draft) replaceInLink(e edit) (isFollowed bool) {
	if e.Edit.Text == "" || e.Edit.Until != "" || e.Opaque {
		return false
	}
	selects := func(span document.Span) bool { return span.IsLink() && strings.Contains(span.Link, e.Edit.Text) }
	for i, part := range d.Placed.Parts {
		if !slices.ContainsFunc(part.Text, selects) {
			continue
		}
		block := part.Block
		block.Text = slices.Clone(part.Text)
		for n, span := range block.Text {
			if selects(span) {
				block.Text[n].Link = strings.ReplaceAll(span.Link, e.Edit.Text, e.Content)
			}
		}
		blurBefore(d.Placed.Parts[i:i+1], d.changedAnywhere)
		d.Placed.Parts[i], isFollowed = e.madeFrom(block, d.Placed.Parts[i:i+1]), true
	}
	return isFollowed
}
