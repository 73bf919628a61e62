package compare

import (
	"slices"
	"strconv"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// unit is what gets aligned: a block, or one row of a table.
type unit struct {
	block *document.Block
	// index is the block's place in its document, and section the heading above it.
	index   int
	section *document.Block
	cells   []document.Text
	// class is the block's kind, with both sorts of list as one.
	class      document.Kind
	opensTable bool

	// id is equal for units that say the same in the same kind of block.
	id int
	// solid is the text with its links and strikes, and without white space.
	solid string
}

// units cuts a document into units, leaving out what a reader would not miss.
func (f *form) units(d document.Document, title string, joinTables bool) []unit {
	clear(f.footnotes)
	units := make([]unit, 0, len(d.Blocks))
	titleAt := titleHeading(d.Blocks, title)
	var section *document.Block
	header := -1 // the id of the first row of the table just before
	for i := range d.Blocks {
		block := &d.Blocks[i]
		if i == titleAt || block.IsBlank() {
			continue
		}
		if block.Kind == document.Heading {
			section = block
		}
		u := unit{block: block, index: i, section: section, class: block.Kind}
		switch {
		case block.Object == document.Sheet && f.draftHasSheet:
			u.class = document.Embed // the draft asked for a sheet, not for its cells
		case block.Kind == document.Ordered:
			u.class = document.Bullet
		}
		if u.class != document.Table {
			units, header = append(units, f.identify(u)), -1
			continue
		}
		rows := f.rows(u)
		if joinTables && rows[0].id == header && len(rows) > 1 {
			rows = rows[1:] // a long table goes on under a repeated header
		} else {
			header = rows[0].id
		}
		rows[0].opensTable = true
		units = append(units, rows...)
	}
	return units
}

func (f *form) rows(table unit) []unit {
	var rows []unit
	for _, cells := range table.block.Rows {
		for len(cells) > 0 && cells[len(cells)-1].IsBlank() {
			cells = cells[:len(cells)-1]
		}
		if table.cells = cells; len(cells) > 0 {
			rows = append(rows, f.identify(table))
		}
	}
	return rows
}

// titleHeading finds the H1 that may have become the title: a leading one, or the only one.
func titleHeading(blocks []document.Block, title string) int {
	isH1 := func(b document.Block) bool { return b.Kind == document.Heading && b.Level == 1 }
	at := slices.IndexFunc(blocks, isH1)
	if at < 0 || document.Normalize(blocks[at].String()) != document.Normalize(title) {
		return -1
	}
	leads := !slices.ContainsFunc(blocks[:at], func(b document.Block) bool { return !b.IsBlank() })
	if leads || !slices.ContainsFunc(blocks[at+1:], isH1) {
		return at
	}
	return -1
}

// identify fills in a unit's id and solid text.
func (f *form) identify(u unit) unit {
	var key string
	key, u.solid = f.key(u)
	id, known := f.ids[key]
	if !known {
		id = len(f.ids)
		f.ids[key] = id
	}
	u.id = id
	return u
}

func (f *form) key(u unit) (key, solid string) {
	switch u.class {
	case document.Image:
		solid = pictureMark
	case document.Embed:
		key, solid = string(u.block.Object), pictureMark
	case document.Code:
		key = document.NormalizeCode(u.block.String())
		solid = withoutSpace(document.Normalize(key))
	case document.Table:
		var keys, solids strings.Builder
		for _, cell := range u.cells {
			key, solid = f.text(cell)
			keys.WriteString(key + "\x1f")
			solids.WriteString(solid)
		}
		key, solid = keys.String(), solids.String()
	default:
		key, solid = f.text(u.block.Text)
	}
	return string(u.class) + strconv.FormatBool(u.block.Done) + key, solid
}

// flows reports whether the unit is text that could run on into the next.
func (u unit) flows() bool { return u.class != document.Image && u.class != document.Embed }

func (u unit) texts() []document.Text {
	if u.class == document.Table {
		return u.cells
	}
	return []document.Text{u.block.Text}
}
