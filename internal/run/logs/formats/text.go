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
	if text == "" || strings.Contains(part.Get("type").Str, "reasoning") || part.Get("thought").Bool() {
		return ""
	}
	return text
}

// readAgentContent reads the content of one of the agent's messages, in order. It notes each stretch of text as said,
// and gives every other block to readBlock.
func (b *base) readAgentContent(content gjson.Result, readBlock func(gjson.Result)) {
	var texts []string
	for _, block := range content.Array() {
		if text := textOfPart(block); text != "" {
			texts = append(texts, text)
			continue
		}
		b.say(strings.Join(texts, "\n"))
		texts = nil
		readBlock(block)
	}
	b.say(strings.Join(texts, "\n"))
}

// say notes what the agent told the user, without the reasoning that some models put before it.
func (b *base) say(text string) {
	if strings.HasPrefix(strings.TrimSpace(text), "<think>") {
		_, text, _ = strings.Cut(text, "</think>")
		text = strings.TrimSpace(text)
	}
	if text != "NO_REPLY" { // OpenClaw's word for silence
		b.rec.Say(text)
	}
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
