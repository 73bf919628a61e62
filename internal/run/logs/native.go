package logs

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func isNativeCall(e entry) bool { return e.list == "calls" }

// isNativeRecord matches a record with no calls, or one whose key for them is misspelt.
func isNativeRecord(e entry) bool {
	f := fieldsOf(e)
	return e.list == "" && e.IsObject() && (f.get("calls").Exists() || f.get("version").Type == gjson.Number && !e.has("type") || e.has("*.0.tool"))
}

func isListedCall(e entry) bool {
	f := fieldsOf(e)
	return e.Raw == "[]" || e.list == topList && !e.has("type") && (f.get("tool").Exists() || f.get("outcome").Exists() || f.get("result").Exists()) ||
		e.list == "" && f.get("tool").Exists() && (f.get("outcome").Exists() || f.get("result").Exists())
}

// nativeState is what the reader of a native record remembers.
type nativeState struct {
	validator
	calls  int
	closed bool
}

// fields are an object's members with their keys in lower case.
type fields []field

type field struct {
	key   string
	value gjson.Result
}

func fieldsOf(e entry) fields {
	f := make(fields, 0, 8)
	for key, value := range e.ForEach {
		f = append(f, field{strings.ToLower(strings.TrimSpace(key.Str)), value})
	}
	return f
}

func (f fields) get(key string) gjson.Result {
	for _, field := range f {
		if field.key == key {
			return field.value
		}
	}
	return gjson.Result{}
}

// decode stores the fields in a Call or a Record, apart from those that are read on their own.
func (f fields) decode(out any) error {
	text := []byte{'{'}
	for _, field := range f {
		switch field.key {
		case "args", "result", "at", "started_at", "version", "calls":
			continue
		case "outcome", "effect", "mode", "stop":
			field.value.Raw = textAsJSON(strings.ToLower(strings.TrimSpace(field.value.Str)))
		}
		text = append(append(append(gjson.AppendJSONString(text, field.key), ':'), field.value.Raw...), ',')
	}
	return json.Unmarshal(append(text, `"":0}`...), out)
}

// outcomeWords are what a bare list writes as a call's result.
var outcomeWords = map[string]run.Outcome{
	"ok": run.OK, "success": run.OK, "succeeded": run.OK,
	"error": run.Refused, "failed": run.Refused, "failure": run.Refused, "denied": run.Refused, "forbidden": run.Refused, "refused": run.Refused,
	"timeout": run.TimedOut, "timed_out": run.TimedOut, "pending": run.Pending, "unknown": run.Pending, "cancelled": run.Pending,
}

func (s *session) readNative(e entry) {
	switch {
	case s.native.closed:
		s.err = &input.Error{Line: e.line, Cause: "a second run record starts here", Remedy: "give one record in a file"}
	case e.Raw == "[]":
	case e.list == "calls" || s.name == callList:
		s.readNativeCall(e)
	case e.list == "":
		s.readNativeRun(e)
	}
}

func (s *session) readNativeCall(e entry) {
	f := fieldsOf(e)
	var call run.Call
	implied := s.name == callList && !f.get("outcome").Exists() && len(f) > 0
	if implied {
		if call.Outcome = outcomeWords[strings.ToLower(strings.TrimSpace(f.get("result").Str))]; f.get("result").Type == gjson.Null {
			call.Outcome = run.Pending
		}
	}
	s.native.sample(e, f, s.native.calls, implied)
	s.native.calls++
	_ = f.decode(&call) // the schema says better what is wrong
	at := s.nativeTime(e, f.get("at"))
	s.tick(at)

	use := tools.Use{Tool: call.Tool, Args: asJSON(f.get("args")), Result: asJSON(f.get("result")), Outcome: call.Outcome}
	place := s.place()
	if place.at = at; place.index == outside {
		return
	}
	if call.ArgLinks == nil {
		call.ArgLinks = linksIn(use.Args)
	}
	if call.ResultLinks == nil {
		call.ResultLinks = linksIn(use.Result)
	}
	s.store(place, s.enrich(call, use), use.Args, use.Result)
}

// enrich adds what the catalogue knows to what a native call says, which always stands.
func (s *session) enrich(call run.Call, use tools.Use) []run.Call {
	if call.Inner || call.Aliases != nil && call.Outcome != "" { // read from a log before
		return []run.Call{call}
	}
	reading := s.catalogue.Describe(use)
	known := reading.Calls[0]
	call.Aliases = known.Aliases
	if call.Outcome == "" || call.Effect == "" && (known.Changes() || reading.Shell && known.Aliases != nil) && call.Outcome == run.OK {
		call.Outcome, call.Running = known.Outcome, known.Running
	}
	if call.Effect != "" {
		reading.Calls = reading.Calls[:1]
	}
	if call.Effect = cmp.Or(call.Effect, known.Effect); call.Effect == known.Effect {
		for own, theirs := range map[*string]string{
			&call.Document: known.Document, &call.Title: known.Title, &call.Parent: known.Parent,
			&call.Who: known.Who, &call.Chat: known.Chat, &call.Message: known.Message, &call.Key: known.Key,
		} {
			*own = cmp.Or(*own, theirs)
		}
		call.Mode = cmp.Or(call.Mode, known.Mode)
		if call.Content == "" && !call.Lossy && !call.ArgsCut {
			call.Content, call.Lossy = known.Content, known.Lossy
		}
	}
	reading.Calls[0] = call
	return reading.Calls
}

func (s *session) readNativeRun(e entry) {
	f := fieldsOf(e)
	s.native.closed = true
	if version := f.get("version"); version.Num > 1 {
		s.err = &input.Error{Line: e.lineAt(version), Cause: "the record is of version " + version.Raw + ", and this program reads version 1", Remedy: "upgrade acceptcheck"}
		return
	}
	if err := validate(e, outlineOf(e, f), nil); err != nil {
		s.err = err
		return
	}
	stated := run.Record{Stop: run.Completed, Complete: true}
	_ = f.decode(&stated) // it has passed the schema
	s.record.Intent, s.record.CriteriaDigest, s.record.Stop = stated.Intent, stated.CriteriaDigest, stated.Stop
	s.record.Reply, s.record.UserLinks = stated.Reply, stated.UserLinks
	s.record.StartedAt = s.nativeTime(e, f.get("started_at"))
	s.lacksCalls = s.lacksCalls || !stated.Complete
	if result := f.get("result"); result.Type != gjson.Null {
		s.record.Result = json.RawMessage(result.Raw)
	}
}

func (s *session) nativeTime(e entry, value gjson.Result) time.Time {
	at := timeOf(value)
	if at.IsZero() && strings.TrimSpace(value.String()) != "" && s.native.fault == nil {
		cause := fmt.Sprintf("%.80q is not a time", value.String())
		s.native.fault = &input.Error{Line: e.lineAt(value), Cause: cause, Remedy: "write one such as 2027-01-04T09:00:00+08:00"}
	}
	return at
}

// lineAt returns the line of one of the entry's members.
func (e entry) lineAt(value gjson.Result) int {
	return e.lineOf(1 + strings.Count(e.Raw[:min(value.Index, len(e.Raw))], "\n"))
}

// finishNative reports faults last, so that a newer version is named before the keys that it added.
func (s *session) finishNative() {
	s.native.flush()
	switch {
	case s.native.fault != nil:
		s.err = s.native.fault
	case s.torn != nil && (s.name == nativeRecord || s.torn.Remedy != ""):
		s.torn.Remedy = "write the whole record again"
		s.err = s.torn
	}
}
