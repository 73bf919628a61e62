package cron

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/ledger/reverify"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

const (
	sections = "sections: [Progress, Risks]"
	readers  = "readers: " + sandbox.DefaultPerson
)

var (
	plain  sandbox.Document
	noBody = calls{sandbox.GetDocument: 0, sandbox.ListBlocks: 0}
	aBody  = calls{sandbox.ListBlocks: 1}
)

func onFakeClock(t *testing.T, tenant sandbox.Tenant, test func(*testing.T, *world)) {
	synctest.Test(t, func(t *testing.T) { test(t, newWorld(t, tenant)) })
}

func TestWhenABodyIsRead(t *testing.T) {
	onFakeClock(t, sandbox.Tenant{}, func(t *testing.T, w *world) {
		title := w.publish(plain, sections)
		w.publish(plain, sections)
		w.look(receipt.Accepted, calls{sandbox.AnyEndpoint: 2, sandbox.Metas: 1})

		must(0, w.Append(title, "Agreed."))(t)
		w.look(receipt.Accepted, aBody)
		must(0, w.Replace(title, head))(t) // in the same second, so the metadata stays as it is
		w.look(receipt.Rejected, aBody)
		must(0, w.Replace(title, head+tail))(t)
		time.Sleep(2 * time.Minute)
		w.look(receipt.Accepted, aBody)
		w.look(receipt.Accepted, noBody)

		time.Sleep(reverify.DefaultMaxAge + time.Hour)
		w.look(receipt.Accepted, calls{sandbox.ListBlocks: 2})
		w.look(receipt.Accepted, noBody)
	})
}

func TestABodyThatEmbedsContentIsReadEveryTime(t *testing.T) {
	onFakeClock(t, sandbox.Tenant{}, func(t *testing.T, w *world) {
		w.publish(sandbox.Document{Embeds: []sandbox.Embed{{Sheet: [][]string{{"Total", "120"}}}}}, sections)
		w.publish(sandbox.Document{Embeds: []sandbox.Embed{{Synced: "The terms are the usual ones."}}}, sections)
		w.publish(plain, sections)
		stored := w.content()
		w.look(receipt.Accepted, calls{sandbox.ListBlocks: 2})
		w.look(receipt.Accepted, calls{sandbox.ListBlocks: 2})
		if w.content() != stored {
			t.Error("the ledger grew")
		}
	})
}

func TestLooksThatFindNothingNewStoreNothing(t *testing.T) {
	withoutMetadata := sandbox.Tenant{MissingScopes: []string{"drive:drive.metadata:readonly"}}
	t.Run("with metadata", func(t *testing.T) { onFakeClock(t, sandbox.Tenant{}, lookAgainAndAgain) })
	t.Run("without", func(t *testing.T) { onFakeClock(t, withoutMetadata, lookAgainAndAgain) })
}

func lookAgainAndAgain(t *testing.T, w *world) {
	w.publish(plain, readers)
	must(0, w.Replace(w.publish(plain, sections), head))(t)
	must(0, w.Revoke(w.publish(plain, readers), sandbox.DefaultPerson))(t)
	must(0, w.Delete(w.publish(plain, sections)))(t)
	time.Sleep(5 * time.Minute)
	first, stored := w.look(receipt.Rejected, nil), w.content()
	for range 5 {
		time.Sleep(5 * time.Minute)
		for i, drift := range w.look(receipt.Rejected, nil) {
			if !first[i].New || drift.New || !drift.FirstSeen.Equal(first[i].FirstSeen) {
				t.Errorf("first %q, then %q", first[i].Summary, drift.Summary)
			}
		}
	}
	if len(first) != 3 || w.content() != stored {
		t.Errorf("%d drifts, or the ledger grew", len(first))
	}
}

func TestAFurtherFaultIsNew(t *testing.T) {
	onFakeClock(t, sandbox.Tenant{}, func(t *testing.T, w *world) {
		title := w.publish(plain, sections+", forbids: TODO")
		must(0, w.Replace(title, head))(t)
		unseen := errors.New("broken pipe")
		_, err := reverify.Run(t.Context(), w.verifier(), w.ledger, w.options, func([]reverify.Drift) error { return unseen })
		if !errors.Is(err, unseen) {
			t.Fatal(err)
		}
		if !w.look(receipt.Rejected, nil)[0].New {
			t.Error("what nobody was shown is not new")
		}
		must(0, w.Append(title, "TODO"))(t)
		if !w.look(receipt.Rejected, nil)[0].New {
			t.Error("a second fault is not new")
		}
	})
}

func TestAnOutageCostsNoReadsAfterwards(t *testing.T) {
	onFakeClock(t, sandbox.Tenant{}, func(t *testing.T, w *world) {
		w.publish(plain, readers)
		must(0, w.AddFault(sandbox.Fault{Do: sandbox.Outage}))(t)
		w.look(receipt.Undetermined, nil)
		w.ClearFaults()
		w.look(receipt.Accepted, noBody)
	})
}

func TestAReceiptDescribesTheTextAsItIs(t *testing.T) {
	onFakeClock(t, sandbox.Tenant{}, func(t *testing.T, w *world) {
		title := w.publish(plain, readers)
		must(0, w.Append(title, "Agreed."))(t)
		time.Sleep(2 * time.Minute)
		w.look(receipt.Accepted, aBody)
		w.look(receipt.Accepted, noBody)
		must(0, w.Revoke(title, sandbox.DefaultPerson))(t)
		drift := w.look(receipt.Blocked, calls{sandbox.ListBlocks: 1, sandbox.ListCollaborators: 1})[0]
		if changes := drift.Brief().Checks[0]; drift.Document.Revision != "2" || changes.Findings[0].Observed != "Agreed." {
			t.Errorf("revision %s, with %+v", drift.Document.Revision, changes)
		}
	})
}

func TestTermsStayAsTheyWere(t *testing.T) {
	tenant := sandbox.Tenant{People: []sandbox.Person{{Email: sandbox.DefaultPerson}, {Email: "ops@example.com"}}}
	onFakeClock(t, tenant, func(t *testing.T, w *world) {
		skipped := w.publish(plain, sections+", contains: absent", func(r *verify.Request) { r.Skip = []string{"text"} })
		sharedWithOps := sandbox.Document{Collaborators: []sandbox.Grant{{Who: "ops@example.com"}}}
		appended := w.publish(sharedWithOps, "updated_within: 2h", func(r *verify.Request) {
			r.Run = &run.Record{Stop: run.Completed, Complete: true, Calls: []run.Call{
				{Tool: "append", Effect: run.Write, Mode: run.Append, Document: r.Links[0], Content: tail, Outcome: run.OK},
				{Tool: "share", Effect: run.Share, Who: "ops@example.com", Outcome: run.OK},
			}}
		})
		time.Sleep(24 * time.Hour)
		must(0, w.Append(skipped, "Agreed."))(t)
		must(0, w.Replace(appended, "Another start.\n\n"+tail))(t)
		w.look(receipt.Accepted, nil)

		must(0, w.Revoke(appended, "ops@example.com"))(t)
		w.look(receipt.Blocked, nil)
		must(0, w.Replace(appended, head))(t)
		w.look(receipt.Rejected, nil)
	})
}

func TestOnlyAddedTextIsAllowedBesideADraft(t *testing.T) {
	onFakeClock(t, sandbox.Tenant{}, func(t *testing.T, w *world) {
		title := w.publish(plain, "", func(r *verify.Request) { r.Draft = new(must(markup.ParseFile(w.file("draft.md", head+tail)))(t)) })
		must(0, w.Append(title, "Agreed."))(t)
		w.look(receipt.Accepted, nil)
		must(0, w.Replace(title, strings.Replace(head, "120", "12", 1)+tail))(t)
		w.look(receipt.Rejected, nil)
	})
}

func TestAPersonsWordAnswersOnlyItsQuestion(t *testing.T) {
	onFakeClock(t, sandbox.Tenant{}, func(t *testing.T, w *world) {
		w.publish(plain, "readers: [guest@example.org, "+sandbox.DefaultPerson+"]", func(r *verify.Request) {
			r.Confirmed, r.By = map[string]bool{"access": true}, "Ann"
		})
		w.look(receipt.Accepted, noBody)
		must(0, w.AddFault(sandbox.Fault{Endpoint: sandbox.ListCollaborators, Do: sandbox.Refuse}))(t)
		w.look(receipt.Undetermined, noBody)
	})
}

func TestSharedFactsAreReadOnceAndLimitsKept(t *testing.T) {
	tenant := sandbox.Tenant{
		Spaces:    []sandbox.Space{{Name: "Wiki", Members: []sandbox.Grant{{Who: sandbox.App, Can: "manage"}}}},
		Documents: []sandbox.Document{{Title: "Reports", Under: "Wiki"}},
	}
	onFakeClock(t, tenant, func(t *testing.T, w *world) {
		const count = 130 // more than the wiki serves in a minute
		under := ", under: " + w.Find("Reports").URL
		for range count {
			w.publish(sandbox.Document{Under: "Reports"}, readers+under)
			time.Sleep(5 * time.Second)
		}
		w.look(receipt.Accepted, calls{
			sandbox.UserIDs: 1, sandbox.GetNode: 1, sandbox.SpaceNodes: 3, sandbox.ListCollaborators: count, sandbox.ListBlocks: 0,
		})

		time.Sleep(time.Minute)
		w.options.MaxAge = 0
		w.look(receipt.Accepted, calls{sandbox.GetDocument: count, sandbox.ListBlocks: count}) // none is throttled and sent again

		time.Sleep(time.Minute)
		w.options.Timeout = 10 * time.Second
		started := time.Now()
		if drifts := w.look(receipt.Undetermined, nil); len(drifts) == count || time.Since(started) > w.options.Timeout {
			t.Errorf("%d documents are unknown after %s", len(drifts), time.Since(started))
		}
	})
}

func TestCitationsAreFetchedOnlyWhenDue(t *testing.T) {
	var fetched atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fetched.Add(1); r.URL.Path == "/gone" {
			http.NotFound(w, r)
		}
	}))
	defer site.Close()
	w := newWorld(t, sandbox.Tenant{Unlimited: true})
	cited := "See [the source](" + site.URL + "/source).\n"
	title := w.publish(sandbox.Document{Body: "\n" + cited}, readers+", citations: {reachable: true}", func(r *verify.Request) {
		r.AllowHosts = []string{"127.0.0.1"}
	})
	w.publish(plain, "citations: {reachable: true}", func(r *verify.Request) {
		r.Links, r.AllowHosts = []string{w.file("report.md", cited)}, []string{"127.0.0.1"}
	})
	expect := func(verdict receipt.Verdict, fetches bool) {
		t.Helper()
		fetched.Store(0)
		if w.look(verdict, nil); fetched.Load() > 0 != fetches {
			t.Errorf("%d fetches", fetched.Load())
		}
	}

	expect(receipt.Accepted, false)
	must(0, w.Revoke(title, sandbox.DefaultPerson))(t)
	expect(receipt.Blocked, false)
	expect(receipt.Blocked, false)
	w.file("report.md", strings.Replace(cited, "/source", "/gone", 1))
	expect(receipt.Rejected, true)
	expect(receipt.Rejected, true)
	w.file("report.md", cited)
	expect(receipt.Blocked, true)
	expect(receipt.Blocked, false)
	w.options.MaxAge = 0
	expect(receipt.Blocked, true)
}

func BenchmarkReverify(b *testing.B) {
	for _, size := range []struct {
		name  string
		count int
	}{{"1000", 1_000}, {"10000", 10_000}} {
		b.Run(size.name, func(b *testing.B) {
			w := newWorld(b, sandbox.Tenant{Unlimited: true})
			for range size.count {
				w.publish(plain, sections)
			}
			must(0, w.Replace("Report 1", head))(b)
			b.ReportAllocs()
			for b.Loop() {
				w.look(receipt.Rejected, calls{sandbox.ListBlocks: 1})
			}
		})
	}
}
