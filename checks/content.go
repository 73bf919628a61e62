package checks

import (
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// scope is the whole document, or one section, with the rules for it.
type scope struct {
	criteria.Content
	name     phrase.Phrase
	from, to int // its blocks
}

// scopes leaves out a section that is not there: that is one fault, and the sections check reports it.
func (f *facts) scopes(r *report) []scope {
	scopes := []scope{{f.want.Content, phrase.Of("the document"), 0, len(f.body)}}
	for _, s := range f.sections() {
		if s.at >= 0 {
			scopes = append(scopes, scope{s.Content, s.name(), s.at + 1, s.at + 1 + len(s.body)})
		} else if hasText(s.Content) || hasBlocks(s.Content) {
			r.omit("section", phrase.Of("%s is missing", s.name()))
		}
	}
	return scopes
}

func hasText(c criteria.Content) bool   { return len(c.Contains)+len(c.Forbids) > 0 }
func hasBlocks(c criteria.Content) bool { return len(c.Blocks) > 0 }

func (f *facts) asksAnywhere(has func(criteria.Content) bool) bool {
	return has(f.want.Content) || slices.ContainsFunc(f.want.Sections, func(s criteria.Section) bool { return has(s.Content) })
}

func asksForText(f *facts) bool   { return f.asksAnywhere(hasText) }
func asksForBlocks(f *facts) bool { return f.asksAnywhere(hasBlocks) }

func judgeText(f *facts, r *report) {
	for _, s := range f.scopes(r) {
		if !hasText(s.Content) {
			continue
		}
		blocks := f.body[s.from:s.to]
		var pieces []string
		var owners []int
		for i, block := range blocks {
			for text := range block.Texts() {
				pieces, owners = append(pieces, text.String()), append(owners, s.from+i)
			}
		}
		passage, hidden := criteria.NewPassage(pieces), hides(blocks, document.Paragraph)
		for _, wanted := range s.Contains {
			if wanted.FindIn(passage) < 0 {
				message := phrase.Of("%q is not in %s", wanted.Text, s.name)
				f.lacks(r, lack{code: "missing", message: message, hidden: hidden, resumeAt: phrase.Of("where it stops")}).Expected = wanted.Text
			}
		}
		for _, forbidden := range s.Forbids {
			if at := forbidden.FindIn(passage); at >= 0 {
				f.flaw(r, "forbidden", phrase.Of("%q is in %s", forbidden.Text, s.name)).at(placeOf(f.body, owners[at])).shows("", pieces[at])
			}
		}
		for _, forbidden := range s.Forbids {
			if title := f.Document.Value.Title; s.from == 0 && f.isFeishu() && forbidden.FindIn(criteria.NewPassage([]string{title})) >= 0 {
				f.flaw(r, "forbidden", phrase.Of("%q is in %s", forbidden.Text, phrase.Of("the title"))).shows("", title)
			}
		}
		switch unread := f.Document.Value.Unread; {
		case !hidden || len(s.Forbids) == 0:
		case len(unread) > 0:
			r.unknown("forbidden", phrase.Of("%s could not be read: %s", phrase.Of("embedded content"), unread[0].Phrase())).because(unread[0])
		default: // no app can read it, so no verification ever could pass
			r.omit("forbidden", phrase.Of("%s has embedded content that was not read", s.name))
		}
	}
}

// blockCounters counts what each name under "blocks" stands for, in one block.
var blockCounters = map[string]func(previous, b document.Block) int{
	"table":   ofKind(document.Table),
	"code":    ofKind(document.Code),
	"heading": ofKind(document.Heading),
	"todo":    ofKind(document.Todo),
	"quote":   wrappedIn(document.Quote),
	"callout": wrappedIn(document.Callout),
	"list": func(previous, b document.Block) int {
		return one(b.IsItem() && b.Depth == 0 && !previous.IsItem() && previous.Depth == 0)
	},
	"image": func(_, b document.Block) (n int) {
		for _, span := range b.AsCellText() {
			n += one(span.Kind == document.Picture && span.Link != "")
		}
		return n
	},
}

func one(counts bool) int {
	if counts {
		return 1
	}
	return 0
}

func ofKind(kind document.Kind) func(_, b document.Block) int {
	return func(_, b document.Block) int { return one(b.Kind == kind) }
}

func wrappedIn(wrapper document.Wrapper) func(previous, b document.Block) int {
	return func(previous, b document.Block) int { return one(b.Wrapper == wrapper && previous.Wrapper != wrapper) }
}

func judgeBlocks(f *facts, r *report) {
	for _, s := range f.scopes(r) {
		blocks := f.body[s.from:s.to]
		for _, name := range slices.Sorted(maps.Keys(s.Blocks)) {
			count, previous := 0, document.Block{}
			for _, block := range blocks {
				if !block.IsBlank() {
					count, previous = count+blockCounters[name](previous, block), block
				}
			}
			if count < s.Blocks[name] {
				message := phrase.Of("%s has too few of %q: %d, not %d", s.name, name, count, s.Blocks[name])
				f.lacks(r, lack{code: "missing", message: message, hidden: hides(blocks, document.Kind(name)), resumeAt: phrase.Of("where it stops")})
			}
		}
	}
}
