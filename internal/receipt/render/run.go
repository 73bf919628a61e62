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

// outcomeColors holds the status whose colour each outcome takes.
var outcomeColors = map[run.Outcome]receipt.Status{
	run.OK:       receipt.Pass,
	run.Refused:  receipt.Fail,
	run.TimedOut: receipt.Unknown,
	run.Pending:  receipt.Unknown,
}

// How many characters of each part of a run are shown.
const (
	toolLength   = 48
	objectLength = 120
	replyLength  = 300
	// addressLength leaves room for the number of rows after a table's address.
	addressLength = 90
)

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
	table.Line("#", s.timeHeading(record), s.Sayf("tool"), s.Sayf("outcome"), s.Sayf("effect"), s.Sayf("on"))
	count := 0
	for _, call := range record.Calls {
		number := "" // a further effect of a call has none
		if !call.Inner {
			count++
			number = strconv.Itoa(count)
		}
		table.Row(
			Cell{Text: number},
			Cell{Text: timeOf(call, record.Began())},
			Cell{Text: show(toolOf(call), toolLength)},
			Cell{Text: string(call.Outcome), Outcome: string(outcomeColors[call.Outcome])},
			Cell{Text: effectOf(call)},
			Cell{Text: show(s.object(call), objectLength)},
		)
	}
	out := heading + "\n\n" + table.String()
	if record.Reply != "" {
		out += "\n" + s.Sayf("Reply: %s", receipt.Inert(show(record.Reply, replyLength))) + "\n"
	}
	return out
}

// timeHeading names the zone of the calls' times, if the log has any.
func (s Style) timeHeading(record *run.Record) string {
	if record.Began().IsZero() {
		return s.Sayf("time")
	}
	return s.Sayf("%s (%s)", phrase.Of("time"), phrase.Zone(record.Began().Local()))
}

// timeOf keeps to the offset with which the run began, since the heading names only that.
func timeOf(call run.Call, began time.Time) string {
	if call.At.IsZero() {
		return ""
	}
	return call.At.In(time.FixedZone(began.Local().Zone())).Format(time.TimeOnly)
}

// toolOf names a call's tool, and adds its longest alias if that says more.
func toolOf(call run.Call) string {
	if len(call.Aliases) == 0 {
		return call.Tool
	}
	longest := slices.MaxFunc(call.Aliases, func(a, b string) int { return len(a) - len(b) })
	if strings.Contains(call.Tool, longest) {
		return call.Tool
	}
	return call.Tool + " (" + longest + ")"
}

func effectOf(call run.Call) string {
	effect := cmp.Or(string(call.Effect), "?")
	if call.Records != nil {
		return effect + " " + string(call.Records.Operation)
	}
	return strings.TrimSpace(effect + " " + string(call.Mode))
}

// object says what a call acted on.
func (s Style) object(call run.Call) string {
	if call.Records != nil {
		return s.table(call.Records)
	}
	parts := []string{call.Document, call.Title, call.Who, call.Chat, call.Message}
	switch {
	case call.Lossy:
		parts = append(parts, s.Sayf("(the log lacks the text)"))
	case call.Content != "":
		parts = append(parts, s.Sayf("(%d characters)", len([]rune(call.Content))))
	}
	return strings.Join(parts, " ")
}

// table says which table a call changed, and how many rows.
func (s Style) table(change *run.RecordChange) string {
	table := s.Say(phrase.Excerpt(change.In, addressLength))
	if change.In == "" {
		table = s.Sayf("(the log lacks the table)")
	}
	switch {
	case change.Lossy:
		return table + " " + s.Sayf("(the log lacks the values)")
	case len(change.Rows) > 0:
		return table + " " + s.Sayf("(%s)", phrase.Count(len(change.Rows), "%d row", "%d rows"))
	}
	return table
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
		// Each may be a link, which ends in the id.
		ids[path.Base(call.Document)] = true
		ids[path.Base(call.Parent)] = true
		if call.Records != nil {
			// The table's file comes last in its address, or last but one.
			ids[path.Base(call.Records.In)] = true
			ids[path.Base(path.Dir(call.Records.In))] = true
		}
	}
	return func(value string) bool { return ids[value] }
}
