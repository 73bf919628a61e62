package compare

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// sameText reports whether both sides of g start with the same content, in one unit each or cut into several.
// The difference then says whether anything else about it differs.
func (a *aligner) sameText(g gap) (Difference, bool) {
	if a.haveSameID(g.start()) {
		return a.judgeMatch(g.start()), true
	}
	d, found := a.regroup(g, func(u unit) string { return u.content })
	switch {
	case !found:
		return Difference{}, false
	case losesKind(d.draft, d.stored):
		return d, true
	case d.differsInLayout():
		return Difference{}, false
	case d.draft[0].kind != document.Code && d.differsInDetail():
		d.Kind = Changed
	default:
		d.Harmless = true
	}
	return d, true
}

// judgeMatch compares two units with the same id, which may still differ in what the id leaves out.
func (a *aligner) judgeMatch(at position) Difference {
	d := a.difference(Same, only(at.draft), only(at.stored))
	drafted, stored := d.draft[0], d.stored[0]
	switch {
	case drafted.isPicture() && a.isOtherPicture(drafted, stored):
		d.Kind = Changed
	case drafted.block.Drawn, drafted.kind == document.Embed:
	case drafted.isText() && drafted.kind != document.Code && d.differsInDetail():
		d.Kind = Changed
	case !isSetAlike(drafted, stored):
		d.Kind, d.Harmless = Restructured, true
	}
	return d
}

// isOtherPicture tells apart the images, boards and drawn diagrams that [cutter.picturesAreAlike] gives one id.
func (a *aligner) isOtherPicture(drafted, stored unit) bool {
	if drafted.block.Drawn {
		neverUploaded := stored.kind == document.Image && stored.block.Source == ""
		return neverUploaded
	}
	if drafted.kind != stored.kind {
		return true
	}
	return a.links.imageSource(drafted.block.Source) != a.links.imageSource(stored.block.Source)
}

// isSetAlike reports whether two units have the same place in their documents' structure.
func isSetAlike(drafted, stored unit) bool {
	if drafted.opensTable != stored.opensTable || stored.opensTable && stored.block.Rejoined {
		return false
	}
	x, y := drafted.block, stored.block
	return x.Kind == y.Kind && x.Level == y.Level && x.Depth == y.Depth && x.Wrapper == y.Wrapper
}

// differsInLayout reports whether the same content was laid out in another way where that has a meaning:
// as other cells, as other lines of code, or with another tick.
func (d Difference) differsInLayout() bool {
	isOneBlockEach := len(d.draft) == 1 && len(d.stored) == 1
	if isOneBlockEach && d.draft[0].kind == d.stored[0].kind {
		return true // nothing was regrouped, yet the ids differ
	}
	if slices.ContainsFunc(d.draft, func(u unit) bool { return u.kind == document.Table }) {
		return true
	}
	drafted := linesOfCode(d.draft)
	return len(drafted) > 0 && !slices.Equal(drafted, linesOfCode(d.stored))
}

// linesOfCode leaves out empty lines, since a block may have been split at one.
func linesOfCode(units []unit) []string {
	var lines []string
	for _, u := range units {
		if u.kind == document.Code {
			lines = append(lines, strings.FieldsFunc(u.words, func(r rune) bool { return r == '\n' })...)
		}
	}
	return lines
}

// regroup finds the fewest units at the start of each side of g whose text, joined, is the same.
// textOf says what a unit's text is.
func (a *aligner) regroup(g gap, textOf func(unit) string) (Difference, bool) {
	draft := textReader{side: &a.draft, unread: g.draft, textOf: textOf}
	stored := textReader{side: &a.stored, unread: g.stored, textOf: textOf}
	for draft.fill() && stored.fill() {
		n := min(len(draft.pending), len(stored.pending))
		if draft.pending[:n] != stored.pending[:n] || a.regroupSteps == 0 {
			break
		}
		a.regroupSteps--
		draft.pending, stored.pending = draft.pending[n:], stored.pending[n:]
		if draft.pending == "" && stored.pending == "" {
			g.draft.to, g.stored.to = draft.unread.from, stored.unread.from
			return a.difference(Restructured, g.draft, g.stored), true
		}
	}
	return Difference{}, false
}

// textReader reads the text of neighbouring units, one unit at a time.
type textReader struct {
	side   *side
	unread interval
	textOf func(unit) string
	// pending is what has not been matched yet of the last unit read.
	pending string
}

// fill reads the next unit if nothing is pending. It reports false if there is no unit that the text could go on in.
func (r *textReader) fill() bool {
	if r.pending != "" {
		return true
	}
	next := r.unread.from
	if r.unread.len() == 0 || r.side.explained[next] || !r.side.units[next].isText() {
		return false
	}
	r.pending = r.textOf(r.side.units[next])
	r.unread.from++
	return true
}

// losesKind reports whether any drafted block is no longer a block of its kind. Both sides have the same content.
func losesKind(draft, stored []unit) bool {
	// start and holderStart are the offsets, in the joined content, of the drafted unit and of the stored one that it starts in.
	start, holderStart, holder := 0, 0, 0
	for _, u := range draft {
		for holder < len(stored)-1 && holderStart+len(stored[holder].content) <= start {
			holderStart += len(stored[holder].content)
			holder++
		}
		if !keepsKind(u, stored[holder], holderStart == start, len(draft) > 1) {
			return true
		}
		isRegrouped := len(draft) > 1 || len(stored) > 1
		if u.kind == document.Todo && u.block.Done != stored[holder].block.Done {
			return isRegrouped // in one block each, the tick is a change and not a loss of structure
		}
		start += len(u.content)
	}
	return false
}

// keepsKind judges one drafted unit by the stored unit in which its text starts.
func keepsKind(drafted, holder unit, startsHolder, hasNeighbours bool) bool {
	switch drafted.kind {
	case document.Paragraph:
		// Body text may become any prose, but must not be swallowed by a fence or by the heading above it.
		return holder.kind != document.Code && (holder.kind != document.Heading || !hasNeighbours)
	case document.Code:
		return holder.kind == document.Code
	case document.Heading:
		return holder.kind == document.Heading && startsHolder && len(holder.content) == len(drafted.content)
	}
	return holder.kind == drafted.kind && startsHolder
}
