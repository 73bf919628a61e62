package compare

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

func (d Difference) subject() []unit {
	if len(d.draft) > 0 {
		return d.draft
	}
	return d.stored
}

// Place returns the section and the number of the first block concerned: in
// the draft, or in the document for text that the draft lacks.
func (d Difference) Place() (section string, block int) {
	first := d.subject()[0]
	if first.section != nil {
		section = first.section.String()
	}
	return section, first.index + 1
}

// Size says how many blocks differ or, within one table, how many rows.
func (d Difference) Size() phrase.Phrase {
	units := d.subject()
	first, last := units[0], units[len(units)-1]
	if first.class == document.Table && first.block == last.block {
		return phrase.Count(len(units), "%d table row", "%d table rows")
	}
	return phrase.Count(len(slices.CompactFunc(slices.Clone(units), func(x, y unit) bool { return x.block == y.block })), "%d block", "%d blocks")
}

// Kinds returns what the first restructured block was drafted as, and what it is stored as.
func (d Difference) Kinds() (drafted, stored document.Kind) {
	at := max(slices.IndexFunc(d.draft, func(u unit) bool { return u.class != document.Paragraph }), 0)
	return d.draft[at].block.Kind, d.stored[min(at, len(d.stored)-1)].block.Kind
}

// OnlyAdds reports whether all the drafted text still stands, with more beside or after it.
func (d Difference) OnlyAdds() bool {
	if d.Kind == Changed && d.draft[0].class == document.Table {
		return slices.EqualFunc(d.draft, d.stored, keepsCells)
	}
	if d.Kind != Changed || len(d.draft) != 1 || len(d.stored) != 1 {
		return d.Kind == Extra || d.Kind == Duplicated
	}
	x, y := d.draft[0], d.stored[0]
	endsSentence := strings.TrimRight(x.solid, "。!?") != x.solid || strings.HasSuffix(x.solid, ".") && strings.HasPrefix(y.String(), x.String()+" ")
	return endsSentence && x.class != document.Code && x.block.Done == y.block.Done && len(y.solid) > len(x.solid) && strings.HasPrefix(y.solid, x.solid)
}

// keepsCells reports whether a row differs only in cells that were empty or not there.
func keepsCells(drafted, stored unit) bool {
	for n, cell := range drafted.cells {
		if !cell.IsBlank() && (n >= len(stored.cells) || document.Normalize(showText(cell)) != document.Normalize(showText(stored.cells[n]))) {
			return false
		}
	}
	return true
}

// Blocks returns the text concerned on both sides, with each row of a table as a block.
func (d Difference) Blocks() (drafted, stored []document.Block) {
	blocks := func(units []unit) []document.Block {
		all := make([]document.Block, len(units))
		for n, u := range units {
			if all[n] = *u.block; u.class == document.Table {
				all[n].Rows = [][]document.Text{u.cells}
			}
		}
		return all
	}
	return blocks(d.draft), blocks(d.stored)
}

// Texts returns the start of both sides, with all that is compared made visible. Of code it is the first line that differs.
func (d Difference) Texts() (expected, observed string) {
	const mostUnits = 3
	expected, observed = show(d.draft, mostUnits), show(d.stored, mostUnits)
	switch {
	case d.Kind == Moved:
		return expected, ""
	case d.Kind == Changed && d.draft[0].class == document.Code:
		return firstDifferingLines(expected, observed)
	}
	return expected, observed
}

func firstDifferingLines(x, y string) (string, string) {
	xs, ys := strings.Split(document.NormalizeCode(x)+"\n", "\n"), strings.Split(document.NormalizeCode(y)+"\n", "\n")
	n := 0
	for n < min(len(xs), len(ys))-1 && xs[n] == ys[n] {
		n++
	}
	visible := strings.NewReplacer(" ", "·", "\t", "→")
	if strings.Join(strings.Fields(xs[n]), "") == strings.Join(strings.Fields(ys[n]), "") {
		xs[n], ys[n] = visible.Replace(xs[n]), visible.Replace(ys[n])
	}
	return xs[n], ys[n]
}

func show(units []unit, most int) string {
	var lines []string
	for _, u := range units[:min(len(units), most)] {
		lines = append(lines, u.String())
	}
	if len(units) > most {
		lines = append(lines, "…")
	}
	return strings.Join(lines, " ¶ ")
}

// String writes the unit with all that is compared made visible.
func (u unit) String() string {
	switch u.class {
	case document.Image:
		return "[image]"
	case document.Embed:
		return "[" + string(u.block.Object) + "]"
	case document.Todo:
		return u.block.Tick() + showText(u.block.Text)
	}
	var cells []string
	for _, text := range u.texts() {
		cells = append(cells, showText(text))
	}
	return strings.Join(cells, " | ")
}

func showText(text document.Text) string {
	var out strings.Builder
	for n, span := range text {
		var previous, next document.Span
		if n > 0 {
			previous = text[n-1]
		}
		if n+1 < len(text) {
			next = text[n+1]
		}
		if span.Struck && !previous.Struck {
			out.WriteString("~~")
		}
		switch span.Kind {
		case document.Picture:
			out.WriteString("[image]")
		case document.Embedded:
			out.WriteString("[" + span.Link + "]")
		case document.UserMention:
			out.WriteString("@")
		case document.Formula:
			out.WriteString("$" + span.Text + "$")
		default:
			out.WriteString(span.Text)
			if span.Link != next.Link && span.Link != "" && span.Link != span.Text {
				out.WriteString("<" + span.Link + ">")
			}
		}
		if span.Struck && !next.Struck {
			out.WriteString("~~")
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

// Rows sets the draft and the document side by side.
func (r Result) Rows() []Row {
	rows := make([]Row, len(r.alignment))
	for n, d := range r.alignment {
		rows[n] = Row{d.Kind, d.Harmless, d.subject()[0].class == document.Heading, show(d.draft, len(d.draft)), show(d.stored, len(d.stored))}
	}
	return rows
}
