package render

import (
	"bytes"
	"cmp"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

var outcomeColors = map[run.Outcome]string{run.OK: string(receipt.Pass), run.Refused: string(receipt.Fail), run.TimedOut: "-", run.Pending: "-"}

// Run shows a run as a table of its calls.
func (s Style) Run(record *run.Record) string {
	heading := s.Sayf("%s log, %s, stop: %s", record.Format, phrase.Count(record.CallCount(), "%d call", "%d calls"), record.Stop)
	if !record.Complete {
		heading = s.Sayf("%s; %s", heading, phrase.Of("the log may lack calls"))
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
		table.Row(Cell{Text: label}, Cell{Text: at}, Cell{Text: phrase.Excerpt(name, 48)}, Cell{string(call.Outcome), outcomeColors[call.Outcome]},
			Cell{Text: strings.TrimSpace(cmp.Or(string(call.Effect), "?") + " " + string(call.Mode))}, Cell{Text: s.object(call)})
	}
	out := heading + "\n\n" + table.String()
	if record.Reply != "" {
		out += "\n" + s.Sayf("Reply: %s", Inert(phrase.Excerpt(record.Reply, 300))) + "\n"
	}
	return string(withoutCredentials([]byte(out)))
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
	return phrase.Excerpt(strings.Join(parts, " "), 120)
}

// RunRecord writes a run as a native record.
func RunRecord(w io.Writer, record *run.Record) error {
	var encoded bytes.Buffer
	if err := receipt.WriteJSON(&encoded, record); err != nil {
		return err
	}
	_, err := w.Write(withoutCredentials(encoded.Bytes()))
	return err
}

// An agent's calls often carry credentials of its own: as a field, a variable, a flag or a header.
var credential = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)((?:secret|password|passwd|api[_-]?key|(?:access|refresh|user|auth|api|github|gh)[_-]?token)(?:\\*["']|\s)*[:=]?(?:\\*["']|\s)*|\bbearer +)([\w.~+/=-]{8,})`)
})

// withoutCredentials runs the slow pattern only on lines that have one of its words.
func withoutCredentials(text []byte) []byte {
	out := make([]byte, 0, len(text))
	for line := range bytes.Lines(text) {
		lower := string(bytes.ToLower(line))
		if slices.ContainsFunc([]string{"secret", "passw", "key", "token", "bearer"}, func(word string) bool { return strings.Contains(lower, word) }) {
			line = hideCredentials(line)
		}
		out = append(out, line...)
	}
	return out
}

func hideCredentials(text []byte) []byte {
	return credential().ReplaceAllFunc(text, func(found []byte) []byte {
		parts := credential().FindSubmatch(found)
		isAssigned := bytes.ContainsAny(parts[1], ":=") || bytes.ContainsAny(parts[2], "0123456789") && bytes.HasSuffix(parts[1], []byte(" "))
		if isJSONNumber := len(bytes.Trim(parts[2], "0123456789.-")) == 0 && bytes.HasSuffix(parts[1], []byte(`": `)); !isAssigned || isJSONNumber {
			return found
		}
		return slices.Concat(parts[1], []byte("[secret]"))
	})
}
