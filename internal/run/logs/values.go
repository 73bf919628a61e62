package logs

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

// first returns the value at the first of the paths that has one.
func first(object gjson.Result, paths ...string) gjson.Result {
	for _, path := range paths {
		if value := object.Get(path); value.Type != gjson.Null {
			return value
		}
	}
	return gjson.Result{}
}

// elements returns the elements of a list, and nothing of any other value.
func elements(list gjson.Result) []gjson.Result {
	if !list.IsArray() {
		return nil
	}
	return list.Array()
}

// textOf joins the text of a message's content, a string or a list of parts.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var texts []string
	for _, part := range content.Array() {
		if text := part.Get("text"); text.Type == gjson.String && !strings.Contains(part.Get("type").Str, "reasoning") {
			texts = append(texts, text.Str)
		}
	}
	return strings.Join(texts, "\n")
}

// asJSON returns a value as JSON. A string that holds an object or a list is that object or list.
func asJSON(value gjson.Result) string {
	if value.Type == gjson.String && isJSON(value.Str) {
		return strings.TrimSpace(value.Str)
	}
	return value.Raw
}

func textAsJSON(text string) string {
	if isJSON(text) {
		return strings.TrimSpace(text)
	}
	var quoted bytes.Buffer
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always can be
	return strings.TrimSpace(quoted.String())
}

// isJSON leaves out numbers, which in a text are more often ids, and anything too deep for the record to be read again.
func isJSON(text string) bool {
	text = strings.TrimSpace(text)
	if text == "" || text[0] != '{' && text[0] != '[' {
		return false
	}
	if len(text) > maxNesting && nesting(text) > maxNesting/2 {
		return false
	}
	return gjson.Valid(text)
}

// nesting is the greatest number of brackets that are open at once outside strings.
func nesting(text string) (deepest int) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
			deepest = max(deepest, depth)
		case c == '}' || c == ']':
			depth--
		}
	}
	return deepest
}

var partTypes = []string{"text", "input_text", "output_text", "image", "input_image", "image_url"}

// answerOf reads a tool's result: text, a list of parts, MCP's wrapper around those, or any other value.
func answerOf(value gjson.Result, outcome run.Outcome) tools.Use {
	answer := tools.Use{Result: asJSON(value), Outcome: outcome}
	if strings.HasPrefix(answer.Result, `"`) {
		return answer
	}
	parts := gjson.Parse(answer.Result)
	if isMCPResult(parts) {
		if parts.Get("isError").Bool() {
			answer.Outcome = run.Refused
		}
		answer.Details, parts = first(parts, "structuredContent", "structured_content").Raw, parts.Get("content")
		answer.Result = ""
	}
	if areParts(parts) {
		answer.Result = textAsJSON(textOf(parts))
	}
	return answer
}

func isMCPResult(value gjson.Result) bool {
	if !value.IsObject() {
		return false
	}
	content := value.Get("content")
	return areParts(content) || content.Raw == "[]" && first(value, "isError", "structuredContent", "structured_content").Exists()
}

func areParts(list gjson.Result) bool {
	return list.IsArray() && slices.Contains(partTypes, list.Get("0.type").Str)
}

// flagged is the outcome that an error flag gives. Without one, the result has to tell.
func flagged(flag gjson.Result) run.Outcome {
	switch flag.Type {
	case gjson.Null:
		return ""
	case gjson.False:
		return run.OK
	}
	return run.Refused
}

// timeOf reads a time in any usual spelling, or a count since 1970 in any usual unit. Anything else gives the zero time.
func timeOf(value gjson.Result) time.Time {
	text := value.String()
	if text == "" {
		return time.Time{}
	}
	at, err := time.Parse(time.RFC3339Nano, text)
	switch count := value.Int(); {
	case err == nil:
	case count >= 1e17:
		at = time.Unix(0, count)
	case count >= 1e14:
		at = time.UnixMicro(count)
	case count >= 1e11:
		at = time.UnixMilli(count)
	case count >= 1e9:
		at = time.UnixMilli(int64(value.Float() * 1000))
	default:
		at, _ = input.ParseTime(text, time.Local) // the zero time on error
	}
	if at = at.UTC(); at.Year() < 1 || at.Year() > 9999 {
		return time.Time{}
	}
	return at
}

// objectIn returns the JSON object that a reply is, or holds as its only fenced one.
func objectIn(reply string) json.RawMessage {
	isObject := func(text string) bool { return strings.HasPrefix(text, "{") && isJSON(text) }
	if whole := strings.TrimSpace(reply); isObject(whole) {
		return json.RawMessage(whole)
	}
	var objects []string
	for i, part := range strings.Split(reply, "```") {
		if part = strings.TrimSpace(strings.TrimLeft(part, "jsonJSON")); i%2 == 1 && isObject(part) {
			objects = append(objects, part)
		}
	}
	if len(objects) != 1 {
		return nil
	}
	return json.RawMessage(objects[0])
}
