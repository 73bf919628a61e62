package checks

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

func judgeProvenance(d *delivered, r *report, citations []citation.Citation) {
	if d.Run == nil {
		r.unknown("undecided", phrase.Of("without the run's log, nothing shows where the links came from")).
			then(receipt.FixSetup, phrase.Of("Verify again with --run FILE."))
		return
	}
	hasGaps := !d.Run.Complete || slices.ContainsFunc(d.calls, func(c run.Call) bool { return hidesResult(c, d.Run) })
	origins, found := traceLinks(d, citations), 0
	for _, cited := range citations {
		key, where := citation.Key(cited.URL, d.Parse.ID), sourceName(cited.URL)
		call, handled := origins.handled[key]
		switch {
		case origins.found[key] || d.isNamedBy(cited.URL):
			found++
		case handled:
			r.unknown("undecided", phrase.Of("%s was given %s, and whether it fetched the page is not known", d.call(call), where))
		case hasGaps:
			r.unknown("undecided", phrase.Of("the log, which may lack calls, does not show where %s came from", where))
		default:
			d.flaw(r, "not_from_run", phrase.Of("the run did not fetch %s, and no tool returned it", where))
		}
	}
	r.saw(receipt.FromLog, phrase.Of("links that the run fetched or was given by a tool: %d of %d", found, len(citations)))
}

// origins holds what the calls did with links, by [citation.Key].
type origins struct {
	*delivered
	// ids are those of the cited objects on platforms, whose tools name an object by its id more often than by its link.
	ids []string
	// found holds those that were fetched or returned, and written those that the run gave out as its own text.
	found, written map[string]bool
	// handled holds, with the call, those given to a tool that may have fetched them.
	handled map[string]int
	// wroteUnseen says that a document got text that the log does not hold.
	wroteUnseen bool
}

func traceLinks(d *delivered, citations []citation.Citation) *origins {
	o := &origins{delivered: d, found: map[string]bool{}, written: map[string]bool{}, handled: map[string]int{}}
	for _, cited := range citations {
		if id := d.Parse.ID(cited.URL); id != "" {
			o.ids = append(o.ids, id)
		}
	}
	for i, call := range d.calls {
		hidesBody := call.Lossy || call.Effect == run.Write && call.Content == ""
		o.wroteUnseen = o.wroteUnseen || call.WritesDocument() && hidesBody
		changes := d.isPartOfChange(i)
		given, fetched := o.noteArguments(i, changes)
		if call.Outcome == run.OK {
			o.noteResult(call, given, changes, fetched)
		}
	}
	return o
}

// isPartOfChange reports whether a call or a further command in it changes something.
// The first part of a shell call holds the links of all.
func (t *task) isPartOfChange(i int) bool {
	changes := t.calls[i].Changes()
	for j := i + 1; j < len(t.calls) && t.calls[j].Inner; j++ {
		changes = changes || t.calls[j].Changes()
	}
	return changes
}

// noteArguments sorts the links that a call was given, and reports whether it fetched a web page.
func (o *origins) noteArguments(i int, changes bool) (given map[string]bool, fetched bool) {
	call, given := o.calls[i], map[string]bool{}
	links := call.ArgLinks
	if changes {
		links = slices.Concat(links, link.Find(call.Content))
	}
	for _, address := range links {
		isProse := bytes.Contains(call.Args, []byte("]("+address))
		mayFetch := !changes && !isProse && !isSearch(call)
		for _, key := range o.keysOf([]string{address}) {
			given[key] = true
			switch {
			case !mayFetch:
				o.written[key] = true
			case call.Outcome != run.OK:
			case call.Effect == run.Read || isFetch(call):
				o.found[key], fetched = true, o.Parse.ID(address) == ""
			default:
				o.written[key], o.handled[key] = true, i
			}
		}
	}
	return given, fetched
}

// noteResult counts the links that a successful call returned, unless they only echo what the run itself wrote.
func (o *origins) noteResult(call run.Call, given map[string]bool, changes, fetched bool) {
	o.found[citation.Key(call.Document, o.Parse.ID)] = true
	showsOwnDocument := changes || o.isNamedBy(call.Document) || slices.ContainsFunc(call.ArgLinks, o.isNamedBy)
	if o.wroteUnseen && showsOwnDocument {
		return
	}
	// Only the web can return a link that the run wrote earlier without that being an echo.
	fromWeb := !changes && call.Document == "" && (fetched || isSearch(call))
	returned := slices.Clone(call.ResultLinks)
	for _, id := range o.ids {
		if link.HoldsID(call.Result, id) {
			returned = append(returned, id)
		}
	}
	for _, key := range o.keysOf(returned) {
		isEcho := given[key] || o.written[key] && !fromWeb
		o.found[key] = o.found[key] || !isEcho
	}
}

// keysOf also takes each address without any Chinese at its end, which in a log may be the next words.
func (o *origins) keysOf(addresses []string) []string {
	var keys []string
	for _, address := range addresses {
		keys = append(keys, citation.Key(address, o.Parse.ID))
		end := strings.IndexFunc(address, func(r rune) bool { return r > '~' })
		if end > 0 && !strings.ContainsRune("/=", rune(address[end-1])) {
			keys = append(keys, citation.Key(address[:end], o.Parse.ID))
		}
	}
	return keys
}

var (
	fetchingTool = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)fetch|brows|navigat|visit|scrap|crawl|http|url|web|download|extract`)
	})
	fetchingCommand = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:curl|wget)\s`) })
)

func isFetch(call run.Call) bool {
	return fetchingTool().MatchString(call.Tool) || fetchingCommand().Match(call.Args)
}

// isSearch reports whether a link among the arguments is only words to look for.
func isSearch(call run.Call) bool {
	name := strings.ToLower(call.Tool[strings.LastIndex(call.Tool, "__")+1:]) // without the server's name
	return strings.Contains(name, "search") && !strings.Contains(name, "research") && !strings.Contains(name, "fetch")
}

// hidesResult reports whether a call may have returned links that the log does not show.
func hidesResult(call run.Call, record *run.Record) bool {
	if call.Outcome != run.OK || call.Changes() || call.ResultCut {
		return false
	}
	wasCut := bytes.Contains(call.Result, []byte("persisted-output")) || bytes.Contains(call.Result, []byte("tokens truncated"))
	// A native record may leave out a result that held nothing of interest. A hosted tool's log leaves out all.
	showsNothing := len(call.Result) == 0 && len(call.ResultLinks) == 0 && record.Format != run.Native
	returnsLinks := isSearch(call) || len(call.Args) == 0 && isFetch(call)
	return wasCut || showsNothing && returnsLinks
}
