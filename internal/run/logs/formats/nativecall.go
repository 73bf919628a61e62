package formats

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/recorder"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
	"github.com/acceptcheck/acceptcheck/internal/secret"
)

// outcomeWords are what a bare list may write as a call's result.
var outcomeWords = map[string]run.Outcome{
	"ok": run.OK, "success": run.OK, "succeeded": run.OK,
	"error": run.Refused, "failed": run.Refused, "failure": run.Refused,
	"denied": run.Refused, "forbidden": run.Refused, "refused": run.Refused,
	"timeout": run.TimedOut, "timed_out": run.TimedOut,
	"pending": run.Pending, "unknown": run.Pending, "cancelled": run.Pending,
}

func (n *native) readCall(e scan.Entry) {
	index := n.count
	n.count++
	if n.fault != nil {
		return
	}
	stated := nativeMembers(e)
	outcomeIsImplied := n.name == callList && !stated.get("outcome").Exists()
	var call run.Call
	if err := decodeCall(stated, &call, outcomeIsImplied); err != nil {
		n.note(explainCall(e, stated, index, outcomeIsImplied, err))
		return
	}
	if outcomeIsImplied {
		call.Outcome = impliedOutcome(stated.get("result"))
	}
	call.At = n.timeOf(e, stated.get("at"))
	call.Args, call.Result = recorder.Value(asJSON(stated.get("args"))), recorder.Value(asJSON(stated.get("result")))

	if call.Inner && len(n.held) > 0 {
		n.held = n.held[:1] // the record's further effects stand in place of the catalogue's
		call.Request = cmp.Or(call.Request, n.held[0].Request)
	}
	n.release()
	n.rec.Tick(call.At)
	n.held = n.fillIn(call, stated)
	if first := &n.held[0]; call.Records != nil {
		first.Effect = cmp.Or(call.Effect, run.Change)
		markMasked(first.Records)
	}
}

// markMasked makes untold the values in which trace hid something. What is left of them would differ from what is stored.
func markMasked(change *run.RecordChange) {
	isMasked := func(value json.RawMessage) bool { return bytes.Contains(value, []byte(secret.Mask)) }
	for i := range change.Rows {
		row := &change.Rows[i]
		for _, field := range slices.Sorted(maps.Keys(row.Values)) {
			if isMasked(row.Values[field]) {
				delete(row.Values, field)
				row.Untold = append(row.Untold, field)
			}
		}
		if slices.ContainsFunc(slices.Collect(maps.Values(row.Where)), isMasked) {
			change.In = ""
		}
	}
	if strings.Contains(change.In, secret.Mask) {
		change.In = ""
	}
}

// impliedOutcome returns the outcome that a result names. It is empty for any other result, which the catalogue judges.
func impliedOutcome(result gjson.Result) run.Outcome {
	if !result.Exists() {
		return run.Pending
	}
	return outcomeWords[fold(result.Str)]
}

// release records the call that is held.
func (n *native) release() {
	if len(n.held) == 0 {
		return
	}
	end := n.entriesOfFirst(len(n.ends))
	if n.rec.InTime() {
		end += len(n.held)
	} else {
		n.leftOut = len(n.ends) + 1
	}
	n.ends = append(n.ends, end)
	n.rec.AddDescribed(n.held)
	n.held = nil
}

// fillIn returns a call with what the catalogue knows and the call leaves out, followed by its further effects.
func (n *native) fillIn(call run.Call, stated members) []run.Call {
	wasDescribed := call.Inner || call.Aliases != nil && call.Outcome != "" // by trace, from another log
	if wasDescribed {
		return []run.Call{call}
	}
	reading := n.rec.Describe(tools.Use{Tool: call.Tool, Args: string(call.Args), Result: string(call.Result), Outcome: call.Outcome})
	known, further := reading.Calls[0], reading.Calls[1:]
	if call.Effect != "" {
		further = nil
	}
	if call.Effect != "" && call.Effect != known.Effect {
		known = run.Call{Aliases: known.Aliases, Outcome: known.Outcome, Running: known.Running}
	}
	// A record that describes its own call leaves the platform to the ids, unless the catalogue knows better.
	if call.Effect != "" && known.Platform == run.UnknownPlatform {
		known.Platform = ""
	}

	filled := overlay(known, stated)
	filled.Args, filled.Result, filled.At, filled.Outcome = call.Args, call.Result, call.At, call.Outcome
	if call.Outcome == "" || resultDecides(call, reading) {
		filled.Outcome = known.Outcome
	}
	filled.Running = filled.Running && filled.Outcome == run.Pending
	for i := range further {
		further[i].At, further[i].Request = call.At, call.Request
	}
	return append([]run.Call{filled}, further...)
}

// overlay returns the catalogue's description of a call, with each member that the call states in place of the catalogue's.
func overlay(known run.Call, stated members) run.Call {
	// A body and its marks belong together, so a call that states one takes neither from the catalogue.
	if stated.get("content").Exists() || stated.get("lossy").Bool() || stated.get("args_cut").Bool() {
		known.Content, known.Lossy = "", false
	}
	// Decoding would write into what these point to, which the catalogue may share among calls.
	if stated.get("edit").Exists() {
		known.Edit = nil
	}
	if stated.get("records").Exists() {
		known.Records = nil
	}
	if stated.get("aliases").Exists() {
		known.Aliases = nil
	}
	_ = decodeCall(stated, &known, true) // the same members have been decoded before
	return known
}

// resultDecides reports whether a call's "ok" may mean only that the tool answered. That is so if the call leaves its
// effect to the catalogue, and the catalogue knows how that tool reports a change that failed.
func resultDecides(call run.Call, reading tools.Reading) bool {
	if call.Outcome != run.OK || call.Effect != "" {
		return false
	}
	known := reading.Calls[0]
	isKnownCommand := reading.Shell && known.Aliases != nil
	return known.Changes() || isKnownCommand
}
