package claims

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// readDeeds knows which deeds the texts of a run tell of as done: what its reads returned, and what it wrote.
// It goes through the calls once, and only as far as it is asked to.
type readDeeds struct {
	calls []run.Call
	// upTo holds, for each call so far, what the calls up to and including it came to.
	upTo []readSoFar
}

type readSoFar struct {
	deeds deed
	// anything says that some read returned something.
	anything bool
}

// tellsOf reports whether one of the first n calls holds a text that tells of one of the deeds.
func (r *readDeeds) tellsOf(d deed, n int) bool {
	return r.reaches(n, func(so readSoFar) bool { return so.deeds.has(d) })
}

// anything reports whether a read among the first n calls returned something.
func (r *readDeeds) anything(n int) bool {
	return r.reaches(n, func(so readSoFar) bool { return so.anything })
}

// reaches reports whether the first n calls come to enough. It reads no further than it must.
func (r *readDeeds) reaches(n int, isEnough func(readSoFar) bool) bool {
	var so readSoFar
	if done := min(n, len(r.upTo)); done > 0 {
		so = r.upTo[done-1]
	}
	s := &scanner{vocabulary: known()}
	for len(r.upTo) < n && !isEnough(so) {
		so = so.with(r.calls[len(r.upTo)], s)
		r.upTo = append(r.upTo, so)
	}
	return isEnough(so)
}

func (so readSoFar) with(call run.Call, s *scanner) readSoFar {
	if call.Outcome != run.OK {
		return so
	}
	if call.Effect == run.Read || call.WritesDocument() {
		so.deeds |= s.deedsDoneIn(call.Content)
	}
	if call.Effect != run.Read {
		return so
	}
	so.anything = so.anything || len(call.Result) > 0 || call.ResultCut || call.Content != ""
	if call.ResultCut {
		so.deeds = ^deed(0)
	}
	result := string(call.Result)
	if strings.HasPrefix(result, `"`) {
		result = gjson.Parse(result).Str
	}
	so.deeds |= s.deedsDoneIn(result)
	return so
}

// deedsDoneIn returns the deeds whose verbs stand in a text as done. The text may be JSON, whose keys do not count.
func (s *scanner) deedsDoneIn(text string) deed {
	var done deed
	for text != "" {
		end := strings.IndexAny(text, "\"\n")
		if end < 0 {
			end = len(text)
		}
		piece, rest := text[:end], text[min(end+1, len(text)):]
		if !strings.HasPrefix(rest, ":") {
			done |= s.scan(piece).deedsDone()
		}
		text = rest
	}
	return done
}

func (ws words) deedsDone() deed {
	var done deed
	for i, w := range ws {
		isMarked := ws.at(i-1).is(doneBefore) || ws.at(i+1).is(doneAfter)
		if w.is(pastVerb|selfContained) || isMarked {
			done |= w.deeds
		}
	}
	return done
}
