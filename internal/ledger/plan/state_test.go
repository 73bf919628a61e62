package plan

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// model is a simpler account of an item whose reviewer is Lead, kept beside its events.
type model struct {
	events             []ledger.Event
	submissions, waits int
	passed, approved   bool
}

func (m *model) submit(verdict receipt.Verdict) {
	m.events = append(m.events, ledger.Event{Item: "a", Submission: &ledger.Submission{Verdict: verdict}})
	m.submissions++
	m.passed, m.approved = verdict == receipt.Accepted, false
}

func (m *model) review(by string, submission int, accepted bool) {
	m.events = append(m.events, ledger.Event{Item: "a", By: by, Review: &ledger.Review{Submission: submission, Accepted: accepted}})
	if submission == m.submissions {
		m.approved = accepted && by == "Lead"
	}
}

func (m *model) block(block ledger.Block, change int) {
	m.events = append(m.events, ledger.Event{Item: "a", Block: &block})
	m.waits = max(m.waits+change, 0)
}

// Whatever happened, an item is accepted only if its last submission passed,
// its reviewer's last word on that one was yes, and no input is awaited.
func TestOnlyTheLastWordAccepts(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var m model
		t.Repeat(map[string]func(*rapid.T){
			"pass":             func(*rapid.T) { m.submit(receipt.Accepted) },
			"fail":             func(*rapid.T) { m.submit(receipt.Rejected) },
			"yes":              func(*rapid.T) { m.review("Lead", m.submissions, true) },
			"no":               func(*rapid.T) { m.review("Lead", m.submissions, false) },
			"a late yes":       func(*rapid.T) { m.review("Lead", m.submissions-1, true) },
			"a stranger's yes": func(*rapid.T) { m.review("Other", m.submissions, true) },
			"block":            func(*rapid.T) { m.block(ledger.Block{Awaiting: "input"}, +1) },
			"resolve":          func(*rapid.T) { m.block(ledger.Block{Resolved: "input"}, -1) },
			"": func(t *rapid.T) { // rapid calls this after each of the others
				s := situation{histories: historiesOf("p", m.events)}
				state, why := s.stateOf(&Item{ID: "a", Reviewer: Reviewer{Name: "lead"}}, nil)
				wantAccepted := m.passed && m.approved && m.waits == 0
				if (state == Accepted) != wantAccepted {
					t.Fatalf("%s: %s", state, why)
				}
			},
		})
	})
}

func TestOnlyADraftThatDiffersIsAChange(t *testing.T) {
	submission := &ledger.Submission{DraftDigest: "a,b"}
	for now, want := range map[string]bool{"a,b": true, ",b": true, ",": true, "a,c": false, "b,a": false, ",a": false, "a,b,c": false} {
		item := Item{draftDigests: strings.Split(now, ",")}
		if got := item.hasDraftsOf(submission); got != want {
			t.Errorf("with the drafts %q: got %t", now, got)
		}
	}
}
