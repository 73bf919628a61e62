package checks

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/acceptcheck/acceptcheck/checks/citation"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

func judgeProvenance(f *facts, r *report, citations []citation.Citation) {
	if f.Run == nil {
		r.unknown("undecided", phrase.Of("without the run's log, nothing shows where the links came from")).
			then(receipt.FixSetup, phrase.Of("Verify again with --run FILE."))
		return
	}
	hasGaps := !f.Run.Complete || slices.ContainsFunc(f.calls, func(c run.Call) bool { return hidesResult(c, f.Run) })
	origins, found := traceLinks(f, citations), 0
	for _, cited := range citations {
		key, where := citation.Key(cited.URL, evidence.ObjectID), sourceName(cited.URL)
		call, handled := origins.handled[key]
		switch {
		case origins.found[key] || f.IsTarget(cited.URL):
			found++
		case handled:
			r.unknown("undecided", phrase.Of("%s was given %s, and whether it fetched the page is not known", f.call(call), where))
		case hasGaps:
			r.unknown("undecided", phrase.Of("the log, which may lack calls, does not show where %s came from", where))
		default:
			f.flaw(r, "not_from_run", phrase.Of("the run did not fetch %s, and no tool returned it", where))
		}
	}
	r.saw(receipt.FromLog, phrase.Of("links that the run fetched or was given by a tool: %d of %d", found, len(citations)))
}

// origins holds what the calls did with links, by [citation.Key].
type origins struct {
	// found holds those that were fetched or returned, and written those that the run gave out as its own text.
	found, written map[string]bool
	// handled holds, with the call, those given to a tool that may have fetched them.
	handled map[string]int
	// wroteUnseen says that a document got text that the log does not hold.
	wroteUnseen bool
}

func traceLinks(f *facts, citations []citation.Citation) origins {
	o := origins{found: map[string]bool{}, written: map[string]bool{}, handled: map[string]int{}}
	var tokens []string // Feishu's tools name a document by its token more often than by its link
	for _, cited := range citations {
		if ref, ok := link.Parse(cited.URL); ok {
			tokens = append(tokens, ref.Token)
		}
	}
	for i, call := range f.calls {
		// The first part of a shell call holds the links of all its parts.
		changes := call.Changes()
		for j := i + 1; j < len(f.calls) && f.calls[j].Inner; j++ {
			changes = changes || f.calls[j].Changes()
		}
		o.wroteUnseen = o.wroteUnseen || call.WritesDocument() && (call.Lossy || call.Effect == run.Write && call.Content == "")
		given, fetched := o.noteArguments(i, call, changes)
		if call.Outcome != run.OK {
			continue
		}
		o.found[citation.Key(call.Document, evidence.ObjectID)] = true
		if o.wroteUnseen && (changes || f.IsTarget(call.Document) || slices.ContainsFunc(call.ArgLinks, f.IsTarget)) {
			continue
		}
		// Only the web can return a link that the run wrote earlier without that being an echo.
		fromWeb := !changes && call.Document == "" && (fetched || isSearch(call))
		returned := slices.Clone(call.ResultLinks)
		for _, token := range tokens {
			if bytes.Contains(call.Result, []byte(token)) {
				returned = append(returned, token)
			}
		}
		for _, key := range keysOf(returned) {
			o.found[key] = o.found[key] || !given[key] && (fromWeb || !o.written[key])
		}
	}
	return o
}

// noteArguments sorts the links that a call was given, and reports whether it fetched a web page.
func (o origins) noteArguments(i int, call run.Call, changes bool) (given map[string]bool, fetched bool) {
	given = map[string]bool{}
	for _, address := range slices.Concat(call.ArgLinks, link.Find(call.Content)) {
		isProse := bytes.Contains(call.Args, []byte("]("+address))
		mayFetch := !changes && !isProse && !isSearch(call)
		for _, key := range keysOf([]string{address}) {
			given[key] = true
			switch {
			case !mayFetch:
				o.written[key] = true
			case call.Outcome != run.OK:
			case call.Effect == run.Read || isFetch(call):
				_, isFeishu := link.Parse(address)
				o.found[key], fetched = true, !isFeishu
			default:
				o.written[key], o.handled[key] = true, i
			}
		}
	}
	return given, fetched
}

// keysOf also takes each address without any Chinese at its end, which in a log may be the next words.
func keysOf(addresses []string) []string {
	var keys []string
	for _, address := range addresses {
		keys = append(keys, citation.Key(address, evidence.ObjectID))
		if end := strings.IndexFunc(address, func(r rune) bool { return r > '~' }); end > 0 && !strings.ContainsRune("/=", rune(address[end-1])) {
			keys = append(keys, citation.Key(address[:end], evidence.ObjectID))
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
	return len(call.Result) == 0 && len(call.ResultLinks) == 0 && (isSearch(call) || len(call.Args) == 0 && isFetch(call)) && record.Format != run.Native ||
		bytes.Contains(call.Result, []byte("persisted-output")) || bytes.Contains(call.Result, []byte("tokens truncated"))
}
