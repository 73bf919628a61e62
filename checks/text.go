package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// scope is the whole document, or one section, with the rules for it.
type scope struct {
	criteria.Content
	name   phrase.Phrase
	blocks []document.Block
	// start is the index of its first block in the document.
	start int
}

// scopes returns those with rules of one sort. It leaves out a section that is not there: the sections check reports that.
func (d *delivered) scopes(r *report, hasRules func(criteria.Content) bool) (scopes []scope) {
	if hasRules(d.Want.Content) {
		scopes = append(scopes, scope{Content: d.Want.Content, name: d.scopeName(), blocks: d.body})
	}
	for _, s := range findSections(d.Want.Sections, d.body) {
		switch {
		case !hasRules(s.Content):
		case s.at < 0:
			r.omit("section", phrase.Of("%s is missing", s.name()))
		default:
			scopes = append(scopes, scope{Content: s.Content, name: s.name(), blocks: s.body, start: s.at + 1})
		}
	}
	return scopes
}

func (d *delivered) asksAnywhere(hasRules func(criteria.Content) bool) bool {
	return hasRules(d.Want.Content) || slices.ContainsFunc(d.Want.Sections, func(s criteria.Section) bool { return hasRules(s.Content) })
}

func hasTextRules(c criteria.Content) bool { return len(c.Contains)+len(c.Forbids) > 0 }

func asksForText(d *delivered) bool { return d.asksAnywhere(hasTextRules) }

func judgeText(d *delivered, r *report) {
	found := map[string]bool{}
	for _, s := range d.scopes(r, hasTextRules) {
		judgeTextIn(d, r, s, found)
	}
	// A file's title is one of its blocks, and one fault is one finding.
	title := criteria.NewPassage([]string{d.title})
	for _, forbidden := range d.Want.Forbids {
		if forbidden.FindIn(title) >= 0 && !found[d.title] {
			d.flaw(r, "forbidden", phrase.Of("%q is in %s", forbidden.Text, phrase.Of("the title"))).shows("", d.title)
		}
	}
}

// judgeTextIn adds to found each piece of text in which it finds something forbidden.
func judgeTextIn(d *delivered, r *report, s scope, found map[string]bool) {
	var pieces []string
	var blockOf []int
	for i, block := range s.blocks {
		for text := range block.Texts() {
			pieces, blockOf = append(pieces, text.String()), append(blockOf, s.start+i)
		}
	}
	passage, hidden := criteria.NewPassage(pieces), hides(s.blocks, document.Paragraph)
	for _, wanted := range s.Contains {
		if wanted.FindIn(passage) < 0 {
			d.lacks(r, lack{code: "missing", message: phrase.Of("%q is not in %s", wanted.Text, s.name), hidden: hidden}).shows(wanted.Text, "")
		}
	}
	for _, forbidden := range s.Forbids {
		if at := forbidden.FindIn(passage); at >= 0 {
			d.flaw(r, "forbidden", phrase.Of("%q is in %s", forbidden.Text, s.name)).at(placeOf(d.body, blockOf[at])).shows("", pieces[at])
			found[pieces[at]] = true
		}
	}
	if !hidden || len(s.Forbids) == 0 {
		return
	}
	if unread := d.read.Content.Value.Unread; len(unread) > 0 {
		r.unknown("forbidden", couldNotRead(phrase.Of("embedded content"), unread[0])).because(unread[0])
		return
	}
	// No app can read this sort of content, so an unknown could never be cured.
	r.omit("forbidden", phrase.Of("%s has embedded content that was not read", s.name))
}
