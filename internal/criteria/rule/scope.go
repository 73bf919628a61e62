package rule

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strconv"
	"sync"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Scope is a run as an expression sees it.
type Scope struct {
	Calls  []Call `expr:"calls" json:"calls"`
	Result any    `expr:"result" json:"result"`
	Reply  string `expr:"reply" json:"reply"`
	Stop   string `expr:"stop" json:"stop"`
}

// Call is a call as an expression sees it. A field has the same name in an expression and in the text of toJSON.
type Call struct {
	Index    int       `expr:"index" json:"index"`
	Tool     string    `expr:"tool" json:"tool"`
	Aliases  []string  `expr:"aliases" json:"aliases"`
	Args     any       `expr:"args" json:"args"`
	Outcome  string    `expr:"outcome" json:"outcome"`
	Result   any       `expr:"result" json:"result"`
	At       time.Time `expr:"at" json:"at"`
	Effect   string    `expr:"effect" json:"effect"`
	Document string    `expr:"document" json:"document"`
	Title    string    `expr:"title" json:"title"`
	Parent   string    `expr:"parent" json:"parent"`
	Mode     string    `expr:"mode" json:"mode"`
	Content  string    `expr:"content" json:"content"`
	Who      string    `expr:"who" json:"who"`
	Chat     string    `expr:"chat" json:"chat"`
	Message  string    `expr:"message" json:"message"`
	Key      string    `expr:"key" json:"key"`
}

// callFields returns the names that a call's fields have in an expression.
var callFields = sync.OnceValue(func() []string {
	var names []string
	for field := range reflect.TypeFor[Call]().Fields() {
		names = append(names, field.Tag.Get("expr"))
	}
	return names
})

// NewScope prepares a run for rules. Decoding the calls' arguments and results is most of the work,
// so it is done only with payloads. Pass true if [Rule.ReadsPayloads] is true of any rule.
func NewScope(record *run.Record, payloads bool) Scope {
	calls := make([]Call, len(record.Calls))
	for i, call := range record.Calls {
		calls[i] = Call{
			Index:    i,
			Tool:     call.Tool,
			Aliases:  call.Aliases,
			Outcome:  string(call.Outcome),
			At:       call.At,
			Effect:   string(call.Effect),
			Document: call.Document,
			Title:    call.Title,
			Parent:   call.Parent,
			Mode:     string(call.Mode),
			Content:  call.Content,
			Who:      call.Who,
			Chat:     call.Chat,
			Message:  call.Message,
			Key:      call.Key,
		}
		if payloads {
			calls[i].Args = decode(call.Args)
			calls[i].Result = decode(call.Result)
		}
	}
	return Scope{Calls: calls, Result: decode(record.Result), Reply: record.Reply, Stop: string(record.Stop)}
}

// decode reads a JSON value. An absent one becomes an empty object, so that asking for a field of it is no error.
func decode(raw json.RawMessage) any {
	if len(raw) == 0 {
		return map[string]any{}
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return string(raw) // a rule that forbids some words must still find them
	}
	if value == nil {
		return map[string]any{}
	}
	return withNumbers(value)
}

// withNumbers replaces each [json.Number] in a decoded value by a number that an expression can use.
func withNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		return number(value)
	case []any:
		for i, item := range value {
			value[i] = withNumbers(item)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = withNumbers(item)
		}
	}
	return value
}

// number keeps a whole number whole. As a float, a long id would lose its last digits and print as 1.2e+18.
func number(written json.Number) any {
	if whole, err := strconv.Atoi(written.String()); err == nil {
		return whole
	}
	if float, err := written.Float64(); err == nil {
		return float
	}
	return written.String()
}
