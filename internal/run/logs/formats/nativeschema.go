package formats

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
	"github.com/acceptcheck/acceptcheck/schemas"
)

// A record may hold many thousands of calls, and the schema takes about a millisecond to check one.
// So calls are decoded strictly, and the schema is asked only to explain one that fails.

var errNotInSchema = phrase.Errorf("the call does not follow the schema")

// callWords holds the words that the schema allows for those members of a call that have a fixed set, by key.
var callWords = sync.OnceValue(func() map[string][]gjson.Result {
	source, _ := schemas.Source("run") // it is embedded
	definitions := gjson.GetBytes(source, "definitions")
	words := map[string][]gjson.Result{}
	for _, key := range []string{"edit", "records"} {
		words[key] = definitions.Get(key + ".properties.operation.enum").Array()
	}
	for _, key := range []string{"outcome", "effect", "mode"} {
		words[key] = definitions.Get("call.properties." + key + ".enum").Array()
	}
	return words
})

func isAllowed[Word ~string](key string, word Word) bool {
	return slices.ContainsFunc(callWords()[key], func(allowed gjson.Result) bool { return allowed.Str == string(word) })
}

// decodeCall stores the members of a call in it, and fails if the schema would.
func decodeCall(stated members, call *run.Call, outcomeIsImplied bool) error {
	if err := decodeMembers(stated, callMembersApart, call); err != nil {
		return err
	}
	call.Outcome, call.Effect, call.Mode = fold(call.Outcome), fold(call.Effect), fold(call.Mode)
	if call.Edit != nil {
		call.Edit.Operation = fold(call.Edit.Operation)
	}
	if call.Records != nil {
		call.Records.Operation = fold(call.Records.Operation)
	}
	faults := []bool{
		call.Tool == "",
		call.Request < 0,
		!outcomeIsImplied && !isAllowed("outcome", call.Outcome),
		stated.get("effect").Exists() && !isAllowed("effect", call.Effect),
		stated.get("mode").Exists() && !isAllowed("mode", call.Mode),
		call.Edit != nil && !isAllowed("edit", call.Edit.Operation),
		call.Records != nil && !isAllowed("records", call.Records.Operation),
	}
	if slices.Contains(faults, true) {
		return errNotInSchema
	}
	return nil
}

// The members that are read on their own, since they may be long or have many spellings.
var (
	callMembersApart = []string{"args", "result", "at"}
	runMembersApart  = []string{"$schema", "version", "started_at", "calls", "result"}
)

// decodeMembers stores members in a call or a record. It passes over those that are null or read apart,
// and fails on an unknown key.
func decodeMembers(all members, apart []string, out any) error {
	var texts []string
	for _, m := range all {
		if m.value.Type != gjson.Null && !slices.Contains(apart, m.key) {
			texts = append(texts, quote(m.key)+":"+m.value.Raw)
		}
	}
	decoder := json.NewDecoder(strings.NewReader("{" + strings.Join(texts, ",") + "}"))
	decoder.DisallowUnknownFields()
	return decoder.Decode(out)
}

// explainCall returns the schema's account of what is wrong with a call, which is the record's call number index, from 0.
func explainCall(e scan.Entry, stated members, index int, outcomeIsImplied bool, cause error) error {
	call := replaceValues(e, stated, map[string]string{"args": "0", "result": "0"})
	if outcomeIsImplied {
		call = `{"outcome":"ok"` + strings.Repeat(",", min(len(stated), 1)) + call[1:]
	}
	fault := checkSchema(`{"calls":[`+call+"]}", e.Line)
	if fault == nil {
		return &input.Error{Line: e.Line, Cause: phrase.OfError(cause)}
	}
	fault.Cause = fault.Cause.Replace("calls.0", "calls."+strconv.Itoa(index))
	return fault
}

// checkRun checks what is left of a record once its calls, if it has any, have been taken out.
func checkRun(e scan.Entry, record members, hasCalls bool) error {
	replacements := map[string]string{"result": "0"}
	if hasCalls {
		replacements["calls"] = "[]"
	}
	if fault := checkSchema(replaceValues(e, record, replacements), e.Line); fault != nil {
		return fault
	}
	return nil
}

// replaceValues returns the text of an entry with other values for some of its keys. Every member stays on its line.
func replaceValues(e scan.Entry, all members, replacements map[string]string) string {
	var text strings.Builder
	copied := 0
	for _, m := range all {
		if replacement, found := replacements[m.key]; found {
			text.WriteString(e.Raw[copied:m.value.Index])
			text.WriteString(replacement)
			text.WriteString(strings.Repeat("\n", strings.Count(m.value.Raw, "\n")))
			copied = m.value.Index + len(m.value.Raw)
		}
	}
	return text.String() + e.Raw[copied:]
}

// checkSchema checks the text of a record that begins on the given line of the log.
func checkSchema(record string, firstLine int) *input.Error {
	_, err := input.Parse("", record, "run")
	if err == nil {
		return nil
	}
	fault, ok := errors.AsType[*input.Error](err)
	if !ok {
		fault = &input.Error{Cause: phrase.OfError(err)}
	}
	fault.Line = firstLine + max(fault.Line-1, 0)
	return fault
}
