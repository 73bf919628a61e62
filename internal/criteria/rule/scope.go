package rule

import (
	"encoding/json"
	"reflect"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Scope is what an expression sees.
type Scope struct {
	Calls  []Call `expr:"calls"`
	Result any    `expr:"result"`
	Reply  string `expr:"reply"`
	Stop   string `expr:"stop"`
}

// Call is a call as an expression sees it.
type Call struct {
	Index    int       `expr:"index"`
	Tool     string    `expr:"tool"`
	Aliases  []string  `expr:"aliases"`
	Args     any       `expr:"args"`
	Outcome  string    `expr:"outcome"`
	Result   any       `expr:"result"`
	At       time.Time `expr:"at"`
	Effect   string    `expr:"effect"`
	Document string    `expr:"document"`
	Title    string    `expr:"title"`
	Parent   string    `expr:"parent"`
	Mode     string    `expr:"mode"`
	Content  string    `expr:"content"`
	Who      string    `expr:"who"`
	Chat     string    `expr:"chat"`
	Message  string    `expr:"message"`
	Key      string    `expr:"key"`
}

func callFields() []string {
	var names []string
	for field := range reflect.TypeFor[Call]().Fields() {
		names = append(names, field.Tag.Get("expr"))
	}
	return names
}

// NewScope prepares a run for rules. Arguments and results are decoded only with payloads.
func NewScope(record *run.Record, payloads bool) Scope {
	scope := Scope{Calls: make([]Call, len(record.Calls)), Result: decode(record.Result), Reply: record.Reply, Stop: string(record.Stop)}
	for i, c := range record.Calls {
		scope.Calls[i] = Call{
			Index: i, Tool: c.Tool, Aliases: c.Aliases, Outcome: string(c.Outcome), At: c.At, Effect: string(c.Effect),
			Document: c.Document, Title: c.Title, Parent: c.Parent, Mode: string(c.Mode), Content: c.Content,
			Who: c.Who, Chat: c.Chat, Message: c.Message, Key: c.Key,
		}
		if payloads {
			scope.Calls[i].Args, scope.Calls[i].Result = decode(c.Args), decode(c.Result)
		}
	}
	return scope
}

// decode gives an absent value fields that are all nil, so that asking for one is no error.
func decode(raw json.RawMessage) any {
	var value any
	if json.Unmarshal(raw, &value) != nil || value == nil {
		return map[string]any{}
	}
	return value
}
