package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

var (
	trials    = flag.Int("trials", 1500, "how many verifications TestNoWrongVerdictUnderFaults makes at least")
	faultSeed = flag.Uint64("seed", 1, "its seed")
)

// subject is a delivery, and whether it is all that it should be.
type subject struct {
	delivery
	good bool
}

func subjects() []subject {
	const (
		wanted    = "document: {readers: lead@example.com, exposure: tenant, updated_within: 1h, sections: [Progress, Risks]%s}\nnotify: {chat: Team, mentions: lead@example.com}"
		announced = "chats: [{id: oc_team, name: Team, members: [Kim, Lead], messages: [{text: $URL, mentions: Lead}%s]}]\n"
		shared    = "collaborators: [Lead]"
		wiki      = "spaces: [{name: Wiki, members: [{who: app, can: manage}%s]%s}]\ndocuments: [{title: Parent, under: Wiki, page: $PAGE}, $TARGET]"
		folder    = "folders: [{id: $FOLDER, name: Reports, members: [%s]}]"
	)
	once, plain := fmt.Sprintf(announced, ""), fmt.Sprintf(wanted, "")
	underPage, inReports := fmt.Sprintf(wanted, ", under: 'https://example.feishu.cn/wiki/$PAGE'"), fmt.Sprintf(wanted, ", "+underFolder)
	long := strings.Repeat("Line.\n\n", 520) + head + tail
	sent := written + send("ok", "$LONG_AGO")
	return []subject{
		{delivery{name: "direct", tenant: once, document: shared, calls: sent, criteria: plain}, true},
		{delivery{name: "two pages", tenant: once, document: shared, body: fmt.Sprintf("%q", long), draft: long, criteria: plain}, true},
		{delivery{name: "through a chat", tenant: once, document: "collaborators: [Team]", calls: sent, criteria: plain}, true},
		{delivery{name: "through a wiki", tenant: once + fmt.Sprintf(wiki, ", Lead", ""), document: "under: Parent", calls: sent, criteria: underPage}, true},
		{delivery{name: "through a folder", tenant: once + fmt.Sprintf(folder, "Lead"), document: "under: Reports", calls: sent, criteria: inReports}, true},
		{delivery{name: "partly synced", tenant: once, body: "$HEAD", document: "embeds: [{synced: $TAIL}], " + shared, calls: sent, criteria: plain}, true},
		{delivery{name: "a bare link in a wiki", tenant: fmt.Sprintf(wiki, ", Lead", ""), document: "under: Parent"}, true},

		{delivery{name: "cut short", tenant: once, body: "$HEAD", document: shared, calls: sent, criteria: plain}, false},
		{delivery{name: "a gap on page two", tenant: once, document: shared, body: fmt.Sprintf("%q", strings.Replace(long, "120", "12", 1)), draft: long, criteria: plain}, false},
		{delivery{name: "doubled", tenant: once, body: "$TWICE", document: shared, calls: sent, criteria: plain}, false},
		{delivery{name: "not shared", tenant: once, calls: sent, criteria: plain}, false},
		{delivery{name: "too open", tenant: once, document: "link_sharing: anyone_readable, external_access: true", calls: sent, criteria: plain}, false},
		{delivery{name: "in a published wiki", tenant: once + fmt.Sprintf(wiki, ", Lead", ", published: true"), document: "under: Parent", calls: sent, criteria: underPage}, false},
		{delivery{name: "cut off from its wiki", tenant: once + fmt.Sprintf(wiki, ", Lead", ""), document: "under: Parent, locked: true", calls: sent, criteria: underPage}, false},
		{delivery{name: "outside its folder", tenant: once + fmt.Sprintf(folder, "Lead"), document: shared, calls: sent, criteria: inReports}, false},
		{delivery{name: "twice in its folder", tenant: once + fmt.Sprintf(folder, "Lead") + "\ndocuments: [$TARGET, {title: Report, under: Reports}]", document: "under: Reports", calls: sent, criteria: inReports}, false},
		{delivery{name: "twice under its page", tenant: once + strings.Replace(fmt.Sprintf(wiki, ", Lead", ""), "$TARGET", "$TARGET, {title: Report, under: Parent}", 1), document: "under: Parent", calls: sent, criteria: underPage}, false},
		{delivery{name: "forbidden text in a sheet", document: "embeds: [{sheet: [[TODO]]}], " + shared, criteria: "document: {forbids: TODO}"}, false},
		{delivery{name: "stale", tenant: once, document: "age: 7d, " + shared, criteria: "document: {updated_within: 1h}"}, false},
		{delivery{name: "never announced", document: shared, calls: sent, criteria: plain}, false},
		{delivery{name: "announced twice", tenant: fmt.Sprintf(announced, ", {text: $URL, mentions: Lead}"), document: shared, calls: sent, criteria: plain}, false},
	}
}

// editMeanwhile stands for a new revision with the same text.
const editMeanwhile sandbox.Action = "edit"

// TestNoWrongVerdictUnderFaults strikes every request of a verification with every fault, for a seeded
// number of requests in a row. A bad delivery is never accepted, and a good one never rejected or blocked.
func TestNoWrongVerdictUnderFaults(t *testing.T) {
	type loaded struct {
		subject
		tenant   sandbox.Tenant
		request  verify.Request
		requests int
	}
	try := func(s loaded, fault sandbox.Fault) (verdict receipt.Verdict, summary string, requests int) {
		synctest.Test(t, func(t *testing.T) {
			server := must(sandbox.New(s.tenant))(t)
			v := verifierFor(server)
			if fault.Do == editMeanwhile {
				v = verifierFor(editing(server, fault))
			} else if fault.Do != "" {
				if err := server.AddFault(fault); err != nil {
					t.Fatal(err)
				}
			}
			verdict = receipt.Error
			if result, err := v.Verify(t.Context(), s.request); err == nil {
				verdict, summary = result.Receipt.Verdict, result.Receipt.Summary
			}
			requests = server.Requests(sandbox.AnyEndpoint)
			time.Sleep(time.Hour) // a sign-in may outlive the verification that began it
		})
		return verdict, summary, requests
	}

	var all []loaded
	for _, s := range subjects() {
		l := loaded{subject: s}
		l.tenant, l.request = s.load(t)
		verdict, summary, requests := try(l, sandbox.Fault{})
		if l.requests = requests; s.good != (verdict == receipt.Accepted) || verdict == receipt.Undetermined {
			t.Fatalf("%s without a fault is %s: %s", s.name, verdict, summary)
		}
		all = append(all, l)
	}

	random, tally, made := rand.New(rand.NewPCG(*faultSeed, 0)), map[string]int{}, 0
	for made < *trials && !t.Failed() {
		for _, s := range all {
			for from := 1; from <= s.requests; from++ {
				for _, action := range []sandbox.Action{sandbox.Refuse, sandbox.Outage, sandbox.Throttle, sandbox.CutOff, sandbox.Hang, editMeanwhile} {
					fault := sandbox.Fault{Do: action, From: from, Times: []int{0, 1, 1, 2, 4, 8, 16}[random.IntN(7)]}
					if action == editMeanwhile && s.name == "stale" {
						continue // an edit would mend it
					}
					verdict, summary, _ := try(s, fault)
					if s.good && (verdict == receipt.Rejected || verdict == receipt.Blocked) || !s.good && verdict == receipt.Accepted {
						t.Errorf("%s is %s under %s from request %d, %d times: %s", s.name, verdict, action, from, fault.Times, summary)
					}
					tally[fmt.Sprintf("good=%t %s", s.good, verdict)]++
					made++
				}
			}
		}
	}
	t.Logf("%d trials: %v", made, tally)
}

// editing makes a new revision before the requests that the fault would strike.
func editing(server *sandbox.Server, fault sandbox.Fault) http.Handler {
	var count atomic.Int64
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if n := int(count.Add(1)); n >= fault.From && (fault.Times == 0 || n < fault.From+fault.Times) {
			_ = server.Append(docID, "---") // a divider says nothing, and the document is there
		}
		server.ServeHTTP(w, r)
	})
}
