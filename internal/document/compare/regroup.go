package compare

import (
	"regexp"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// equal judges two units with one id, which may still be set differently.
func (a *aligner) equal(i, j int) Difference {
	d := a.between(Same, span{i, i + 1}, span{j, j + 1})
	x, y := a.draft[i], a.stored[j]
	switch {
	case x.block.Drawn:
		if y.kind == document.Image && y.block.Source == "" {
			d.Kind = Changed
		}
	case x.kind != y.kind, x.kind == document.Image && a.links.imageSource(x.block.Source) != a.links.imageSource(y.block.Source):
		d.Kind = Changed
	case x.kind == document.Embed:
	case x.isText() && x.kind != document.Code && d.differsInDetail():
		d.Kind = Changed
	case x.block.Kind != y.block.Kind, x.block.Level != y.block.Level, x.block.Depth != y.block.Depth,
		x.block.Wrapper != y.block.Wrapper, x.opensTable != y.opensTable, y.block.Rejoined && y.opensTable:
		d.Kind, d.Harmless = Restructured, true
	}
	return d
}

// sameText explains the start of g if both sides hold the same text there.
func (a *aligner) sameText(g gap) (Difference, bool) {
	if a.draft[g.draft.from].id == a.stored[g.stored.from].id {
		return a.equal(g.draft.from, g.stored.from), true
	}
	d, ok := a.regroup(g, func(u unit) string { return u.content })
	switch {
	case !ok || losesKind(d.draft, d.stored):
	case len(d.draft) == 1 && len(d.stored) == 1 && d.draft[0].kind == d.stored[0].kind, d.altersCodeOrCells():
		return d, false // they differ in a space, a tick or a cell
	case d.draft[0].kind != document.Code && d.differsInDetail():
		d.Kind = Changed
	default:
		d.Harmless = true
	}
	return d, ok
}

// altersCodeOrCells reports whether a regrouping touches text in which layout has meaning.
func (d Difference) altersCodeOrCells() bool {
	lines := func(units []unit) (all []string) {
		for _, u := range units {
			if u.kind == document.Code {
				all = append(all, strings.FieldsFunc(document.NormalizeCode(u.block.String()), func(r rune) bool { return r == '\n' })...)
			}
		}
		return all
	}
	drafted := lines(d.draft)
	return drafted != nil && !slices.Equal(drafted, lines(d.stored)) ||
		slices.ContainsFunc(d.draft, func(u unit) bool { return u.kind == document.Table })
}

// regroup finds the fewest units at the start of g whose text, in the given form, is the same on both sides.
func (a *aligner) regroup(g gap, text func(unit) string) (Difference, bool) {
	i, j := g.draft.from, g.stored.from
	var x, y string
	for {
		if x == "" {
			if i == g.draft.to || a.draftDone[i] || !a.draft[i].isText() {
				return Difference{}, false
			}
			x, i = text(a.draft[i]), i+1
		}
		if y == "" {
			if j == g.stored.to || a.storedDone[j] || !a.stored[j].isText() {
				return Difference{}, false
			}
			y, j = text(a.stored[j]), j+1
		}
		n := min(len(x), len(y))
		if x[:n] != y[:n] || a.effort == 0 {
			return Difference{}, false
		}
		a.effort--
		if x, y = x[n:], y[n:]; x == "" && y == "" {
			return a.between(Restructured, span{g.draft.from, i}, span{g.stored.from, j}), true
		}
	}
}

// losesKind reports whether a drafted block other than a paragraph is not one of its kind in the same text as stored.
func losesKind(draft, stored []unit) bool {
	offset, storedOffset, j := 0, 0, 0
	for _, u := range draft {
		for j < len(stored)-1 && storedOffset+len(stored[j].content) <= offset {
			storedOffset += len(stored[j].content)
			j++
		}
		v := stored[j]
		switch {
		case u.kind == document.Paragraph:
			if v.kind == document.Code || v.kind == document.Heading && len(draft) > 1 {
				return true // body text swallowed by a fence or a heading
			}
		case v.kind != u.kind:
			return true
		case u.kind == document.Code:
		case storedOffset != offset, u.kind == document.Heading && len(v.content) != len(u.content):
			return true
		case u.block.Done != v.block.Done:
			return len(draft)+len(stored) > 2
		}
		offset += len(u.content)
	}
	return false
}

var typedMarks = regexp.MustCompile("(?m)^\\s*(?:\\d+[.)] |```\\w*|[-*] \\[[ xX]\\])")

// lettersOf is a unit's text without the marks of Markdown that was stored as it was typed.
func lettersOf(u unit) string {
	var all strings.Builder
	for _, text := range u.texts() {
		all.WriteString(typedMarks.ReplaceAllString(text.String(), ""))
	}
	return document.Letters(all.String())
}
