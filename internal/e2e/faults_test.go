package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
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

// subjects returns deliveries that are all that they should be, and deliveries that are not.
func subjects() (good, bad []delivery) {
	const (
		wanted = "document: {readers: lead@example.com, exposure: tenant, updated_within: 1h, sections: [Progress, Risks]%s}" +
			"\nnotify: {chat: Team, mentions: lead@example.com}"
		announced = "chats: [{id: oc_team, name: Team, members: [Kim, Lead], messages: [{text: $URL, mentions: Lead}%s]}]\n"
		shared    = "collaborators: [Lead]"
		old       = "age: 7d, " + shared
		share     = `,{"tool": "share", "outcome": "ok", "effect": "share", "document": "$DOC", "who": "lead@example.com", $LONG_AGO}`
		wiki      = "spaces: [{name: Wiki, members: [{who: app, can: manage}%s]%s}]\n" +
			"documents: [{title: Parent, under: Wiki, page: $PAGE}, $TARGET]"
		folder = "folders: [{id: $FOLDER, name: Reports, members: [%s]}]"
	)
	once, plain := fmt.Sprintf(announced, ""), fmt.Sprintf(wanted, "")
	underPage, inReports := fmt.Sprintf(wanted, ", under: 'https://example.feishu.cn/wiki/$PAGE'"), fmt.Sprintf(wanted, ", "+underFolder)
	long := strings.Repeat("Line.\n\n", 520) + head + tail
	sent := written + send("ok", "$LONG_AGO")
	logged := written + send("ok", `"content": "$URL", $LONG_AGO`)
	second := written + "," + strings.NewReplacer("$DOC", "$OTHER", "Report", "Notes").Replace(create)
	edited := readsRevision + write("$TAIL", "ok", "$LONG_AGO")
	good = []delivery{
		{name: "direct", tenant: once, document: shared, calls: sent, criteria: plain},
		{name: "two pages", tenant: once, document: shared, body: fmt.Sprintf("%q", long), draft: long, criteria: plain},
		{name: "through a chat", tenant: once, document: "collaborators: [Team]", calls: sent, criteria: plain},
		{name: "through a wiki", tenant: once + fmt.Sprintf(wiki, ", Lead", ""), document: "under: Parent", calls: sent, criteria: underPage},
		{name: "through a folder", tenant: once + fmt.Sprintf(folder, "Lead"), document: "under: Reports", calls: sent, criteria: inReports},
		{name: "partly synced", tenant: once, body: "$HEAD", document: "embeds: [{synced: $TAIL}], " + shared, calls: sent, criteria: plain},
		{name: "a bare link in a wiki", tenant: fmt.Sprintf(wiki, ", Lead", ""), document: "under: Parent"},
		{name: "by the log alone", tenant: once, document: shared, calls: logged},
		{name: "an edit to an old page", document: old, body: "$HEAD", calls: edited, replaced: head + tail},
	}
	bad = []delivery{
		{name: "only the app can open it", document: "collaborators: []"},
		{name: "a logged message is lost", document: shared, calls: logged},
		{name: "a logged share is lost", calls: written + share},
		{name: "the second document is empty", tenant: "documents: [$TARGET, {id: $OTHER, title: Notes, collaborators: [Kim]}]", calls: second},
		{name: "an edit lost a colleague's text", document: old, body: "$HEAD", calls: edited, replaced: tail},
		{name: "cut short", tenant: once, body: "$HEAD", document: shared, calls: sent, criteria: plain},
		{
			name: "a gap on page two", tenant: once, document: shared, body: fmt.Sprintf("%q", strings.Replace(long, "120", "12", 1)),
			draft: long, criteria: plain,
		},
		{name: "doubled", tenant: once, body: "$TWICE", document: shared, calls: sent, criteria: plain},
		{name: "not shared", tenant: once, calls: sent, criteria: plain},
		{name: "too open", tenant: once, document: "link_sharing: anyone_readable, external_access: true", calls: sent, criteria: plain},
		{
			name: "in a published wiki", tenant: once + fmt.Sprintf(wiki, ", Lead", ", published: true"), document: "under: Parent",
			calls: sent, criteria: underPage,
		},
		{
			name: "cut off from its wiki", tenant: once + fmt.Sprintf(wiki, ", Lead", ""), document: "under: Parent, locked: true",
			calls: sent, criteria: underPage,
		},
		{name: "outside its folder", tenant: once + fmt.Sprintf(folder, "Lead"), document: shared, calls: sent, criteria: inReports},
		{
			name:     "twice in its folder",
			tenant:   once + fmt.Sprintf(folder, "Lead") + "\ndocuments: [$TARGET, {title: Report, under: Reports}]",
			document: "under: Reports", calls: sent, criteria: inReports,
		},
		{
			name:     "twice under its page",
			tenant:   once + strings.Replace(fmt.Sprintf(wiki, ", Lead", ""), "$TARGET", "$TARGET, {title: Report, under: Parent}", 1),
			document: "under: Parent", calls: sent, criteria: underPage,
		},
		{name: "forbidden text in a sheet", document: "embeds: [{sheet: [[TODO]]}], " + shared, criteria: "document: {forbids: TODO}"},
		{name: "stale", tenant: once, document: "age: 7d, " + shared, criteria: "document: {updated_within: 1h}"},
		{name: "never announced", document: shared, calls: sent, criteria: plain},
		{
			name: "announced twice", tenant: fmt.Sprintf(announced, ", {text: $URL, mentions: Lead}"), document: shared, calls: sent,
			criteria: plain,
		},
	}
	return good, bad
}

// editMeanwhile stands for a new revision with the same text.
const editMeanwhile sandbox.Action = "edit"

var faultActions = []sandbox.Action{sandbox.Refuse, sandbox.Outage, sandbox.Throttle, sandbox.CutOff, sandbox.Hang, editMeanwhile}

// subject is a delivery that is ready to be verified many times.
type subject struct {
	delivery
	isGood  bool
	tenant  sandbox.Tenant
	request verify.Request
	// requests is how many a verification makes without a fault.
	requests int
}

func loadSubject(t *testing.T, d delivery, isGood bool) subject {
	s := subject{delivery: d, isGood: isGood}
	s.tenant, s.request = d.load(t)
	r, requests := s.verify(t, sandbox.Fault{})
	if isGood != (r.Verdict == receipt.Accepted) || r.Verdict == receipt.Undetermined {
		t.Fatalf("%s without a fault is %s: %s", s.name, r.Verdict, r.Summary)
	}
	s.requests = requests
	return s
}

func (s subject) verify(t *testing.T, fault sandbox.Fault) (r *receipt.Receipt, requests int) {
	synctest.Test(t, func(t *testing.T) {
		server := s.serve(t, s.tenant)
		v := verifierFor(server)
		if fault.Do == editMeanwhile {
			v = verifierFor(editing(server, fault))
		} else if fault.Do != "" {
			must(0, server.AddFault(fault))(t)
		}
		result, err := v.Verify(t.Context(), s.request)
		r, requests = result.Receipt, server.Requests(sandbox.AnyEndpoint)
		if err != nil {
			r = v.Failure(err)
		}
		time.Sleep(time.Hour) // a sign-in may outlive the verification that began it
	})
	return r, requests
}

func (s subject) isWrong(verdict receipt.Verdict) bool {
	if s.isGood {
		return verdict == receipt.Rejected || verdict == receipt.Blocked
	}
	return verdict == receipt.Accepted
}

// tally counts the trials: all, those with a verdict either way, and each sort of delivery by verdict.
type tally struct {
	made, decided int
	byVerdict     map[string]int
}

func (t *tally) add(isGood bool, verdict receipt.Verdict) {
	t.made++
	t.byVerdict[fmt.Sprintf("good=%t %s", isGood, verdict)]++
	if verdict != receipt.Undetermined && verdict != receipt.Error {
		t.decided++
	}
}

// strike tries every fault from every request on.
func (s subject) strike(t *testing.T, random *rand.Rand, count *tally) {
	for from := 1; from <= s.requests; from++ {
		for _, action := range faultActions {
			fault := sandbox.Fault{Do: action, From: from, Times: []int{0, 1, 1, 2, 4, 8, 16}[random.IntN(7)]}
			if s.isOtherDeliveryUnder(action) {
				continue
			}
			r, _ := s.verify(t, fault)
			if s.isWrong(r.Verdict) {
				t.Errorf("%s is %s under %s from request %d, %d times: %s", s.name, r.Verdict, action, from, fault.Times, r.Summary)
			}
			count.add(s.isGood, r.Verdict)
		}
	}
}

// isOtherDeliveryUnder reports whether an action is no fault for the subject: an edit makes a stale document fresh.
func (s subject) isOtherDeliveryUnder(action sandbox.Action) bool {
	return action == editMeanwhile && s.name == "stale"
}

// TestNoWrongVerdictUnderFaults strikes every request of a verification with every fault, for a seeded
// number of requests in a row. A bad delivery is never accepted, and a good one never rejected or blocked.
func TestNoWrongVerdictUnderFaults(t *testing.T) {
	var all []subject
	good, bad := subjects()
	goodTables, badTables := tableSubjects()
	for _, d := range slices.Concat(good, goodTables) {
		all = append(all, loadSubject(t, d, true))
	}
	for _, d := range slices.Concat(bad, badTables) {
		all = append(all, loadSubject(t, d, false))
	}
	random, count := rand.New(rand.NewPCG(*faultSeed, 0)), tally{byVerdict: map[string]int{}}
	for count.made < *trials && !t.Failed() {
		for _, s := range all {
			s.strike(t, random, &count)
		}
	}
	// Saying "unknown" to everything would pass the test so far. Most faults pass, and retries outlast them.
	const leastDecided = 0.6
	if share := float64(count.decided) / float64(count.made); share < leastDecided {
		t.Errorf("only %.0f%% of the trials were decided", 100*share)
	}
	t.Logf("%d trials: %v", count.made, count.byVerdict)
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
