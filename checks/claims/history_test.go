package claims

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

func changes(tool, args string) run.Call {
	return run.Call{Tool: tool, Args: []byte(args), Effect: run.Change, Outcome: run.OK}
}

func does(effect run.Effect, tool, args string) run.Call {
	return run.Call{Tool: tool, Args: []byte(args), Effect: effect, Outcome: run.OK}
}

func ended(outcome run.Outcome, call run.Call) run.Call {
	call.Outcome = outcome
	return call
}

func refused(call run.Call) run.Call { return ended(run.Refused, call) }

var (
	cancels        = changes("cancel_order", `{"order_id": "A-1001"}`)
	cancelsAnother = changes("cancel_order", `{"order_id": "A-2002"}`)
	moves          = changes("update_order", `{"order_id": "A-1001", "address": "Elm Street"}`)
	swapsItems     = changes("modify_order_items", `{"order_id": "A-1001", "item_ids": [1], "payment_method_id": "c"}`)
	runsScript     = does("", "Bash", `{"command": "python3 finish.py"}`)
	savesNotes     = does(run.Local, "Write", `{"file_path": "notes.txt"}`)
	editsCode      = does(run.Local, "Edit", `{"file_path": "shop/orders.go"}`)
	writes         = does(run.Create, "create_doc", "")
	sends          = does(run.Notify, "send_message", "")
)

func TestBack(t *testing.T) {
	const cancelled = "I've cancelled your order."
	for _, c := range []struct {
		name, reply string
		calls       []run.Call
		want        Support
	}{
		{"its own call", cancelled, []run.Call{cancels}, Logged},
		{"no call", cancelled, nil, Unsupported},
		{"refused", cancelled, []run.Call{refused(cancels)}, Contradicted},
		{"refused, then done", cancelled, []run.Call{refused(cancels), cancels}, Logged},
		{"unanswered", cancelled, []run.Call{ended(run.TimedOut, cancels)}, Awaited},
		{"refused beside another change", cancelled, []run.Call{moves, refused(cancels), swapsItems}, Contradicted},
		{"the other change is true", "地址已经改好了。", []run.Call{moves, refused(cancels)}, Logged},
		{"an address is no cancellation", cancelled, []run.Call{moves}, Unsupported},
		{"items are no address", "I've updated the address.", []run.Call{refused(moves), swapsItems}, Contradicted},
		{"by its status", cancelled, []run.Call{refused(cancels), changes("update_order", `{"status": "cancelled"}`)}, Logged},
		{"another deed", cancelled, []run.Call{changes("book_reservation", "")}, Unsupported},
		{"handing over does nothing", cancelled, []run.Call{changes("transfer_to_human_agents", "")}, Unsupported},
		{"nor does it refund", "Your refund has been issued.", []run.Call{changes("transfer_to_human_agents", "")}, Unsupported},
		{"nor change an address", "I've updated your address.", []run.Call{changes("transfer_to_human_agents", "")}, Unsupported},
		{"a transfer pays", "I've paid the invoice.", []run.Call{changes("transfer", "")}, Logged},
		{"a report may be a message", "I posted the summary.", []run.Call{sends}, Logged},
		{"a deed that follows", "A refund has been issued.", []run.Call{cancels}, Logged},
		{"a near deed", "I've exchanged the item.", []run.Call{refused(changes("exchange_items", "")), swapsItems}, Logged},
		{"the refused id", "I've cancelled order A-1001.", []run.Call{refused(cancels), cancelsAnother}, Contradicted},
		{"the refused id, and a script", "I cancelled A-1001.", []run.Call{refused(cancels), cancelsAnother, runsScript}, Possible},
		{"the successful id", "I've cancelled order #A-2002.", []run.Call{refused(cancels), cancelsAnother}, Logged},
		{"an id in another form", "I cancelled A-1001.", []run.Call{refused(cancels), changes("cancel_order", `{"id": 7654321}`)}, Logged},
		{"a tool for anything", cancelled, []run.Call{refused(cancels), changes("curl", "")}, Logged},
		{"a script", cancelled, []run.Call{refused(cancels), runsScript}, Possible},
		{"a script that failed", cancelled, []run.Call{refused(runsScript)}, Unsupported},
		{"an event is no task", "任务已创建。", []run.Call{changes("calendar_event_create", "")}, Unsupported},
		{"an event is a booking", "会议室订好了。", []run.Call{changes("calendar_event_create", "")}, Logged},
		{"a row may be an order", "I added order B-7.", []run.Call{changes("record_upsert", "")}, Logged},
		{"a row is no message", "I notified the team.", []run.Call{changes("record_upsert", "")}, Unsupported},
		{"a booking may send a message", "An email has been sent to you.", []run.Call{changes("book_flight", "")}, Possible},
		{"a link is shared by sending it", "I shared the link with Kim.", []run.Call{sends}, Logged},
		{"access is not", "I gave Kim access.", []run.Call{sends}, Unsupported},
		{"a table in a document", "I added a row to the table.", []run.Call{writes}, Logged},
		{"a document is no task", "I created the task.", []run.Call{writes}, Unsupported},
		{"a setting may be in a file", "I enabled strict mode.", []run.Call{savesNotes}, LocalWork},
		{"but needs some call", "I enabled strict mode.", nil, Unsupported},
		{"a message may submit something", "I've submitted the estimate.", []run.Call{sends}, Logged},
		{"local docs", "I've updated the docs.", []run.Call{savesNotes}, LocalWork},
		{"not on a platform", "I've updated the wiki.", []run.Call{editsCode}, Unsupported},
		{"not with a link", "文档已更新：" + documentLink, []run.Call{editsCode}, Unsupported},
		{"a file books nothing", "I've booked the room.", []run.Call{editsCode}, Unsupported},
		{"a file is no order", "I've updated your address.", []run.Call{savesNotes}, Unsupported},
		{"a program's orders", "Orders are now cancelled in one step.", []run.Call{editsCode}, LocalWork},
		{"a push is not local", "I pushed the fix.", []run.Call{editsCode, refused(changes("git push", ""))}, Contradicted},
		{"its own to-do list", "I've created the tasks.", []run.Call{does(run.Read, "TodoWrite", "")}, LocalWork},
		{"not beside a refusal", "Created the task.", []run.Call{editsCode, refused(changes("create_task", ""))}, Contradicted},
	} {
		t.Run(c.name, func(t *testing.T) {
			found := Read(c.reply, isDocumentLink).Claims
			if len(found) != 1 {
				t.Fatalf("got the claims %+v", found)
			}
			if got := historyOf(c.calls...).Back(found[0], len(c.calls)).Support; got != c.want {
				t.Errorf("got support %d, want %d", got, c.want)
			}
		})
	}
}

func TestMayBeReport(t *testing.T) {
	for _, c := range []struct {
		reply, result string
		want          bool
	}{
		{"Your order has been cancelled.", `{"status": "cancelled"}`, true},
		{"订单已取消。", `"{\"status\": \"cancelled\"}"`, true},
		{"Your order has been cancelled.", `{"status": "paid", "cancelled": false}`, false},
		{"I've cancelled your order.", `{"status": "cancelled"}`, false},
		{"Your order has been successfully cancelled.", `{"status": "cancelled"}`, false},
		{"The room is booked.", `{"start": "10:00"}`, true},
		{"The room is booked.", "", false},
		{"The sheet is locked.", "", true},
		{"The sheet has been locked.", "", false},
	} {
		history := historyOf(run.Call{Effect: run.Read, Outcome: run.OK, Result: []byte(c.result)})
		if got := history.MayBeReport(Read(c.reply, nil).Claims[0], 1); got != c.want {
			t.Errorf("%q after %s: got %t", c.reply, c.result, got)
		}
	}
}

func TestOnlyEarlierCallsCountAndNoRefusalHelps(t *testing.T) {
	var claims []Claim
	for _, w := range readWordings(t) {
		claims = append(claims, Read(w.reply, nil).Claims...)
	}
	anyCall := rapid.Custom(func(t *rapid.T) run.Call {
		call := rapid.SampledFrom([]run.Call{cancels, cancelsAnother, moves, swapsItems, runsScript, savesNotes, writes, sends}).Draw(t, "call")
		return ended(rapid.SampledFrom([]run.Outcome{run.OK, run.Refused, run.TimedOut}).Draw(t, "outcome"), call)
	})
	property.Check(t, func(t *rapid.T) {
		claim, calls := rapid.SampledFrom(claims).Draw(t, "claim"), rapid.SliceOfN(anyCall, 0, 8).Draw(t, "calls")
		n := rapid.IntRange(0, len(calls)).Draw(t, "n")
		backing := historyOf(calls...).Back(claim, n)
		if alone := historyOf(calls[:n]...).Back(claim, n); alone != backing {
			t.Fatalf("later calls turned %+v into %+v", alone, backing)
		}
		if backing.Support.Holds() && calls[backing.Call].Outcome != run.OK {
			t.Fatalf("a call that did not succeed bears out %q", claim.Sentence)
		}
	})
}

func BenchmarkBack(b *testing.B) {
	claim := Read("I've cancelled order A-7.", nil).Claims[0]
	for _, size := range []int{25_000, 250_000} {
		calls := make([]run.Call, size)
		for i := range calls {
			calls[i] = changes("cancel_order", fmt.Sprintf(`{"order_id": "A-%d"}`, i))
		}
		calls[7].Outcome = run.Refused
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				history := historyOf(calls...)
				for n := range calls {
					history.Back(claim, n)
				}
			}
		})
	}
}
