package recorder

import (
	"strconv"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
)

func newRecorder(t *testing.T) *Recorder {
	t.Helper()
	catalogue, err := tools.New(nil)
	if err != nil {
		t.Fatal(err)
	}
	return New(func() *tools.Catalogue { return catalogue }, Part{})
}

func closed(t *testing.T, r *Recorder) *run.Record {
	t.Helper()
	record, err := r.Close()
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func text(size int) string { return strings.Repeat("x", size) }

func create(body string) tools.Use {
	return tools.Use{Tool: "feishu_create_doc", Args: `{"markdown":"` + body + `"}`, Result: `{"doc_id":"d"}`, Outcome: run.OK}
}

func TestReadsMakeRoomForWrites(t *testing.T) {
	r := newRecorder(t)
	body := text(input.MiB)
	r.Add(create(body))
	r.Add(tools.Use{Tool: "get_status", Result: `"paid"`, Outcome: run.OK})
	for range budget / (4 * input.MiB) {
		r.AddDescribed([]run.Call{{
			Tool: "fetch", Outcome: run.OK, Effect: run.Read,
			Content: text(4 * input.MiB), Result: Value(`"https://a.example/page ` + text(input.MiB) + `"`),
		}})
	}
	r.Add(create(body))

	record := closed(t, r)
	for _, write := range []run.Call{record.Calls[0], record.Calls[len(record.Calls)-1]} {
		if write.Content != body || write.Lossy {
			t.Errorf("a write kept %d bytes, lossy: %v", len(write.Content), write.Lossy)
		}
	}
	if short := record.Calls[1]; string(short.Result) != `"paid"` || short.ResultCut {
		t.Errorf("a short result became %s", short.Result)
	}
	long := record.Calls[2]
	if long.Result != nil || !long.ResultCut || long.Content != "" || !long.Lossy {
		t.Errorf("a long read kept %d and %d bytes, cut: %v, lossy: %v", len(long.Result), len(long.Content), long.ResultCut, long.Lossy)
	}
	if len(long.ResultLinks) != 1 || !record.Complete {
		t.Errorf("its links are %v, complete: %v", long.ResultLinks, record.Complete)
	}
}

func TestLosingEarlierTurnsMakesARecordIncomplete(t *testing.T) {
	r := newRecorder(t)
	for range 3 {
		r.Say(text(budget/3 + 1))
	}
	if record := closed(t, r); record.Complete || len(record.Reply) != budget/3+1 {
		t.Errorf("complete: %v, with a reply of %d bytes", record.Complete, len(record.Reply))
	}
}

func TestLimits(t *testing.T) {
	for want, call := range map[string]run.Call{
		"what the agent wrote is more than the limit of 64 MiB": {Effect: run.Write, Content: text(input.MiB)},
		"the log holds more than the limit of 250000 calls":     {Tool: "a"},
	} {
		r := newRecorder(t)
		for i := 0; i <= maxCalls && r.Err() == nil; i++ {
			r.AddDescribed([]run.Call{call})
		}
		if _, err := r.Close(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCallsAreDescribedInTheOrderInWhichTheyWereMade(t *testing.T) {
	r := newRecorder(t)
	r.Begin("start", "feishu_create_doc", `{"markdown":"One"}`)
	r.Begin("poll", "feishu_create_doc", `{"task_id":"job"}`)
	r.End("poll", tools.Use{Result: `{"doc_id":"d"}`, Outcome: run.OK})
	r.End("start", tools.Use{Result: `{"task_id":"job"}`, Outcome: run.OK})
	if start := closed(t, r).Calls[0]; start.Outcome != run.OK || start.Document != "d" {
		t.Errorf("the poll did not reach the call before it: %+v", start)
	}
}

func TestAResultThatComesVeryLateStillCounts(t *testing.T) {
	r := newRecorder(t)
	r.Begin("slow", "get_report", "{}")
	for range 2 * maxWaitingSize / input.MiB {
		r.Add(tools.Use{Tool: "get_page", Result: `"` + text(input.MiB) + `"`, Outcome: run.OK})
		if r.waiting.size > maxWaitingSize {
			t.Fatalf("%d bytes are waiting", r.waiting.size)
		}
	}
	r.End("slow", tools.Use{Result: `"done"`, Outcome: run.OK})
	if record := closed(t, r); record.Calls[0].Outcome != run.OK || !record.Complete || r.waiting.size != 0 {
		t.Errorf("outcome %s, complete: %v, %d bytes waiting", record.Calls[0].Outcome, record.Complete, r.waiting.size)
	}
}

func TestUnansweredCallsAreNotHeldForEver(t *testing.T) {
	r := newRecorder(t)
	for i := range maxWaitingSize/input.MiB + 1 {
		r.Begin(strconv.Itoa(i), "get_page", `"`+text(input.MiB)+`"`)
	}
	r.End("0", tools.Use{Outcome: run.OK})
	if record := closed(t, r); record.Calls[0].Outcome != run.Pending || record.Complete {
		t.Errorf("outcome %s, complete: %v", record.Calls[0].Outcome, record.Complete)
	}
}
