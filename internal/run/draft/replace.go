package draft

import (
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// replace returns what takes the place of the parts that an edit replaces or deletes, in whole or in part.
func (e edit) replace(p place) (parts []Part, isFollowed bool) {
	first, last := p.in.Parts[p.first], p.in.Parts[p.last]
	switch {
	case e.Edit.Operation == run.Tick || e.Edit.Operation == run.Untick:
		return e.ticked(p.parts()), true
	case e.Opaque:
		return partsSentBy(e.Write), p.isWholeBlocks()
	case first.Kind == document.Code && p.first == p.last && p.isLiteral:
		return e.replaceInCode(p)
	case first.Kind == document.Table && p.first == p.last && !p.isWholeBlocks():
		return e.replaceInTable(p)
	case e.Edit.Text == "" || p.isWholeBlocks() && !holdsWords(first.Block):
		return partsSentBy(e.Write), true
	case !p.startsBlock() && !holdsWords(first.Block), !p.endsBlock() && !holdsWords(last.Block):
		return nil, false
	}
	return e.replaceWords(p), !e.content.hasBrokenMarkup()
}

// ticked returns parts with the first one's checkbox as the edit sets it. The others are nested in it.
func (e edit) ticked(parts []Part) []Part {
	parts = slices.Clone(parts)
	if len(parts) > 0 {
		block := parts[0].Block
		block.Done = e.Edit.Operation == run.Tick
		parts[0] = e.madeFrom(block, parts[:1])
	}
	return parts
}

// madeFrom returns a part whose block the edit made by changing others.
func (e edit) madeFrom(block document.Block, from []Part) Part {
	made := Part{Block: block, Origin: Sent, Call: e.Index, BlurredBy: NoCall, KindIsGuessed: true}
	for _, part := range from {
		made.BlurredBy = max(made.BlurredBy, part.BlurredBy)
		switch part.Origin {
		case Earlier:
			made.Origin, made.Was = Edited, append(made.Was, part.Block)
		case Edited:
			made.Origin, made.Was, made.Added = Edited, append(made.Was, part.Was...), append(made.Added, part.Added...)
		}
	}
	made.Added = append(made.Added, e.Blocks...)
	return made
}

// replaceInCode replaces text as it was typed, since nothing in code is markup.
func (e edit) replaceInCode(p place) ([]Part, bool) {
	block := p.in.Parts[p.first].Block
	before, _, after := cut(block.Text, p.from, p.to)
	head, tail := e.withoutSelectedSpace(before, after)
	block.Text = join(head, document.Plain(e.Content), tail)
	return []Part{e.madeFrom(block, p.parts())}, true
}

// withoutSelectedSpace takes from the text around a place the white space at the edges of the selection, which a key leaves out.
func (e edit) withoutSelectedSpace(before, after document.Text) (head, tail document.Text) {
	selection := e.Edit.Text + e.Edit.Until
	if len(before) > 0 {
		before[len(before)-1].Text = strings.TrimSuffix(before[len(before)-1].Text, leadingSpace(selection))
	}
	if len(after) > 0 {
		after[0].Text = strings.TrimPrefix(after[0].Text, trailingSpace(selection))
	}
	return before, after
}

func leadingSpace(text string) string  { return text[:indexOfKeyByte(text, 0)] }
func trailingSpace(text string) string { return text[len(strings.TrimRight(text, " \t\r\n")):] }

// replaceWords joins an edit's content to what is left of the first and the last block of its place.
func (e edit) replaceWords(p place) []Part {
	head, tail := p.in.Parts[p.first].Block, p.in.Parts[p.last].Block
	before, within, _ := cut(head.Text, p.from, len(p.in.keyOf(p.first)))
	_, _, after := cut(tail.Text, 0, p.to)
	if p.first == p.last {
		before, within, after = cut(head.Text, p.from, p.to)
	}
	head.Text, tail.Text = e.withoutSelectedSpace(before, after)

	blocks := e.contentAt(p, within)
	if len(blocks) == 0 {
		blocks = []document.Block{{Kind: document.Paragraph, Text: document.Plain(e.Content)}}
	}
	keepsKind := p.isLiteral || !e.selected.namesKind()
	blocks = joinTail(joinHead(head, blocks, keepsKind, leadingSpace(e.Content)), tail, trailingSpace(e.Content))

	var parts []Part
	for _, block := range blocks {
		parts = append(parts, e.madeFrom(block, p.parts()))
	}
	// Where nothing is left of the old blocks, the text is all the run's own.
	for i := 0; i < len(parts) && p.isWholeBlocks(); i++ {
		parts[i].Origin, parts[i].Was = Sent, nil
	}
	return parts
}

// contentAt returns the blocks of an edit's content, as they read at a place whose words are within.
func (e edit) contentAt(p place, within document.Text) []document.Block {
	content := e.content
	// Within a line, "1. " and "# " are words.
	if !p.startsBlock() && content.isOneLine() && content.namesKind() && holdsWords(content.blocks[0]) && leadingSpace(e.Content) == "" {
		return []document.Block{{Kind: document.Paragraph, Text: inStyleOf(within, document.Plain(strings.TrimSpace(e.Content)))}}
	}
	blocks := slices.Clone(content.blocks)
	if p.isLiteral && len(blocks) == 1 && holdsWords(blocks[0]) {
		blocks[0].Text = e.styled(within, blocks[0].Text)
	}
	return blocks
}

// styled returns new words as they read in the place of old ones that were selected without their markup.
func (e edit) styled(old, words document.Text) document.Text {
	if len(old) == 1 && old[0].Kind != document.Words { // code or a formula, in which nothing is markup
		words = document.Plain(strings.TrimSpace(e.Content))
	}
	return inStyleOf(old, words)
}

// inStyleOf gives plain words the link or the style that all the old ones had.
func inStyleOf(old, words document.Text) document.Text {
	if len(old) != 1 || !isWords(old[0]) {
		return words
	}
	var styled document.Text
	for _, span := range words {
		if span == (document.Span{Text: span.Text}) {
			styled = appendWords(styled, old[0], span.Text)
		} else {
			styled = append(styled, span)
		}
	}
	return styled
}

// joinHead puts what is left of a block before new ones. keepsKind says that the selection left the block's own mark alone.
func joinHead(head document.Block, blocks []document.Block, keepsKind bool, space string) []document.Block {
	continues := blocks[0].Kind == document.Paragraph
	switch {
	case continues && (keepsKind || !head.Text.IsBlank()) && !strings.Contains(space, "\n\n"):
		head.Text = join(head.Text, document.Plain(space), blocks[0].Text)
		blocks[0] = head
		return blocks
	case head.Text.IsBlank():
		return blocks
	}
	return append([]document.Block{head}, blocks...)
}

// joinTail puts what is left of a block after new ones.
func joinTail(blocks []document.Block, tail document.Block, space string) []document.Block {
	last := &blocks[len(blocks)-1]
	switch {
	case tail.Text.IsBlank():
		return blocks
	case holdsWords(*last) && last.Kind != document.Code && !strings.Contains(space, "\n\n"):
		last.Text = join(last.Text, document.Plain(space), tail.Text)
		return blocks
	}
	return append(blocks, document.Block{Kind: document.Paragraph, Text: tail.Text})
}
