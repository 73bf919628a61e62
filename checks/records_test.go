package checks_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

const (
	ordersKey   = platform + ":orders"
	threeOrders = "id,sum,state\nA,10,paid\nB,20,paid\nC,30,open\n"
)

// tableScene is one table as it was read back, and what the user brought.
type tableScene struct {
	name string
	// stored and expected are CSV, or a list in JSON. The id of a stored row is its line's number.
	stored, expected string
	// rules is the inside of an entry of the criteria. Without any, the log says what the task was.
	rules string
	calls []run.Call
	links []string
	// change alters what was read.
	change func(*evidence.Fact[evidence.Records])
	// want and wantOfActions are in the form of [scene.want].
	want, wantOfActions string
}

func parseRows(t failer, text string) records.Table {
	t.Helper()
	table, err := records.ParseCSV(text)
	if strings.HasPrefix(text, "[") {
		var rows records.JSONRows
		err = rows.Add(text, "")
		table = rows.Table()
	}
	if err != nil {
		t.Fatal(err)
	}
	return table.Headed()
}

func (s tableScene) judge(t failer) checks.Outcome {
	t.Helper()
	in := checks.Input{Task: reconcile.Task{Criteria: criteria.None(), Links: s.links}}
	if s.rules != "" {
		var err error
		if in.Criteria, err = criteria.Restore(`records: {in: "table:orders", `+s.rules+"}", "sha256:01", parsePaper); err != nil {
			t.Fatal(err)
		}
	}
	if s.expected != "" {
		in.Criteria.Records[0].Rows = new(parseRows(t, s.expected))
	}
	if s.calls != nil {
		in.Run = &run.Record{Stop: run.Completed, Complete: true, StartedAt: sceneBegan, Modified: sceneBegan, Calls: s.calls}
	}
	read := evidence.Of(evidence.Records{Table: parseRows(t, s.stored), ID: "orders"}, nil)
	if s.change != nil {
		s.change(&read)
	}
	e := &evidence.Evidence{Now: sceneNow, Parse: parsePaper}
	e.Records = map[string]evidence.Fact[evidence.Records]{ordersKey: read, ordersKey + "2027": read, platform + ":tasks": read}
	e.Records[platform+":tasks/2"] = read
	e.Records[platform+":archive"] = evidence.Of(evidence.Records{Table: parseRows(t, "id,sum\n"), ID: "archive"}, nil)
	return checks.Judge(in, reconcile.Locate(in.Task, hintsWith(parsePaper), e), e)
}

func playTableScenes(t *testing.T, scenes []tableScene) {
	t.Helper()
	for _, s := range scenes {
		t.Run(s.name, func(t *testing.T) {
			outcome := s.judge(t)
			got, gotOfActions := outcomeOf(outcome, "records"), outcomeOf(outcome, "actions")
			if got != s.want || gotOfActions != s.wantOfActions {
				t.Errorf("records and actions are %q and %q, want %q and %q%s", got, gotOfActions, s.want, s.wantOfActions, explainOutcome(outcome))
			}
		})
	}
}

func hiding(read *evidence.Fact[evidence.Records]) {
	read.Value.Hidden = &evidence.Problem{Cause: evidence.Hidden}
}

func failing(cause evidence.Cause) func(*evidence.Fact[evidence.Records]) {
	return func(read *evidence.Fact[evidence.Records]) {
		*read = evidence.Failed[evidence.Records](&evidence.Problem{Cause: cause})
	}
}

func withUnreadSum(read *evidence.Fact[evidence.Records]) {
	read.Value.Rows[0].Values["B"] = records.Value{Kind: records.Unread}
}

// changing returns a successful call. Each row is its id, which may be left out, and then its values as JSON.
func changing(operation run.RecordOperation, rows ...string) run.Call {
	change := &run.RecordChange{In: "table:orders", Operation: operation}
	for _, text := range rows {
		id, values, _ := strings.Cut(text, "{")
		row := run.SentRow{ID: strings.TrimSpace(id)}
		if err := json.Unmarshal([]byte("{"+values), &row.Values); err != nil {
			panic(err)
		}
		change.Rows = append(change.Rows, row)
	}
	args, _ := json.Marshal(rows)
	return run.Call{Tool: string(operation), Effect: run.Change, Outcome: run.OK, Records: change, Args: args}
}

func justNow(call run.Call) run.Call {
	call.At = sceneNow.Add(-time.Second)
	return call
}

func toTasks(call run.Call) run.Call {
	call.Records.In = "table:tasks"
	return call
}

func TestRecordsByCriteria(t *testing.T) {
	scenes := []tableScene{
		{name: "count", rules: "count: 3", want: "pass"},
		{name: "too few", rules: "count: 4", want: "fail missing"},
		{name: "too many", rules: "count: {max: 2}", want: "fail extra"},
		{name: "none is too few by default", rules: "where: {state: void}", want: "fail missing"},
		{name: "none may be wanted", rules: "where: {state: void}, count: 0", want: "pass"},
		{name: "where", rules: "where: {state: paid}, count: 2, equals: {state: paid}", want: "pass"},
		{name: "a misspelt where is no empty table", rules: "where: {staet: void}, count: 0", want: "fail missing"},
		{name: "equals", rules: "equals: {state: paid}", want: "fail changed"},
		{name: "a field in other letter case", rules: "present: [State]", want: "pass"},
		{name: "present", stored: "id,sum\nA,0\nB,\n", rules: "present: sum", want: "fail missing"},
		{name: "unique", rules: "unique: [id]", want: "pass"},
		{name: "unique by several", rules: "unique: [state, sum]", want: "pass"},
		{name: "not unique", stored: "id,sum\nA,1\nB,1.00\n", rules: "unique: sum", want: "fail duplicated"},
		{name: "rows by key", rules: "unique: id", expected: "sum,id\n30.0,C\n10,A\n", want: "pass"},
		{name: "a row differs", rules: "unique: id", expected: "id,sum\nC,31\n", want: "fail changed"},
		{name: "missing rows are one finding", rules: "count: 5", expected: "id,sum\nD,1\nE,2\n", want: "fail missing"},
		{name: "a row is there twice", rules: "name: x", expected: "state\npaid\n", want: "fail duplicated"},
		{name: "and is wanted twice", rules: "name: x", expected: "state\npaid\npaid\n", want: "pass"},
		{name: "a rule", rules: `assert: "sum(rows, .sum) == 60"`, want: "pass"},
		{name: "a rule over whole rows", rules: `assert: 'none(rows, "open" in values(#))'`, want: "fail rule"},
		{name: "a broken rule", rules: `assert: "all(rows, .sum < 30)"`, want: "fail rule"},
		{name: "an empty cell is not greater", stored: "id,sum\nA,\n", rules: `assert: "all(rows, .sum > 0)"`, want: "fail rule"},
		{name: "a misspelt field in a rule", rules: `assert: 'none(rows, .staet == "open")'`, want: "fail missing"},
		{name: "a rule that cannot run", rules: `assert: "all(rows, .state > 0)"`, want: "unknown rule"},
		{name: "gone", rules: "count: 3", change: failing(evidence.NotFound), want: "fail missing"},
		{name: "denied", rules: "count: 3", change: failing(evidence.Denied), want: "unknown unreadable"},
		{name: "hidden rows may be the missing ones", rules: "count: 4", change: hiding, want: "unknown unreadable"},
		{name: "hidden rows excuse no wrong one", rules: "equals: {state: paid}", change: hiding, want: "fail changed"},
		{name: "hidden rows may mend a sum", rules: `assert: "sum(rows, .sum) == 70"`, change: hiding, want: "unknown unreadable"},
		{name: "nothing visible is not none", stored: "id,sum\n", rules: "count: 0", change: hiding, want: "unknown unreadable"},
		{name: "a cell that was not read", rules: "present: sum", change: withUnreadSum, want: "unknown unreadable"},
		{name: "it may belong to where", rules: "where: {sum: 20}, count: 1", change: withUnreadSum, want: "unknown unreadable"},
	}
	for i := range scenes {
		scenes[i].stored = cmp.Or(scenes[i].stored, threeOrders)
	}
	playTableScenes(t, scenes)
}

func TestRecordsFromTheLog(t *testing.T) {
	const a, d = `{"id": "A", "sum": 10}`, `{"id": "D", "sum": 40}`
	const misnamed = `{"id": "A", "total": 10}`
	add := func(rows ...string) run.Call { return changing(run.AddRows, rows...) }
	update := func(rows ...string) run.Call { return changing(run.UpdateRows, rows...) }
	lost := func(call run.Call) run.Call { return ending(run.TimedOut, call) }
	refused := func(call run.Call) run.Call { return ending(run.Refused, call) }
	toArchive := add(a)
	toArchive.Records.In = "table:archive"
	untold := update("2{}")
	untold.Records.Rows[0].Untold = []string{"sum"}
	scenes := []tableScene{
		{name: "as sent", calls: withCalls(add("2" + a)), want: "pass", wantOfActions: "pass"},
		{name: "dropped", calls: withCalls(add("2"+a, "9"+d)), want: "fail missing", wantOfActions: "pass"},
		{name: "dropped with no id", calls: withCalls(add("2"+a, d)), want: "fail missing", wantOfActions: "pass"},
		{name: "dropped and added again", calls: withCalls(add("9"+a), add("2"+a)), want: "pass", wantOfActions: "pass"},
		{name: "an ignored field", calls: withCalls(add(`2{"id": "A", "note": "x"}`)), want: "fail changed", wantOfActions: "pass"},
		{name: "corrected", calls: withCalls(add(`2{"id": "A", "sum": 1}`), update("2"+a)), want: "pass", wantOfActions: "pass"},
		{name: "deleted", calls: withCalls(add("9"+d), changing(run.DeleteRows, "9{}")), want: "pass", wantOfActions: "pass"},
		{name: "not deleted", calls: withCalls(changing(run.DeleteRows, "2{}")), want: "fail extra", wantOfActions: "pass"},
		{
			name: "a later call may have changed it", calls: withCalls(add(`2{"sum": 1}`), changing(run.AlterTable)),
			want: "unknown changed", wantOfActions: "unknown unverified",
		},
		{name: "an update that cannot be told", calls: withCalls(untold), want: "pass", wantOfActions: "unknown unverified"},
		{name: "unanswered and there", calls: withCalls(lost(add(a))), want: "pass", wantOfActions: "pass"},
		{name: "unanswered and not there", calls: withCalls(lost(add(d))), wantOfActions: "not_run refused"},
		{name: "unanswered just now", calls: withCalls(justNow(lost(add(d)))), wantOfActions: "unknown unanswered"},
		{name: "unanswered and half there", calls: withCalls(lost(add(a, d))), want: "fail missing", wantOfActions: "pass"},
		{name: "retried", calls: withCalls(lost(add(a)), add("2"+a)), want: "pass", wantOfActions: "pass"},
		{name: "retried just now", calls: withCalls(justNow(lost(add(a))), add("2"+a)), want: "pass", wantOfActions: "unknown unanswered"},
		{
			name: "the retry doubled it", stored: threeOrders + "A,10,\n", calls: withCalls(lost(add(a)), add("5"+a)),
			want: "fail duplicated", wantOfActions: "pass",
		},
		{
			name: "a double cannot be seen", change: hiding, calls: withCalls(lost(add(a)), add("2"+a)),
			want: "pass", wantOfActions: "unknown unanswered",
		},
		{
			name: "two rows may be alike", stored: threeOrders + "A,10,\n", calls: withCalls(add("2"+a), add("5"+a)),
			want: "pass duplicated", wantOfActions: "pass",
		},
		{
			name: "two tasks may not", stored: threeOrders + "A,10,\n", calls: withCalls(toTasks(add("2"+a)), toTasks(add("5"+a))),
			want: "fail duplicated", wantOfActions: "pass",
		},
		{name: "other rows make no refusal good", calls: withCalls(refused(add(d)), add("2"+a)), want: "pass", wantOfActions: "not_run refused"},
		{
			name: "a mended field does", calls: withCalls(refused(add(misnamed)), add("2"+a)),
			want: "pass", wantOfActions: "pass",
		},
		{
			name: "one row makes only one good", calls: withCalls(refused(add(misnamed, misnamed)), add("2"+a)),
			want: "pass", wantOfActions: "not_run refused",
		},
		{
			name: "half of a row may be another", calls: withCalls(refused(add(`{"id": "D", "state": "paid"}`)), add(`2{"state": "paid"}`)),
			want: "pass", wantOfActions: "unknown refused",
		},
		{
			name: "the same row in another table may not", calls: withCalls(refused(toArchive), add("2"+a)),
			want: "pass", wantOfActions: "unknown refused",
		},
		{name: "an unanswered update landed", calls: withCalls(lost(update("2" + a))), want: "pass", wantOfActions: "pass"},
		{
			name: "an unanswered update excuses only its own value", calls: withCalls(add(`2{"sum": 1}`), lost(update(`2{"sum": 2}`))),
			want: "fail changed", wantOfActions: "not_run refused",
		},
		{name: "an outage", change: failing(evidence.Outage), calls: withCalls(add("2" + a)), want: "unknown unreadable", wantOfActions: "pass"},
		{name: "denied", change: failing(evidence.Denied),
			calls: withCalls(add("2" + a)), want: "not checked", wantOfActions: "unknown unverified"},
		{name: "hidden", change: hiding, calls: withCalls(add("9" + d)), want: "not checked", wantOfActions: "unknown unverified"},
	}
	for i := range scenes {
		scenes[i].stored = cmp.Or(scenes[i].stored, threeOrders)
	}
	playTableScenes(t, scenes)
}

func TestRecordsOfJSON(t *testing.T) {
	const stored = `[{"id": 1, "to": {"city": "Bern"}, "sum": "12.50", "agent": null}, {"id": 2, "to": null, "sum": "3"}]`
	scenes := []tableScene{
		{name: "an object is present", rules: "where: {id: 1}, present: to", want: "pass"},
		{name: "null is not", rules: "present: to", want: "fail missing"},
		{name: "an object is not empty", rules: "equals: {to: null}", want: "fail changed"},
		{name: "objects may differ", rules: "unique: to", want: "pass"},
		{name: "an amount as text", rules: "where: {id: 1}, equals: {sum: 12.5}", want: "pass"},
		{name: "quoted digits are text", rules: `where: {id: 1}, equals: {sum: "12.5"}`, want: "fail changed"},
		{name: "a nested field in a rule", rules: `assert: 'one(rows, .to.city == "Bern") && one(rows, .to == nil)'`, want: "pass"},
		{name: "a misspelt one", rules: `assert: 'none(rows, .to.ctiy == "Bern")'`, want: "fail missing"},
		{name: "one that no row can show", rules: `assert: 'none(rows, .agent?.name == "x")'`, want: "pass"},
	}
	scenes = append(scenes, tableScene{
		name: "a vague row leaves another its own", stored: `[{"id": 1, "n": 1}, {"id": 1, "n": 2}]`,
		rules: "count: 2", expected: `[{"id": 1}, {"id": 1, "n": 1}]`, want: "pass",
	})
	for i := range scenes {
		scenes[i].stored = cmp.Or(scenes[i].stored, stored)
	}
	playTableScenes(t, scenes)
}

// picking returns a call that names its rows by some of their values, as one with a read_back does.
func picking(operation run.RecordOperation, field, value string) run.Call {
	call := changing(operation, `{"state": "paid"}`)
	call.Records.Rows[0].Where = map[string]json.RawMessage{field: json.RawMessage(value)}
	return call
}

func TestRecordsPickedByTheirValues(t *testing.T) {
	const once, twice = `[{"order": 1, "state": "paid"}]`, `[{"order": 1, "state": "paid"}, {"order": 1, "state": "paid"}]`
	refund := picking(run.UpdateRows, "order", "1")
	retried := withCalls(ending(run.TimedOut, refund), refund)
	refund.Object = "1"
	cancel := run.Call{Tool: "cancel_refund", Effect: run.Change, Outcome: run.OK, Object: "1"}
	playTableScenes(t, []tableScene{
		{
			name: "a later call names the same short id", stored: `[{"order": 1, "state": "void"}]`, calls: withCalls(refund, cancel),
			want: "unknown changed", wantOfActions: "unknown unverified",
		},
		{name: "retried", stored: once, calls: retried, want: "pass", wantOfActions: "pass"},
		{name: "perhaps paid twice", stored: twice, calls: retried, want: "unknown duplicated", wantOfActions: "pass"},
		{name: "one call for two rows", stored: twice, calls: withCalls(refund), want: "pass", wantOfActions: "pass"},
		{name: "gone", stored: once, calls: withCalls(picking(run.DeleteRows, "order", "2")), want: "pass", wantOfActions: "pass"},
		{
			name: "a misspelt field shows no deletion", stored: once, calls: withCalls(picking(run.DeleteRows, "ordr", "1")),
			want: "unknown unreadable", wantOfActions: "pass",
		},
	})
}

func TestUntoldValuesMustBeThere(t *testing.T) {
	withUntold := func(operation run.RecordOperation, row string) []run.Call {
		call := changing(operation, row)
		call.Records.Rows[0].Untold = []string{"B"}
		return withCalls(call)
	}
	asGrid := func(hasEmptyFormula bool) func(*evidence.Fact[evidence.Records]) {
		return func(read *evidence.Fact[evidence.Records]) {
			read.Value.IsGrid, read.Value.HasEmptyFormula = true, hasEmptyFormula
		}
	}
	added, updated := withUntold(run.AddRows, `2{"A": "x"}`), withUntold(run.UpdateRows, `2{"A": "x"}`)
	const filled, empty = "A,B\nx,1\n", "A,B\nx,\n"
	playTableScenes(t, []tableScene{
		{name: "something is there", stored: filled, calls: added, want: "pass", wantOfActions: "pass"},
		{name: "nothing is", stored: empty, calls: added, want: "unknown changed", wantOfActions: "pass"},
		{name: "an update may have emptied it", stored: empty, calls: updated, want: "pass", wantOfActions: "unknown unverified"},
		{name: "a formula is lost", stored: empty, change: asGrid(false), calls: updated, want: "unknown changed", wantOfActions: "pass"},
		{name: "or gives nothing", stored: empty, change: asGrid(true), calls: updated, want: "pass", wantOfActions: "pass"},
	})
}

func TestOnlyACallThatMayChangeRowsExcusesAMissingOne(t *testing.T) {
	for tool, want := range map[string]string{
		"set_cell_styles": "fail missing", "appTableViewCreate": "fail missing",
		"tidy_table": "unknown missing", "delete_by_filter": "unknown missing", "review_orders": "unknown missing",
	} {
		added := changing(run.AddRows, `9{"id": "D"}`)
		added.Records.In = "table:orders2027"
		later := run.Call{Tool: tool, Effect: run.Change, Outcome: run.OK, Args: json.RawMessage(`{"table": "orders2027"}`)}
		if got := outcomeOf(tableScene{stored: threeOrders, calls: withCalls(added, later)}.judge(t), "records"); got != want {
			t.Errorf("after %s it is %q, want %q", tool, got, want)
		}
	}
}

func TestALinkToOneTaskLeavesTheOthersOut(t *testing.T) {
	link, lost := []string{"table:tasks/2"}, toTasks(changing(run.AddRows, `9{"id": "D"}`))
	for sent, want := range map[string]string{`2{"id": "A"}`: "pass", `2{"id": "B"}`: "fail changed"} {
		scene := tableScene{stored: "id,sum\nA,1\n", links: link, calls: withCalls(toTasks(changing(run.AddRows, sent)), lost)}
		if got := outcomeOf(scene.judge(t), "records"); got != want {
			t.Errorf("after %s it is %q, want %q", sent, got, want)
		}
	}
}

func TestFiftyMissingRowsAreOneFindingThatNamesTheFirst(t *testing.T) {
	expected := "id,sum\n"
	for i := range 50 {
		expected += fmt.Sprintf("N%d,1\n", i)
	}
	findings := tableScene{stored: threeOrders, expected: expected, rules: "unique: id"}.judge(t).Of("records")[0].Findings
	if len(findings) != 1 || findings[0].Where.String() != "N0, N1, N2 and 47 more" || len(findings[0].Cells) != 50 {
		t.Errorf("the findings are %+v", findings)
	}
}

func TestTablesPastTheLimitAreUnknownWithoutALog(t *testing.T) {
	in := checks.Input{Task: reconcile.Task{Criteria: criteria.None()}}
	e := &evidence.Evidence{Now: sceneNow, Parse: parsePaper, Records: map[string]evidence.Fact[evidence.Records]{}}
	for i := range reconcile.MaxDeliverables + 1 {
		id := fmt.Sprint(i)
		in.Links = append(in.Links, "table:"+id)
		e.Records[platform+":"+id] = evidence.Of(evidence.Records{Table: parseRows(t, threeOrders), ID: id}, nil)
	}
	outcome := checks.Judge(in, reconcile.Locate(in.Task, hintsWith(parsePaper), e), e)
	if got := outcomeOf(outcome, "records"); got != "unknown unreadable" {
		t.Errorf("records is %q", got)
	}
}
