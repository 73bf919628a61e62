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
	case x.class == document.Embed:
	case x.flows() && x.class != document.Code && d.differsInDetail():
		d.Kind = Changed
	case x.block.Kind != y.block.Kind, x.block.Level != y.block.Level, x.block.Depth != y.block.Depth,
		x.block.Wrapper != y.block.Wrapper, x.opensTable != y.opensTable:
		d.Kind, d.Harmless = Restructured, true
	}
	return d
}

// details is what the normal form of some units leaves out, since it can be judged only beside the other text.
type details struct {
	lines, code []string
	formulas    int
}

func detailsOf(units []unit) (d details) {
	for _, u := range units {
		for _, text := range u.texts() {
			var line strings.Builder
			for n, span := range text {
				if span.Kind == document.Formula {
					span.Text = "$" + span.Text + "$"
				}
				line.WriteString(span.Text)
				switch continues := n > 0 && text[n-1].Kind == span.Kind; {
				case span.Kind == document.InlineCode && continues:
					d.code[len(d.code)-1] += span.Text
				case span.Kind == document.InlineCode:
					d.code = append(d.code, span.Text)
				case span.Kind == document.Formula && !continues:
					d.formulas++
				}
			}
			d.lines = append(d.lines, line.String())
		}
	}
	return d
}

// differsInDetail catches a lost space, a change of width or indentation in code, and prices that became a formula.
func (d Difference) differsInDetail() bool {
	x, y := detailsOf(d.draft), detailsOf(d.stored)
	sameCode := func(p, q string) bool {
		if !strings.Contains(strings.TrimSpace(p), "\n") || !strings.Contains(strings.TrimSpace(q), "\n") {
			p, q = strings.Join(strings.Fields(p), ""), strings.Join(strings.Fields(q), "")
		}
		return document.NormalizeCode(p) == document.NormalizeCode(q) || document.Normalize(p) != document.Normalize(q)
	}
	return y.formulas > x.formulas || len(x.code) == len(y.code) && !slices.EqualFunc(x.code, y.code, sameCode) ||
		!slices.Equal(x.lines, y.lines) && !document.SameSpacing(x.lines, y.lines)
}

// sameText explains the start of g if both sides hold the same text there.
func (a *aligner) sameText(g gap) (Difference, bool) {
	if a.draft[g.draft.from].id == a.stored[g.stored.from].id {
		return a.equal(g.draft.from, g.stored.from), true
	}
	d, ok := a.regroup(g, func(u unit) string { return u.solid })
	switch {
	case !ok || losesKind(d.draft, d.stored):
	case len(d.draft) == 1 && len(d.stored) == 1 && d.draft[0].class == d.stored[0].class, d.altersCodeOrCells():
		return d, false // they differ in a space, a tick or a cell
	case d.draft[0].class != document.Code && d.differsInDetail():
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
			if u.class == document.Code {
				all = append(all, strings.FieldsFunc(document.NormalizeCode(u.block.String()), func(r rune) bool { return r == '\n' })...)
			}
		}
		return all
	}
	drafted := lines(d.draft)
	return drafted != nil && !slices.Equal(drafted, lines(d.stored)) ||
		slices.ContainsFunc(d.draft, func(u unit) bool { return u.class == document.Table })
}

// regroup finds the fewest units at the start of g whose text, in the given form, is the same on both sides.
func (a *aligner) regroup(g gap, text func(unit) string) (Difference, bool) {
	i, j := g.draft.from, g.stored.from
	var x, y string
	for {
		if x == "" {
			if i == g.draft.to || a.draftDone[i] || !a.draft[i].flows() {
				return Difference{}, false
			}
			x, i = text(a.draft[i]), i+1
		}
		if y == "" {
			if j == g.stored.to || a.storedDone[j] || !a.stored[j].flows() {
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
		for j < len(stored)-1 && storedOffset+len(stored[j].solid) <= offset {
			storedOffset += len(stored[j].solid)
			j++
		}
		v := stored[j]
		switch {
		case u.class == document.Paragraph:
			if v.class == document.Code || v.class == document.Heading && len(draft) > 1 {
				return true // body text swallowed by a fence or a heading
			}
		case v.class != u.class:
			return true
		case u.class == document.Code:
		case storedOffset != offset, u.class == document.Heading && len(v.solid) != len(u.solid):
			return true
		case u.block.Done != v.block.Done:
			return len(draft)+len(stored) > 2
		}
		offset += len(u.solid)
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
