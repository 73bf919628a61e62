package formats

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs/scan"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func isSpan(e scan.Entry) bool {
	hasID := first(e.Result, "spanId", "span_id", "spanID", "context.span_id").Exists()
	return hasID || e.List == "spans" && e.Has("attributes")
}

// spans reads GenAI and OpenInference spans, which come in no order. Each trace is one request.
type spans struct {
	base
	traces map[string]*trace
}

type trace struct {
	start time.Time
	// reply is the last text of a model, and replied when it ended. Earlier texts may be those of sub-agents.
	reply   string
	replied time.Time
}

func openSpans(b base) reader {
	b.rec.OutOfOrder()
	return &spans{base: b, traces: map[string]*trace{}}
}

// read takes calls only from tool spans, since a model's spans repeat them.
func (s *spans) read(span scan.Entry) {
	if !isSpan(span) {
		return
	}
	start := timeOf(first(span.Result, "startTimeUnixNano", "start_time", "startTime"))
	end := cmp.Or(timeOf(first(span.Result, "endTimeUnixNano", "end_time")), start)
	a := attributesOf(span.Result)
	s.rec.Tick(start)
	s.hearUser(a)

	reply := replyIn(a)
	if isToolSpan(a) {
		use := useOfSpan(span.Result, a)
		if use.Tool == "final_answer" { // how smolagents replies
			reply = cmp.Or(gjson.Parse(use.Result).String(), first(gjson.Parse(use.Args), "answer", "args.0").String())
		}
		s.rec.Add(use)
	}
	if t := s.traceOf(span, start); reply != "" && !end.Before(t.replied) {
		t.reply, t.replied = strings.Clone(reply), end
	}
}

func (s *spans) traceOf(span scan.Entry, start time.Time) *trace {
	id := first(span.Result, "traceId", "trace_id", "traceID", "context.trace_id").Str
	t := s.traces[id]
	if t == nil {
		t = &trace{start: start}
		s.traces[strings.Clone(id)] = t
	}
	if start.Before(t.start) {
		t.start = start
	}
	return t
}

func isToolSpan(a attributes) bool {
	return a["gen_ai.operation.name"].Str == "execute_tool" || strings.EqualFold(a["openinference.span.kind"].Str, "tool")
}

func useOfSpan(span gjson.Result, a attributes) tools.Use {
	use := answerOf(a.first("gen_ai.tool.call.result", "gcp.vertex.agent.tool_response", "output.value"), "")
	spanName := strings.TrimPrefix(first(span, "name", "operationName").Str, "execute_tool ")
	use.Tool = cmp.Or(a.first("gen_ai.tool.name", "tool.name").Str, spanName)
	use.Args = asJSON(a.first("gen_ai.tool.call.arguments", "gcp.vertex.agent.tool_call_args", "input.value"))

	// smolagents wraps the arguments as Python passes them.
	wrapped := gjson.Parse(use.Args)
	if wrapped.Get("args.#").Raw == "0" && wrapped.Get("kwargs").IsObject() {
		use.Args = wrapped.Get("kwargs").Raw
	}
	if message, failed := spanFailure(span, a); failed {
		use.Outcome, use.Result = run.Refused, cmp.Or(use.Result, textAsJSON(message))
	}
	return use
}

func spanFailure(span gjson.Result, a attributes) (message string, failed bool) {
	exception := span.Get(`events.#(name=="exception")`)
	thrown := attributesOf(exception)
	kind := cmp.Or(a.first("error.type", "exception.type").String(), thrown["exception.type"].Str)
	text := cmp.Or(first(span, "status.message", "status.description").Str, a["exception.message"].Str, thrown["exception.message"].Str)
	message = strings.TrimSpace(kind + " " + text)

	status := cmp.Or(first(span, "status.code", "status.status_code", "status_code").String(), a["otel.status_code"].Str)
	status = strings.ToUpper(status)
	switch {
	case status == "2", strings.HasSuffix(status, "ERROR"):
		return message, true
	case a["error"].Bool(), a.first("error.type", "exception.type", "exception.message").Exists():
		return message, true
	case status == "1", strings.HasSuffix(status, "OK"): // an exception that was caught still leaves its event
		return "", false
	}
	return message, exception.Exists()
}

func replyIn(a attributes) string {
	var texts []string
	if messages := a.list("gen_ai.output.messages"); len(messages) > 0 {
		texts = textsOfSpanMessage(messages[0])
	}
	openInference := a.first("llm.output_messages.0.message.content", "llm.output_messages.0.message.contents.0.message_content.text")
	return cmp.Or(strings.Join(texts, "\n"), openInference.Str)
}

func textsOfSpanMessage(message gjson.Result) []string {
	var texts []string
	for _, part := range elements(message.Get("parts")) {
		if part.Get("type").Str == "text" {
			texts = append(texts, part.Get("content").Str)
		}
	}
	return texts
}

// hearUser notes the links in the user's messages among a model's input.
func (s *spans) hearUser(a attributes) {
	for _, message := range a.list("gen_ai.input.messages") {
		if message.Get("role").Str == "user" {
			s.rec.Hear(strings.Join(textsOfSpanMessage(message), "\n"))
		}
	}
	for i := 0; ; i++ {
		prefix := "llm.input_messages." + strconv.Itoa(i) + ".message."
		role := a[prefix+"role"]
		if !role.Exists() {
			return
		}
		if role.Str == "user" {
			s.rec.Hear(a[prefix+"content"].Str)
		}
	}
}

func (s *spans) finish() (*run.Record, error) {
	var starts []time.Time
	for _, id := range slices.Sorted(maps.Keys(s.traces)) { // in a fixed order, for traces without times
		t := s.traces[id]
		starts = append(starts, t.start)
		s.rec.Tick(t.replied)
		s.rec.Say(t.reply)
	}
	slices.SortFunc(starts, time.Time.Compare)
	s.rec.SplitAt(starts)
	return s.base.finish()
}
