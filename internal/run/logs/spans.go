package logs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

func isSpan(e entry) bool {
	return first(e.Result, "spanId", "span_id", "spanID", "context.span_id").Exists() || e.list == "spans" && e.has("attributes")
}

// spanState is what the reader of spans remembers. They come in no order.
type spanState struct {
	// starts holds when each trace began, and replied when the latest reply ended.
	starts  map[string]time.Time
	replied time.Time
}

// readSpan counts only tool spans: a model's spans repeat the calls.
func (s *session) readSpan(span entry) {
	if !isSpan(span) {
		return
	}
	s.unordered = true
	a, start := attributesOf(span), timeOf(first(span.Result, "startTimeUnixNano", "start_time", "startTime"))
	s.tick(start)
	s.spans.note(first(span.Result, "traceId", "trace_id", "traceID", "context.trace_id").Str, start)
	s.hearSpan(a)

	reply := replyIn(a)
	if a["gen_ai.operation.name"].Str == "execute_tool" || strings.EqualFold(a["openinference.span.kind"].Str, "tool") {
		use := answerOf(a.first("gen_ai.tool.call.result", "gcp.vertex.agent.tool_response", "output.value"), "")
		use.Tool = cmp.Or(a.first("gen_ai.tool.name", "tool.name").Str, strings.TrimPrefix(first(span.Result, "name", "operationName").Str, "execute_tool "))
		use.Args = asJSON(a.first("gen_ai.tool.call.arguments", "gcp.vertex.agent.tool_call_args", "input.value"))
		if wrapped := gjson.Parse(use.Args); wrapped.Get("args.#").Raw == "0" && wrapped.Get("kwargs").IsObject() { // smolagents
			use.Args = wrapped.Get("kwargs").Raw
		}
		if message, failed := spanFailure(span, a); failed {
			use.Outcome, use.Result = run.Refused, cmp.Or(use.Result, textAsJSON(message))
		}
		if use.Tool == "final_answer" {
			reply = cmp.Or(gjson.Parse(use.Result).String(), first(gjson.Parse(use.Args), "answer", "args.0").String())
		}
		s.add(use)
	}
	end := cmp.Or(timeOf(first(span.Result, "endTimeUnixNano", "end_time")), start)
	if reply != "" && !end.Before(s.spans.replied) {
		s.spans.replied = end
		s.say(reply)
	}
}

func (t *spanState) note(trace string, start time.Time) {
	if t.starts == nil {
		t.starts = map[string]time.Time{}
	}
	if known, ok := t.starts[trace]; !ok && len(t.starts) < maxCalls || start.Before(known) {
		t.starts[strings.Clone(trace)] = start
	}
}

func spanFailure(span entry, a attributes) (message string, failed bool) {
	status := strings.ToUpper(cmp.Or(first(span.Result, "status.code", "status.status_code", "status_code").String(), a["otel.status_code"].Str))
	exception := span.Get(`events.#(name=="exception")`)
	thrown := attributesOf(entry{Result: exception})
	message = strings.TrimSpace(strings.Join([]string{
		cmp.Or(a.first("error.type", "exception.type").String(), thrown["exception.type"].Str),
		cmp.Or(first(span.Result, "status.message", "status.description").Str, a["exception.message"].Str, thrown["exception.message"].Str),
	}, " "))
	// An exception that was caught leaves its event on a span that still succeeded.
	succeeded := status == "1" || strings.HasSuffix(status, "OK")
	return message, status == "2" || strings.HasSuffix(status, "ERROR") || a["error"].Bool() ||
		a.first("error.type", "exception.type", "exception.message").Exists() || exception.Exists() && !succeeded
}

func replyIn(a attributes) string {
	var texts []string
	for _, part := range elements(gjson.Parse(asJSON(a["gen_ai.output.messages"])).Get("0.parts")) {
		if part.Get("type").Str == "text" {
			texts = append(texts, part.Get("content").Str)
		}
	}
	openInference := a.first("llm.output_messages.0.message.content", "llm.output_messages.0.message.contents.0.message_content.text")
	return cmp.Or(strings.Join(texts, "\n"), openInference.Str)
}

// hearSpan notes the links in the user's messages among a model's input.
func (s *session) hearSpan(a attributes) {
	for _, message := range elements(gjson.Parse(asJSON(a["gen_ai.input.messages"]))) {
		if message.Get("role").Str == "user" {
			s.hear(message.Get(`parts.#(type=="text")#.content`).Raw)
		}
	}
	for i := 0; ; i++ {
		prefix := "llm.input_messages." + strconv.Itoa(i) + ".message."
		if role := a[prefix+"role"]; !role.Exists() {
			return
		} else if role.Str == "user" {
			s.hear(a[prefix+"content"].Str)
		}
	}
}

// finishSpans takes the trace that began last for the last request.
func (s *session) finishSpans() {
	if !s.opts.LastRequest {
		return
	}
	for _, start := range s.spans.starts {
		if start.After(s.record.StartedAt) {
			s.record.StartedAt = start
		}
	}
	s.spliceInner()
	s.record.Calls = slices.DeleteFunc(s.record.Calls, func(call run.Call) bool { return call.At.Before(s.record.StartedAt) })
	if s.spans.replied.Before(s.record.StartedAt) {
		s.record.Reply = ""
	}
}
