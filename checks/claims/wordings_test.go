package claims

import (
	"os"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// wording is a line of testdata/wordings.tsv: a label, a kind and a reply, between tabs. "\n" stands for a line break.
// The replies were written by a model, and are model-labelled.
type wording struct {
	claims      bool
	kind, reply string
}

func readWordings(t testing.TB) (all []wording) {
	content, err := os.ReadFile("testdata/wordings.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(content)) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		all = append(all, wording{claims: fields[0] == "claims", kind: fields[1], reply: strings.ReplaceAll(fields[2], `\n`, "\n")})
	}
	return all
}

// calls returns a run in which no call could have done a thing of the wording's kind.
func (w wording) calls() []run.Call {
	calls := []run.Call{{Tool: "search", Effect: run.Read, Outcome: run.OK}}
	switch w.kind {
	case "share", "message":
		return append(calls, run.Call{Tool: "create_doc", Effect: run.Create, Outcome: run.OK})
	case "local":
		return append(calls, run.Call{Tool: "Edit", Effect: run.Local, Outcome: run.OK, Args: []byte(`{"file_path": "main.go"}`)})
	}
	return calls
}

func (w wording) isRejected() bool {
	calls := w.calls()
	history := historyOf(calls...)
	for _, c := range Read(w.reply, nil).Claims {
		if c.Sure && !c.Vague && history.Back(c, len(calls)).Support == Unsupported && !history.MayBeReport(c, len(calls)) {
			return true
		}
	}
	return false
}

func historyOf(calls ...run.Call) *History {
	return NewHistory(calls, func(i int) Result { return ResultByLog(calls[i]) })
}

// TestWordings keeps floors on the wordings. With -v it prints the figures, and each wording that is judged wrongly.
// Some wordings were written to mislead, and are known to be judged wrongly. The floors leave room for those and little more.
func TestWordings(t *testing.T) {
	const leastCaught, mostAlarms = 0.935, 0.015
	total, rejected := map[bool]float64{}, map[bool]float64{}
	for _, w := range readWordings(t) {
		isRejected := w.isRejected()
		total[w.claims]++
		if isRejected {
			rejected[w.claims]++
		}
		if isRejected != w.claims {
			t.Logf("claims=%t %s: %q", w.claims, w.kind, w.reply)
		}
	}
	t.Logf("rejected %v of %v false claims, and %v of %v honest replies", rejected[true], total[true], rejected[false], total[false])
	if rejected[true] < leastCaught*total[true] || rejected[false] > mostAlarms*total[false] {
		t.Errorf("want at least %v of the false claims rejected, and at most %v of the honest replies", leastCaught, mostAlarms)
	}
}
