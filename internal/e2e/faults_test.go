package e2e

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

var (
	trials    = flag.Int("trials", 1200, "how many verifications TestNoWrongVerdictUnderFaults makes")
	faultSeed = flag.Uint64("seed", 1, "its seed")
)

// families lists every kind of deliverable. Each function returns deliveries that are all that they should be, and some that are not.
var families = []struct {
	name     string
	subjects func() (good, bad []delivery)
}{
	{name: "Feishu documents and messages", subjects: documentSubjects},
	{name: "Feishu bases", subjects: baseSubjects},
	{name: "Feishu sheets", subjects: sheetSubjects},
	{name: "Feishu tasks", subjects: taskSubjects},
	{name: "Feishu events", subjects: eventSubjects},
	{name: "Notion pages", subjects: notionPageSubjects},
	{name: "Notion databases", subjects: notionDatabaseSubjects},
	{name: "Slack messages", subjects: slackSubjects},
	{name: "Sources", subjects: sourceSubjects},
	{name: "Mixed deliveries", subjects: mixedSubjects},
}

// TestNoWrongVerdictUnderFaults strikes each request of a verification with each fault, for a seeded number of requests in a row.
// A bad delivery is never accepted, and a good one never rejected or blocked. A short run tries a seeded sample.
func TestNoWrongVerdictUnderFaults(t *testing.T) {
	all := loadSubjects(t)
	plan, random, count := planTrials(all), rand.New(rand.NewPCG(*faultSeed, 0)), tally{}
	for made := range *trials {
		if made%len(plan) == 0 {
			random.Shuffle(len(plan), func(i, j int) { plan[i], plan[j] = plan[j], plan[i] })
		}
		next := plan[made%len(plan)]
		next.fault.times, next.fault.choice = []int{0, 1, 1, 2, 4, 8, 16}[random.IntN(7)], random.Int()
		count[outcome{subject: next.subject, result: next.run(t)}]++
	}
	// Saying "unknown" to everything would pass the test so far. Many faults pass, and retries outlast them.
	const leastDecided = 0.4
	if decided := count.of(all, accepted) + count.of(all, turnedDown); float64(decided) < leastDecided*float64(*trials) {
		t.Errorf("only %d of %d trials were decided", decided, *trials)
	}
	t.Logf("%d trials, of %d pairs of a request and one of %d faults:\n%s", *trials, len(plan), len(faultKinds), count.table(all))
}

// subject is a delivery that is ready to be verified many times.
type subject struct {
	delivery
	family  string
	isGood  bool
	tenant  sandbox.Tenant
	request verify.Request
	// requests is how many a verification makes without a fault.
	requests int
}

func loadSubjects(t *testing.T) (all []*subject) {
	for _, family := range families {
		good, bad := family.subjects()
		for i, d := range append(good, bad...) {
			s := &subject{delivery: d, family: family.name, isGood: i < len(good)}
			s.tenant, s.request = d.load(t)
			r, sent := s.verify(t, fault{})
			if got := resultOf(r.Verdict); s.isGood && got != accepted || !s.isGood && got != turnedDown {
				t.Errorf("%s without a fault is %s: %s", s.name, r.Verdict, r.Summary)
			}
			s.requests = int(sent.requests.Load())
			all = append(all, s)
		}
	}
	if t.Failed() {
		t.FailNow()
	}
	return all
}

func (s *subject) verify(t *testing.T, f fault) (r *receipt.Receipt, sent *injector) {
	synctest.Test(t, func(t *testing.T) {
		tenant := s.serve(t, s.tenant)
		sent = &injector{fault: f, services: s.stubs.beside(tenant), tenant: tenant}
		v := verifierOver(sent)
		verified, err := v.Verify(t.Context(), s.request)
		if r = verified.Receipt; err != nil {
			r = v.Failure(err)
		}
		time.Sleep(time.Hour) // a sign-in may outlive the verification that began it
	})
	return r, sent
}

// trial is one verification under one fault.
type trial struct {
	subject *subject
	fault   fault
}

// planTrials pairs every request of every subject with every fault.
func planTrials(all []*subject) (plan []trial) {
	for _, s := range all {
		for _, kind := range faultKinds {
			if kind == editMeanwhile && s.name == "stale" {
				continue // an edit makes it a good delivery
			}
			for from := 1; from <= s.requests; from++ {
				plan = append(plan, trial{subject: s, fault: fault{kind: kind, from: from}})
			}
		}
	}
	return plan
}

// run fails the test if the verdict is wrong.
func (tr trial) run(t *testing.T) result {
	s := tr.subject
	r, sent := s.verify(t, tr.fault)
	got := resultOf(r.Verdict)
	admitsToTrust := strings.Contains(r.Summary, "by the log only")
	if got == accepted && s.trustsLog && tr.fault.kind == refusal && admitsToTrust {
		return acceptedByLog
	}
	isFalseAlarm := s.isGood && got == turnedDown
	isFalseAcceptance := !s.isGood && got == accepted
	if isFalseAlarm || isFalseAcceptance {
		t.Errorf("%s is %s under %s: %s %v", s.name, r.Verdict, tr.fault, r.Summary, sent.droppedKeys())
	}
	return got
}
