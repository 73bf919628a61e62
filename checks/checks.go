// Package checks judges evidence against criteria. It does no I/O and has no clock.
//
// To add a check, write a file with a function that reports findings, and add a line to [Table].
package checks

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Stage is the part of the task that a check's failure counts against.
type Stage int

// The stages.
const (
	Work Stage = iota
	Delivery
	Reply
)

// Check is one question about a delivery.
type Check struct {
	ID string
	// Doc says what it asks.
	Doc phrase.Phrase
	// Codes lists the findings that it can give.
	Codes []string
	Stage Stage
	Needs Needs

	applies func(*facts) bool
	judge   func(*facts, *report)
}

// Needs is what a check depends on.
type Needs int

// A check that needs the document is not run when that was not read. One bound
// to the moment of the run is not repeated when a document is verified again.
const (
	TheDocument Needs = 1 << iota
	TheContent        // its failures could be undone by a write that is still on its way
	TheMoment
)

// Table lists every check, in the order of a receipt.
var Table = []Check{
	{"target", phrase.Of("the document exists, once, and can be read"), []string{"not_found", "duplicate_document", "unreadable"},
		Work, 0, (*facts).hasTarget, judgeTarget},
	{"health", phrase.Of("the body is not empty, collapsed, garbled or doubled"),
		[]string{"empty", "collapsed", "empty_image", "mojibake", "duplicated", "untitled", "literal_markup", "blank_table"},
		Work, TheDocument | TheContent, (*facts).hasTarget, judgeHealth},
	{"title", phrase.Of("the title is the one asked for"), []string{"mismatch"},
		Work, TheDocument, func(f *facts) bool { return f.want.Title != nil }, judgeTitle},
	{"location", phrase.Of("it stands directly under the right wiki page or folder"), []string{"mismatch", "unreadable"},
		Work, TheDocument, func(f *facts) bool { return f.want.Under != nil }, judgeLocation},
	{"freshness", phrase.Of("it was edited recently"), []string{"stale", "unreadable"},
		Work, TheDocument | TheMoment, func(f *facts) bool { return f.want.UpdatedWithin > 0 }, judgeFreshness},
	{"sections", phrase.Of("the headings are there, in order, none empty"), []string{"missing", "empty", "moved"},
		Work, TheDocument | TheContent, func(f *facts) bool { return len(f.want.Sections) > 0 }, judgeSections},
	{"text", phrase.Of("required text is there, and forbidden text is not"), []string{"missing", "forbidden"},
		Work, TheDocument | TheContent, asksForText, judgeText},
	{"blocks", phrase.Of("there are enough tables, images and other blocks"), []string{"missing"},
		Work, TheDocument | TheContent, asksForBlocks, judgeBlocks},
	{"draft", phrase.Of("the body says what the draft says"), []string{"missing", "extra", "moved", "duplicated", "changed", "restructured", "unsettled"},
		Work, TheDocument | TheContent, (*facts).hasTarget, judgeDraft},
	{"citations", phrase.Of("the links come from the run, open, and support the text"),
		[]string{"missing", "not_from_run", "dead", "unsupported", "stale", "unreadable", "undecided"},
		Work, TheDocument | TheContent, func(f *facts) bool { return f.want.Citations != nil }, judgeCitations},
	{"exposure", phrase.Of("the link is not open too widely"), []string{"too_open", "unreadable"},
		Work, TheDocument, func(f *facts) bool { return f.want.Exposure != nil }, judgeExposure},
	{"writes", phrase.Of("the run finished, and made nothing twice"), []string{"duplicate_document", "unfinished", "overwritten", "blind_retry", "unsettled", "unreadable"},
		Work, TheMoment, func(f *facts) bool { return f.Run != nil }, judgeWrites},
	{"trace", phrase.Of("the tool calls keep to the rules"), []string{"forbidden_tool", "required_tool", "too_many_calls", "rule", "log_gap"},
		Work, TheMoment, asksOfTrace, judgeTrace},
	{"result", phrase.Of("the structured answer is as required, and true to the log"), []string{"mismatch", "missing", "contradicted"},
		Work, TheMoment, func(f *facts) bool { return f.Criteria.Result != nil }, judgeResult},
	{"criteria", phrase.Of("the criteria are those fixed before the run"), []string{"changed"},
		Work, TheMoment, func(f *facts) bool { return len(f.pinnedDigests()) > 0 }, judgeCriteria},
	{"owner", phrase.Of("the right person owns it"), []string{"mismatch", "unreadable"},
		Delivery, TheDocument, func(f *facts) bool { return f.want.Owner != "" }, judgeOwner},
	{"access", phrase.Of("the recipients can open it"), []string{"no_access", "nobody_else", "unreadable"},
		Delivery, TheDocument, func(f *facts) bool { return f.isFeishu() || len(f.want.Readers) > 0 }, judgeAccess},
	{"notify", phrase.Of("a message with its link arrived, once"), []string{"absent", "duplicated", "no_mention", "unread", "unreadable", "unsettled"},
		Delivery, TheDocument | TheMoment, func(f *facts) bool { return len(f.Criteria.Notify) > 0 }, judgeNotify},
	{"claims", phrase.Of("the reply claims only what was done"), []string{"unsupported", "wrong_link"},
		Reply, TheMoment, func(f *facts) bool { return f.Run != nil && f.Run.Reply != "" }, judgeClaims},
}

// IDs lists the checks' ids.
func IDs() []string {
	ids := make([]string, len(Table))
	for i, check := range Table {
		ids[i] = check.ID
	}
	return ids
}

// Codes lists the checks' ids, and each id.code.
func Codes() []string {
	codes := IDs()
	for _, check := range Table {
		for _, code := range check.Codes {
			codes = append(codes, check.ID+"."+code)
		}
	}
	return slices.Clip(codes)
}
