package compare

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Kind is a kind of difference, and the code of its finding.
type Kind string

// The kinds of difference.
const (
	// Same is no difference. It occurs only in [Result.Alignment] and [Result.Rows].
	Same Kind = ""
	// Missing is drafted text that the document lacks.
	Missing Kind = "missing"
	// Extra is stored text that the draft lacks.
	Extra Kind = "extra"
	// Moved is drafted text that stands in another place.
	Moved Kind = "moved"
	// Duplicated is drafted text that stands once more than it should.
	Duplicated Kind = "duplicated"
	// Changed is text that stands in its place, but says something else.
	Changed Kind = "changed"
	// Restructured is the same words in other blocks. It is the only kind that can be harmless.
	Restructured Kind = "restructured"
)

// Difference is one fault, or one harmless change of structure.
//
// It concerns a run of neighbouring blocks or table rows in the draft, a run in the document, or both.
// [Missing] has only the first, and [Extra] and [Duplicated] have only the second. Its methods say where the runs are and
// what they hold. Only [Documents] makes a valid one.
type Difference struct {
	Kind Kind
	// Harmless marks the same words in an arrangement that loses nothing, such as two paragraphs merged.
	Harmless bool
	// Unsure marks drafted text that was not found, but could stand in embedded content that was not read.
	Unsure bool

	// InDraft and InDocument are the blocks concerned. For text that the draft lacks,
	// InDraft is the blank blocks, if any, at the place where it stands.
	InDraft, InDocument Span

	draft, stored []unit
	// at is where the runs begin among all units. For an empty run it is where the run would be.
	at    position
	links *links
}

// Span is the blocks from the index From up to, but not including, To.
type Span struct{ From, To int }

// IsFault reports whether it is a difference, and not a harmless one.
func (d Difference) IsFault() bool { return d.Kind != Same && !d.Harmless }

// Touches reports whether the next difference follows at once, with no equal text between the two.
func (d Difference) Touches(next Difference) bool {
	end := d.end()
	return next.at.draft <= end.draft || next.at.stored <= end.stored
}

// end returns the position just after the difference.
func (d Difference) end() position {
	return position{draft: d.at.draft + len(d.draft), stored: d.at.stored + len(d.stored)}
}

// summarize turns an alignment into differences: it drops what is equal, and merges what is one fault.
func (a *aligner) summarize(alignment []Difference, groups []int) []Difference {
	var differences []Difference
	for _, d := range alignment {
		last := len(differences) - 1
		switch {
		case d.Kind == Same:
		case last >= 0 && differences[last].isContinuedBy(d) && differences[last].isInGroupOf(d, groups):
			differences[last] = a.merge(differences[last], d)
		default:
			differences = append(differences, d)
		}
	}
	for n, d := range differences {
		if d.isRowWithUnreadContent() {
			differences[n].Unsure = true
		}
	}
	return differences
}

// locate sets the spans of differences. draftSize is how many blocks the draft has.
func (a *aligner) locate(differences []Difference, draftSize int) {
	for n, d := range differences {
		differences[n].InDraft, differences[n].InDocument = spanOf(d.draft), spanOf(d.stored)
		if len(d.draft) > 0 {
			continue
		}
		between := Span{To: draftSize}
		if d.at.draft > 0 {
			between.From = a.draft.units[d.at.draft-1].block.Last + 1
		}
		if d.at.draft < len(a.draft.units) {
			between.To = a.draft.units[d.at.draft].block.First
		}
		differences[n].InDraft = Span{From: min(between.From, between.To), To: between.To} // the two cross between rows of a table
	}
}

func spanOf(units []unit) Span {
	if len(units) == 0 {
		return Span{}
	}
	span := Span{From: units[0].block.First, To: units[0].block.Last + 1}
	for _, u := range units { // footnotes may have been put in another order
		span = Span{From: min(span.From, u.block.First), To: max(span.To, u.block.Last+1)}
	}
	return span
}

func (d Difference) isInGroupOf(next Difference, groups []int) bool {
	if groups == nil || len(d.draft) == 0 || len(next.draft) == 0 {
		return true
	}
	return groups[d.draft[0].block.First] == groups[next.draft[0].block.First]
}

// isContinuedBy reports whether next is more of the same fault.
func (d Difference) isContinuedBy(next Difference) bool {
	if d.Kind == Changed || next.Kind == Changed {
		return d.isInOneTableWith(next)
	}
	if d.Kind != next.Kind || d.Harmless != next.Harmless || d.Unsure != next.Unsure {
		return false
	}
	if d.Kind == Missing {
		return next.at.draft == d.end().draft
	}
	if d.Kind == Restructured && !d.Harmless && d.draft[0].kind != next.draft[0].kind {
		return false // a heading that lost its kind, and then a list that did, are two faults
	}
	return next.at == d.end()
}

// isInOneTableWith reports whether the two are faults in neighbouring rows of one drafted table.
// Such rows count as one change, while changed blocks are each reported by themselves.
func (d Difference) isInOneTableWith(next Difference) bool {
	for _, each := range []Difference{d, next} {
		if each.Kind == Moved || each.Harmless || len(each.draft) == 0 {
			return false
		}
	}
	return d.draft[0].isInBlockOf(next.draft[0]) && next.at == d.end()
}

func (a *aligner) merge(d, next Difference) Difference {
	if d.Kind != next.Kind {
		d.Kind, d.Unsure = Changed, false
	}
	end := d.end()
	d.draft = a.draft.units[d.at.draft : end.draft+len(next.draft)]
	d.stored = a.stored.units[d.at.stored : end.stored+len(next.stored)]
	return d
}

// isRowWithUnreadContent reports whether a changed row has a cell whose content could not be read.
func (d Difference) isRowWithUnreadContent() bool {
	if d.Kind != Changed || len(d.stored) != 1 {
		return false
	}
	return slices.ContainsFunc(d.stored[0].cells, document.Text.HasUnread)
}
