package checks_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
)

const (
	acceptedTable = "| Step | State | Note |\n|---|---|---|\n| Index | [ ] built | |\n| Cache | warm | ok |\n"
	widerTable    = "| Step | Who | State | Note |\n|---|---|---|---|\n| Index | Kim | [ ] built | |\n| Cache | | warm | ok |\n"
)

const longNote = ", which Kim has done with the usual vendor and at the price of last year"

const acceptedText = `## Plan

We serve 120 queries a second. See [the study](https://example.com/a).

好。

- [ ] Confirm the budget
- [x] Order the disks

` + acceptedTable + `
![](https://example.com/chart.png)

## Risks

The replica is short of memory
`

func driftOf(accepted, now document.Document) string {
	drift := checks.FindDrift(accepted, now, nil)
	switch {
	case drift.TitleChanged || slices.ContainsFunc(drift.Differences, func(diff compare.Difference) bool { return !diff.Unsure }):
		return "drift"
	case len(drift.Differences) == 0:
		return "none"
	}
	return "unknown"
}

func TestDriftOfTheBody(t *testing.T) {
	for _, test := range []struct{ name, old, new, want string }{
		{"no edit", "", "", "none"},
		{"an added block", "## Risks", "Agreed.\n\n## Risks", "none"},
		{"a sentence at the end", "/a).", "/a). It holds.", "none"},
		{"a sentence in the middle", "second. ", "second. That is enough. ", "none"},
		{"a sentence at the start", "We serve", "Note this. We serve", "none"},
		{"a long sentence after a short one", "好。", "好。这个方案我们已经在周会上讨论过，下周开始执行。", "none"},
		{"a ticked box", "[ ] Confirm", "[x] Confirm", "none"},
		{"a cleared box", "[x] Order", "[ ] Order", "none"},
		{"a ticked box in a cell", "[ ] built", "[x] built", "none"},
		{"a filled cell", "built | |", "built | late |", "none"},
		{"an added row", "| Cache", "| Queue | empty | |\n| Cache", "none"},
		{"an inserted column", acceptedTable, widerTable, "none"},
		{"bold", "120", "**120**", "none"},
		{"a note in a cell", "warm", "warm, as Kim saw on Monday", "none"},
		{"a long note on a short item, after a new one", "- [x] Order the disks", "- [ ] New\n- [x] Order the disks" + longNote, "none"},

		{"a figure", "120", "12", "drift"},
		{"a word within a sentence", "We serve", "We never serve", "drift"},
		{"words after an unfinished sentence", "of memory", "of memory no longer", "drift"},
		{"a ticked box with other words", "[ ] Confirm", "[x] Cancel", "drift"},
		{"a link's address, beside a new sentence", "/a).", "/b). It holds.", "drift"},
		{"a struck sentence, beside a new one", "We serve 120 queries a second.", "Wrong. ~~We serve 120 queries a second.~~", "drift"},
		{"a lost heading", "## Risks", "", "drift"},
		{"a cell", "warm", "cold", "drift"},
		{"a cell, beside an inserted column", acceptedTable, strings.Replace(widerTable, "warm", "cold", 1), "drift"},
		{"another picture", "chart.png", "cat.png", "drift"},
		{"everything", acceptedText, "x", "drift"},
	} {
		t.Run(test.name, func(t *testing.T) {
			now := strings.Replace(acceptedText, test.old, test.new, 1)
			if got := driftOf(parseMarkdown(t, acceptedText), parseMarkdown(t, now)); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestAddedWordsAreDriftOnlyIfTheyMayChangeTheMeaning(t *testing.T) {
	const code = "```\na:\n  b: 1\n"
	for want, pairs := range map[string][][2]string{
		"none": {
			{"Order disks", "Order disks (asked Kim)"}, {"Owner: Kim", "Owner: Kim and Lee"}, {"Order disks", "Order disks. Not today."},
			{"需要两周。", "需要两周，已经确认。"}, {"We ship in May.", "We ship (see the plan) in May."}, {"Budget 40", "Budget 40 (agreed)"},
			{"Budget 40<br>Owner Kim", "Budget 40<br>No blockers<br>Owner Kim"}, {"## Risks", "## Risks and questions"},
			{"See the study.", "See the [study](https://a.example)."}, {"见公开基准。", "见[公开基准](https://a.example)。"},
			{code, code + "c: 2\n"}, {code, "```\na:\n  # why\n  b: 1\n"},
		},
		"drift": {
			{"Approved", "Not approved"}, {"Approved", "Approved?"}, {"Tests pass", "Tests pass, but slowly"}, {"评审通过", "评审通过不了"},
			{"We ship in May.", "We (don't) ship in May."}, {"We ship in May.", "We might ship in May."}, {"It is of use", "It is of useless"},
			{"Budget 40", "Budget 40,000"}, {"Budget 40", "Budget 40 million"}, {"Budget 40", "Budget 40%"}, {"Budget 40", "Budget 40 - 50"},
			{"预算四十", "预算四十万"}, {"Up 4", "Up -4"}, {"See the benchmark", "See the bench~~mark~~ today"}, {"Run `a`", "Run `a -f`"},
			{"See the [study](https://a.example)", "See the study today"}, {"See https://a.example", "See [https://a.example](https://b.example)"},
			{code, "```\na:\n  b: 12\n"}, {code, "```\na:\nb: 1\nc: 2\n"}, {code, "```\n  b: 1\na:\n"},
		},
	} {
		for _, pair := range pairs {
			if got := driftOf(parseMarkdown(t, pair[0]), parseMarkdown(t, pair[1])); got != want {
				t.Errorf("%q to %q: got %s, want %s", pair[0], pair[1], got, want)
			}
		}
	}
}

func TestDriftOfTheTitle(t *testing.T) {
	fileCalled := func(title string) document.Document {
		return document.Document{Title: title, Blocks: []document.Block{{Kind: document.Heading, Level: 1, Text: document.Plain(title)}}}
	}
	for title, want := range map[string]string{
		"Report 1": "none", "[Final] Report 1": "none", "Report 1（定稿）": "none",
		"Report 12": "drift", "Report 1.5": "drift", "Not Report 1": "drift", "x": "drift", "": "drift",
	} {
		if got := driftOf(document.Document{Title: "Report 1"}, document.Document{Title: title}); got != want {
			t.Errorf("%q: got %s, want %s", title, got, want)
		}
		if got := driftOf(fileCalled("Report 1"), fileCalled(title)); got != want {
			t.Errorf("a file headed %q: got %s, want %s", title, got, want)
		}
	}
}

func TestDriftOfASheet(t *testing.T) {
	sheet := func(figure string) document.Document {
		rows := [][]document.Text{{document.Plain("Total"), document.Plain(figure)}}
		return document.Document{Blocks: []document.Block{{Kind: document.Table, Object: document.Sheet, Rows: rows}}}
	}
	unread := document.Document{Blocks: []document.Block{{Kind: document.Embed, Object: document.Sheet}}}
	for _, test := range []struct {
		name          string
		accepted, now document.Document
		want          string
	}{
		{"the same cells", sheet("120"), sheet("120"), "none"},
		{"a changed cell", sheet("120"), sheet("12"), "drift"},
		{"unread now", sheet("120"), unread, "unknown"},
		{"unread at the acceptance", unread, sheet("120"), "none"},
		{"gone", unread, document.Document{}, "drift"},
	} {
		if got := driftOf(test.accepted, test.now); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestDriftOfAnEmbeddedPage(t *testing.T) {
	embedding := func(address string) document.Document {
		return document.Document{Blocks: []document.Block{{Kind: document.Embed, Object: document.Frame, Source: address}}}
	}
	for accepted, want := range map[string]string{"https://a.example/1": "none", "https://a.example/2": "drift", "": "none"} {
		if got := driftOf(embedding(accepted), embedding("https://a.example/1")); got != want {
			t.Errorf("accepted with %q: got %s, want %s", accepted, got, want)
		}
	}
}

func TestDriftOfACaption(t *testing.T) {
	picture := func(caption string) document.Document {
		return document.Document{Blocks: []document.Block{{Kind: document.Image, Source: "a.png", Text: document.Plain(caption)}}}
	}
	for now, want := range map[string]string{"42 ms": "none", "42 ms at noon": "none", "95 ms": "drift", "": "drift"} {
		if got := driftOf(picture("42 ms"), picture(now)); got != want {
			t.Errorf("%q: got %s, want %s", now, got, want)
		}
	}
	if got := driftOf(picture(""), picture("42 ms")); got != "none" {
		t.Errorf("a first caption: got %s", got)
	}
}

func TestAddedWordsHideNoLostLetter(t *testing.T) {
	const text = "We serve 1,200 queries (at noon). 迁移约需两周"
	for i, r := range text {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			continue
		}
		now := text[:i] + text[i+utf8.RuneLen(r):] + "，已经确认。Agreed."
		if got := driftOf(parseMarkdown(t, text), parseMarkdown(t, now)); got != "drift" {
			t.Errorf("%q: got %s", now, got)
		}
	}
}

func TestARenamedDocumentOrPersonIsNoDriftWhereItIsMentioned(t *testing.T) {
	mentioning := func(page, person string) document.Document {
		text := document.Text{
			{Text: "See "}, {Kind: document.DocMention, Text: page, Link: sceneDoc},
			{Text: " and ask "}, {Kind: document.UserMention, Text: person, Link: "ou_1"},
		}
		return document.Document{Blocks: []document.Block{{Kind: document.Paragraph, Text: text}}}
	}
	if got := driftOf(mentioning("Plan", "Kim"), mentioning("Plan for 2027", "Kim Lee")); got != "none" {
		t.Errorf("got %s", got)
	}
}
