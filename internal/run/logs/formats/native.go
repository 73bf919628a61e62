package formats

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/recorder"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

func isNativeCall(e scan.Entry) bool { return e.List == "calls" }

// isNativeRecord matches a record that has no calls, or whose key for them is misspelt.
func isNativeRecord(e scan.Entry) bool {
	if e.List != "" || !e.IsObject() {
		return false
	}
	record := nativeMembers(e)
	hasVersion := record.get("version").Type == gjson.Number && !e.Has("type")
	return record.get("calls").Exists() || hasVersion || e.Has("*.0.tool")
}

func isListedCall(e scan.Entry) bool {
	call := nativeMembers(e)
	hasTool, hasEnd := call.get("tool").Exists(), call.get("outcome", "result").Exists()
	switch e.List {
	case scan.TopList:
		return !e.Has("type") && (hasTool || hasEnd)
	case "":
		return e.Raw == "[]" || hasTool && hasEnd
	}
	return false
}

// nativeMembers returns the members of an object that a person may have typed, with their keys as the schema spells them.
func nativeMembers(e scan.Entry) members {
	all := membersOf(e.Result)
	for i := range all {
		all[i].key = fold(all[i].key)
	}
	return all
}

// fold spells a key or a keyword as the schema took it.
func fold[Word ~string](word Word) Word { return Word(input.Plain(string(word))) }

// native reads a native run record, or a bare list of its calls.
type native struct {
	base
	// count is how many calls have been read.
	count int
	// held is the latest call with its further effects. It waits for the next, which may state those effects itself.
	held []run.Call
	// ends holds, for each call that has been recorded, how many entries the record has up to its last further effect.
	ends []int
	// leftOut is how many of the first calls lie before the wanted part of the log.
	leftOut int
	// stated is what the record says beside its calls. It is nil until the record's end has been read.
	stated *run.Record
	// fault is the first fault in a call. It is reported last, so that a newer version is named before the keys that it added.
	fault error
}

func openNative(b base) reader { return &native{base: b} }

func (n *native) read(e scan.Entry) {
	switch {
	case n.stated != nil, n.count > 0 && e.OpensList:
		n.refuseSecondRun()
	case e.Raw == "[]":
	case e.List == "calls", n.name == callList:
		n.readCall(e)
	case e.List == "":
		n.readRun(e)
	}
}

// readDamaged refuses a record, since it is written at once. A list of calls may be written as the run goes.
func (n *native) readDamaged(e scan.Entry) {
	if n.name == callList && e.List == "" {
		n.base.readDamaged(e)
		return
	}
	n.rec.Refuse(e.Damage.Cause, phrase.Of("write the whole record again"))
}

// readRun reads what is left of a record without its calls.
func (n *native) readRun(e scan.Entry) {
	n.release()
	record := nativeMembers(e)
	if version := record.get("version"); version.Num > 1 {
		cause := phrase.Of("the record is of version %s, and this program reads version 1", version.Raw)
		n.rec.Fail(&input.Error{Line: e.LineOf(version), Cause: cause, Remedy: phrase.Of("upgrade acceptcheck")})
		return
	}
	n.stated = &run.Record{Stop: run.Completed, Complete: true}
	if err := checkRun(e, record, n.count > 0); err != nil {
		n.rec.Fail(err)
		return
	}
	if err := decodeMembers(record, runMembersApart, n.stated); err != nil {
		n.rec.Refuse(phrase.OfError(err), phrase.Phrase{})
	}
	n.rec.SetStart(n.timeOf(e, record.get("started_at")))
	n.stated.Result = recorder.Value(record.get("result").Raw)
}

func (n *native) timeOf(e scan.Entry, value gjson.Result) time.Time {
	at := timeOf(value)
	if at.IsZero() && strings.TrimSpace(value.String()) != "" {
		cause := phrase.Of("%.80q is not a time", value.String())
		n.note(&input.Error{Line: e.LineOf(value), Cause: cause, Remedy: phrase.Of("write one such as 2027-01-04T09:00:00+08:00")})
	}
	return at
}

func (n *native) note(fault error) { n.fault = cmp.Or(n.fault, fault) }

func (n *native) finish() (*run.Record, error) {
	if n.fault != nil {
		return nil, n.fault
	}
	n.release()
	record, err := n.rec.Close()
	if err != nil {
		return nil, err
	}
	record.Format = n.name
	if n.stated != nil {
		n.addStated(record)
	}
	if n.rec.Part().LastRequest {
		keepLastRequest(record)
	}
	return record, nil
}

func (n *native) addStated(record *run.Record) {
	stated := n.stated
	record.Intent, record.CriteriaDigest, record.Stop = stated.Intent, stated.CriteriaDigest, fold(stated.Stop)
	record.Reply, record.Result, record.UserLinks = stated.Reply, stated.Result, stated.UserLinks
	record.ReplyRequest, record.Turns = stated.ReplyRequest, n.placeTurns(stated.Turns)
	for _, gap := range stated.Gaps {
		record.Gaps = append(record.Gaps, run.Gap{Kind: fold(gap.Kind), Line: gap.Line})
	}
	record.Complete = record.Complete && stated.Complete && len(record.Gaps) == 0
}

// placeTurns counts each turn's place again, since the catalogue adds entries to the calls, and --since leaves some out.
func (n *native) placeTurns(stated []run.Turn) []run.Turn {
	var turns []run.Turn
	for _, turn := range stated {
		if turn.After < n.leftOut {
			continue
		}
		turn.After = n.entriesOfFirst(turn.After)
		turns = append(turns, turn)
	}
	return turns
}

// entriesOfFirst returns how many entries the record has for so many of the first calls.
func (n *native) entriesOfFirst(calls int) int {
	calls = min(calls, len(n.ends))
	if calls == 0 {
		return 0
	}
	return n.ends[calls-1]
}

// LastRequest returns the number of the last request in which the agent made a call or replied.
func LastRequest(record *run.Record) int {
	last := record.ReplyRequest
	for _, call := range record.Calls {
		last = max(last, call.Request)
	}
	return last
}

// keepLastRequest narrows a record that numbers its requests to the last of them.
func keepLastRequest(record *run.Record) {
	last := LastRequest(record)
	if last == 0 {
		return
	}
	calls, turns := record.Calls, record.Turns
	record.Calls, record.Turns, record.ReplyRequest, record.StartedAt = []run.Call{}, nil, 0, time.Time{}
	keptOfFirst := []int{0}
	for _, call := range calls {
		if call.Request == last {
			call.Request = 0
			record.Calls = append(record.Calls, call)
		}
		keptOfFirst = append(keptOfFirst, len(record.Calls))
	}
	for _, turn := range turns {
		if turn.Request == last {
			record.Turns = append(record.Turns, run.Turn{Text: turn.Text, After: keptOfFirst[turn.After]})
		}
	}
}
