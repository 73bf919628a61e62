package formats

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
)

// A log in a shape that no reader knows must not pass for a log of a run that made no calls.
// This file finds the signs of such a shape, and names it.

// foreignShape is a kind of file that users may take for a log which can be read.
type foreignShape struct {
	name phrase.Phrase
	// paths are gjson paths, one of which such a file's entries have.
	paths []string
}

var foreignShapes = []foreignShape{
	{name: phrase.Of("a stop hook's event, not the transcript that it names"), paths: []string{"hook_event_name"}},
	{name: phrase.Of("Gemini CLI's summary, not its stream-json output"), paths: []string{"stats.tools.totalCalls"}},
	{name: phrase.Of("the chunks of a streamed chat completion"), paths: []string{"delta.role", "delta.tool_calls"}},
	{name: phrase.Of("messages of Pydantic AI"), paths: []string{"parts.0.part_kind"}},
	{name: phrase.Of("messages of the Vercel AI SDK"), paths: []string{"toolInvocations.0", "parts.#(toolCallId)", "content.#(toolCallId)"}},
	{name: phrase.Of("contents of the Gemini API"), paths: []string{"contents.0.parts", "candidates.0.content", "parts.#(functionCall)"}},
	{name: phrase.Of("messages of Amazon Bedrock's Converse API"), paths: []string{"content.#(toolUse)", "content.#(toolResult)"}},
	{name: phrase.Of("a ShareGPT conversation"), paths: []string{"conversations.0.from"}},
	{name: phrase.Of("runs of LangSmith"), paths: []string{"run_type"}},
	{name: phrase.Of("messages of the Agent Client Protocol"), paths: []string{"params.update.sessionUpdate"}},
}

// unknownShape notes what shows a log to be in a shape that no reader knows.
type unknownShape struct {
	// name is that of one of the foreignShapes, and sign says where something like a call was seen.
	name phrase.Phrase
	sign string
	line int
}

func (u *unknownShape) isSeen() bool { return !u.name.IsZero() || u.sign != "" }

// examine looks through an entry of a log in which no call has been understood.
func (u *unknownShape) examine(e scan.Entry) {
	if !u.name.IsZero() {
		return
	}
	for _, shape := range foreignShapes {
		if first(e.Result, shape.paths...).Exists() {
			u.name, u.line = shape.name, e.Line
			return
		}
	}
	u.noteSign(callSignIn(e.Result, 0), e.Line)
}

func (u *unknownShape) noteSign(sign string, line int) {
	if sign != "" && !u.isSeen() {
		u.sign, u.line = strings.Clone(sign), line
	}
}

func (u *unknownShape) refusal() error {
	cause := phrase.Of("the log holds calls as %q, in a shape that is not known", phrase.Excerpt(u.sign, 40))
	if !u.name.IsZero() {
		cause = phrase.Of("this is not a log in a known format: it holds %s", u.name)
	}
	return &input.Error{Line: u.line, Cause: cause, Remedy: knownFormats()}
}

func knownFormats() phrase.Phrase { return phrase.Of("give one of: %s", strings.Join(Names(), ", ")) }

// callWordParts occur in the keys and types that frameworks give to calls and their results.
var callWordParts = []string{
	"toolcall", "tooluse", "toolresult", "toolinvocation", "toolrequest", "toolexecution",
	"functioncall", "functionresponse", "intermediatesteps",
}

var withoutSeparators = strings.NewReplacer("_", "", "-", "", ".", "")

// suggestsCall reports whether a key or a type is like those of calls.
func suggestsCall(word string) bool {
	word = strings.ToLower(word)
	if word == "tool" || strings.HasPrefix(word, "tool-") || strings.HasSuffix(word, "_call") {
		return true
	}
	word = withoutSeparators.Replace(word)
	return slices.ContainsFunc(callWordParts, func(part string) bool { return strings.Contains(word, part) })
}

// callSign returns the key or the type by which a member suggests that its object holds a call, or "".
func (m member) callSign() string {
	if m.key == "type" && suggestsCall(m.value.Str) {
		return m.value.Str
	}
	if m.value.Type == gjson.JSON && suggestsCall(m.key) && !isEmpty(m.value) {
		return m.key
	}
	return ""
}

func isEmpty(objectOrList gjson.Result) bool {
	return strings.Trim(objectOrList.Raw, "[]{} \t\r\n") == ""
}

// aboutTools are keys under which tools are defined or counted, and not called.
var aboutTools = []string{"tools", "functions", "tool_choice", "usage", "usage_metadata", "response_metadata"}

// callSignIn returns the first callSign in a value or near its surface.
func callSignIn(value gjson.Result, depth int) string {
	const deepest = 4
	if value.Type != gjson.JSON || depth > deepest {
		return ""
	}
	for key, child := range value.ForEach {
		if slices.Contains(aboutTools, key.Str) {
			continue
		}
		if sign := cmp.Or(member{key: key.Str, value: child}.callSign(), callSignIn(child, depth+1)); sign != "" {
			return sign
		}
	}
	return ""
}

// hideCall notes a part of a message that may be a call and is not understood. Among calls that are understood, it is a gap.
func (b *base) hideCall(sign string) {
	b.unknown.noteSign(sign, b.rec.Line())
	b.rec.Gap(run.HiddenCalls)
}

// checkMembers looks for a call among those members of a message or a block that its reader does not know.
func (b *base) checkMembers(all members, known ...string) {
	for _, m := range all {
		if slices.Contains(known, m.key) {
			continue
		}
		if sign := m.callSign(); sign != "" {
			b.hideCall(sign)
			return
		}
	}
}
