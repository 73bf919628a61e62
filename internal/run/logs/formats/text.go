package formats

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

// textOf joins the text of a message's content, which is a string or a list of parts. It leaves out the model's reasoning.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var texts []string
	for _, part := range content.Array() {
		if text := textOfPart(part); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

func textOfPart(part gjson.Result) string {
	if part.Type == gjson.String {
		return part.Str
	}
	text := part.Get("text").Str
	if text == "" || strings.Contains(part.Get("type").Str, "reasoning") {
		return ""
	}
	return text
}

// isFromUser reports whether a message in the user's name has a part that the framework did not write.
// The framework's parts are known by how they begin.
func isFromUser(content gjson.Result, frameworkPrefixes []string) bool {
	return slices.ContainsFunc(content.Array(), func(part gjson.Result) bool {
		return !hasAnyPrefix(strings.TrimSpace(textOfPart(part)), frameworkPrefixes...)
	})
}

// objectIn returns the JSON object that a reply is, or that it holds as its only fenced one.
func objectIn(reply string) json.RawMessage {
	isObject := func(text string) bool { return strings.HasPrefix(text, "{") && scan.IsJSON(text) }
	if whole := strings.TrimSpace(reply); isObject(whole) {
		return json.RawMessage(whole)
	}
	var objects []string
	for i, part := range strings.Split(reply, "```") {
		isFenced := i%2 == 1
		code := strings.TrimSpace(strings.TrimLeft(part, "jsonJSON")) // without the name of its language
		if isFenced && isObject(code) {
			objects = append(objects, code)
		}
	}
	if len(objects) != 1 {
		return nil
	}
	return json.RawMessage(objects[0])
}
