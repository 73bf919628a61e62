package render

import (
	"bytes"
	"cmp"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/secret"
)

var outcomeColors = map[run.Outcome]string{run.OK: string(receipt.Pass), run.Refused: string(receipt.Fail), run.TimedOut: "-", run.Pending: "-"}

// Run shows a run as a table of its calls.
func (s Style) Run(record *run.Record) string {
	heading := s.Sayf("%s log, %s, stop: %s", record.Format, phrase.Count(record.CallCount(), "%d call", "%d calls"), record.Stop)
	if !record.Complete {
		heading = s.Sayf("%s; %s", heading, phrase.Of("the log may lack calls"))
	}
	isID := idsOf(record)
	show := func(text string, limit int) string {
		return s.Say(phrase.Excerpt(secret.MaskCredentials(text, isID), limit))
	}
	table := Table{Style: s}
	table.Line("#", s.Sayf("time"), s.Sayf("tool"), s.Sayf("outcome"), s.Sayf("effect"), s.Sayf("on"))
	number := 0
	for _, call := range record.Calls {
		label, at := "", ""
		if !call.Inner {
			number++
			label = strconv.Itoa(number)
		}
		if !call.At.IsZero() {
			at = call.At.UTC().Format(time.TimeOnly)
		}
		name := call.Tool
		if len(call.Aliases) > 0 {
			if longest := slices.MaxFunc(call.Aliases, func(a, b string) int { return len(a) - len(b) }); !strings.Contains(name, longest) {
				name += " (" + longest + ")"
			}
		}
		table.Row(Cell{Text: label}, Cell{Text: at}, Cell{Text: show(name, 48)}, Cell{string(call.Outcome), outcomeColors[call.Outcome]},
			Cell{Text: strings.TrimSpace(cmp.Or(string(call.Effect), "?") + " " + string(call.Mode))}, Cell{Text: show(s.object(call), 120)})
	}
	out := heading + "\n\n" + table.String()
	if record.Reply != "" {
		out += "\n" + s.Sayf("Reply: %s", receipt.Inert(show(record.Reply, 300))) + "\n"
	}
	return out
}

// object says what a call acted on.
func (s Style) object(call run.Call) string {
	parts := []string{call.Document, call.Title, call.Who, call.Chat, call.Message}
	switch {
	case call.Lossy:
		parts = append(parts, s.Sayf("(the log lacks the text)"))
	case call.Content != "":
		parts = append(parts, s.Sayf("(%d characters)", len([]rune(call.Content))))
	}
	return strings.Join(parts, " ")
}

// RunRecord writes a run as a native record.
func (s Style) RunRecord(w io.Writer, record *run.Record) error {
	var encoded bytes.Buffer
	if err := receipt.WriteJSON(&encoded, record); err != nil {
		return err
	}
	isID := idsOf(record)
	_, err := w.Write(secret.EditJSON(encoded.Bytes(), func(field, text string) string {
		return secret.MaskField(field, s.Hide(text), isID)
	}))
	return err
}

// idsOf returns a test for the ids of the objects that a run acted on. Some platforms call those tokens.
func idsOf(record *run.Record) func(string) bool {
	ids := map[string]bool{}
	for _, call := range record.Calls {
		ids[path.Base(call.Document)], ids[path.Base(call.Parent)] = true, true
	}
	return func(value string) bool { return ids[value] }
}
