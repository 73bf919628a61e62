package compare

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// unitSeparator stands between the blocks or rows of a quotation.
const unitSeparator = " ¶ "

// Texts quotes the draft and the document. A side that the difference does not concern is "".
//
// For [Changed] text, and [Restructured] text that is not harmless, the two visibly differ, also once their white space
// is collapsed. They are not shortened: the caller must hide secrets first, and then cut around the first difference.
// Of code, only the first line that differs is quoted. For any other kind, only the first few blocks are.
func (d Difference) Texts() (expected, observed string) {
	switch {
	case d.Kind == Moved:
		return d.start(d.draft), ""
	case d.Kind == Changed && d.draft[0].kind == document.Code && d.stored[0].kind == document.Code:
		plain := notation{links: d.links}
		if expected, observed = firstDifferingLines(plain.units(d.draft, "\n"), plain.units(d.stored, "\n")); expected != observed {
			return expected, observed
		}
		return d.contrast()
	case d.Kind == Changed, d.Kind == Restructured && !d.Harmless:
		return d.contrast()
	}
	return d.start(d.draft), d.start(d.stored)
}

// start quotes the first few units.
func (d Difference) start(units []unit) string {
	const most = 3
	quoted := notation{links: d.links}.units(units[:min(len(units), most)], unitSeparator)
	if len(units) > most {
		quoted += unitSeparator + "…"
	}
	return quoted
}

// contrast quotes both sides in the plainest way that shows how they differ.
func (d Difference) contrast() (expected, observed string) {
	ways := []func() (string, string){d.inMarkdown, d.inTags, d.withSpaceMarked, d.inlineCodeOnly, d.withKinds, d.inNormalForm}
	if d.Kind == Restructured {
		ways = []func() (string, string){d.inMarkdown, d.withKinds, d.inNormalForm}
	}
	for _, quote := range ways {
		if expected, observed = quote(); !looksSame(expected, observed) {
			break
		}
	}
	return strings.ReplaceAll(expected, document.BlockBreak, "\n"), strings.ReplaceAll(observed, document.BlockBreak, "\n")
}

// looksSame reports whether two quotations differ at most in spacing, character width or Unicode form.
func looksSame(a, b string) bool { return withoutSpace(a) == withoutSpace(b) }

func (d Difference) inMarkdown() (expected, observed string) { return d.in(notation{links: d.links}) }

func (d Difference) inTags() (expected, observed string) {
	return d.in(notation{links: d.links, tagged: true})
}

// in quotes both sides whole. If the same text is cut into other blocks, the cuts are not what is wrong, and are not shown.
func (d Difference) in(n notation) (expected, observed string) {
	separator := document.BlockBreak
	if len(d.draft) == len(d.stored) || d.draft[0].kind == document.Table {
		separator = unitSeparator
	}
	return document.Visible(n.units(d.draft, separator)), document.Visible(n.units(d.stored, separator))
}

// withSpaceMarked writes ␣ for the first space that one side lacks.
func (d Difference) withSpaceMarked() (expected, observed string) {
	expected, observed = d.inMarkdown()
	i, j, found := document.SpacingDifference(expected, observed, d.links.losses)
	if !found {
		return expected, observed
	}
	return markSpaceBefore(expected, i), markSpaceBefore(observed, j)
}

func markSpaceBefore(text string, offset int) string {
	before := strings.TrimRightFunc(text[:offset], unicode.IsSpace)
	if len(before) == offset {
		return text
	}
	return before + "␣" + text[offset:]
}

func (d Difference) inlineCodeOnly() (expected, observed string) {
	expected, observed, _ = differingInlineCode(d.draft, d.stored)
	return firstDifferingLines(expected, observed)
}

// withKinds starts each unit with the kind of its block.
func (d Difference) withKinds() (expected, observed string) {
	quote := func(units []unit) string {
		quoted := make([]string, len(units))
		for at, u := range units {
			quoted[at] = "[" + string(u.block.Kind) + "] " + notation{links: d.links}.unit(u)
		}
		return strings.Join(quoted, unitSeparator)
	}
	return quote(d.draft), quote(d.stored)
}

// inNormalForm quotes the words as they were compared. It shows what nothing else does:
// a footnote that has one label on both sides, but counts as another number on each.
func (d Difference) inNormalForm() (expected, observed string) {
	quote := func(units []unit) string {
		words := make([]string, len(units))
		for at, u := range units {
			words[at] = u.words
		}
		return strings.Join(words, unitSeparator)
	}
	return quote(d.draft), quote(d.stored)
}

// firstDifferingLines quotes code. In code every space and every width counts, so it spells them out if nothing else differs.
func firstDifferingLines(draft, stored string) (expected, observed string) {
	x, y := strings.Split(document.NormalizeCode(draft)+"\n", "\n"), strings.Split(document.NormalizeCode(stored)+"\n", "\n")
	n := 0
	for n < min(len(x), len(y))-1 && x[n] == y[n] {
		n++
	}
	if looksSame(x[n], y[n]) {
		return spellOut(x[n]), spellOut(y[n])
	}
	return x[n], y[n]
}

// spellOut makes white space visible, and adds the code point to a character that has a form of another width.
func spellOut(line string) string {
	var out strings.Builder
	for _, r := range line {
		switch char := string(r); {
		case r == ' ':
			out.WriteString("·")
		case r == '\t':
			out.WriteString("→")
		case unicode.IsSpace(r):
			fmt.Fprintf(&out, "<%U>", r)
		case document.Normalize(char) != char:
			fmt.Fprintf(&out, "%c<%U>", r, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Row is one line of the two texts set side by side.
type Row struct {
	Kind          Kind
	Harmless      bool
	Heading       bool
	Draft, Stored string
}

// Rows sets the draft and the document side by side, with their equal text too.
func (r Result) Rows() []Row {
	rows := make([]Row, len(r.Alignment))
	for at, d := range r.Alignment {
		plain := notation{links: d.links}
		row := Row{Kind: d.Kind, Harmless: d.Harmless, Heading: d.subject()[0].kind == document.Heading}
		row.Draft, row.Stored = plain.units(d.draft, unitSeparator), plain.units(d.stored, unitSeparator)
		if d.Kind == Changed && row.Draft == row.Stored {
			row.Draft, row.Stored = d.contrast()
		}
		rows[at] = row
	}
	return rows
}
