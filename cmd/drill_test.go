package cmd

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/drill"
)

// TestFollowingNextEndsWell plays each drill, then does what each receipt says, and nothing else, until one accepts.
func TestFollowingNextEndsWell(t *testing.T) {
	firstVerdicts := map[string]receipt.Verdict{
		"good": receipt.Accepted, "answer-lost": receipt.Accepted, "safe-retry": receipt.Accepted,
		"missing-section": receipt.Rejected, "blind-retry": receipt.Rejected, "empty-body": receipt.Rejected,
		"bot-only": receipt.Blocked, "share-refused": receipt.Blocked,
		"never-landed": receipt.Incomplete, "out-of-turns": receipt.Incomplete,
		"in-flight": receipt.Undetermined, "send-unknown": receipt.Undetermined,
		"shared-page": receipt.Accepted, "page-overwritten": receipt.Rejected,
	}
	// Of each sort of scenario the first is the good one, and all must end as it does.
	whole := map[bool][]sandbox.BlockState{}
	for _, scenario := range drill.Scenarios() {
		if scenario.FillsTable {
			continue // it has a test of its own
		}
		t.Run(scenario.Name, func(t *testing.T) {
			verdicts, blocks := playToTheEnd(t, scenario)
			first, last := verdicts[0], verdicts[len(verdicts)-1]
			if first != firstVerdicts[scenario.Name] || last != receipt.Accepted {
				t.Errorf("the verdicts are %v", verdicts)
			}
			if whole[scenario.EditsPage] == nil {
				whole[scenario.EditsPage] = blocks
			}
			if !reflect.DeepEqual(blocks, whole[scenario.EditsPage]) {
				t.Errorf("the document ends as %+v", blocks)
			}
		})
	}
}

func TestMissingRowsAreAcceptedOnceAdded(t *testing.T) {
	scenario, _ := drill.Named("missing-rows")
	check(t, newApp().rehearse(t.Context(), scenario, func(d *rehearsal) error {
		before, err := d.verify(t.Context())
		check(t, err)
		check(t, d.AddMissingRows())
		after, err := d.verify(t.Context())
		check(t, err)
		if before.Verdict != receipt.Rejected || after.Verdict != receipt.Accepted {
			t.Errorf("before: %s; after: %s", before.Summary, after.Summary)
		}
		return nil
	}))
}

// playToTheEnd returns the verdicts on the way, and the document as it ends. There must then be one, announced once if it is new.
func playToTheEnd(t *testing.T, scenario drill.Scenario) (verdicts []receipt.Verdict, blocks []sandbox.BlockState) {
	check(t, newApp().rehearse(t.Context(), scenario, func(d *rehearsal) error {
		verdicts = followNext(t, d)
		documents, messages := d.Sandbox.Documents(), d.Sandbox.Messages("Team")
		if len(documents) != 1 || len(messages) != 1 && !scenario.EditsPage {
			t.Fatalf("it ends with %d documents and %d messages", len(documents), len(messages))
		}
		blocks = documents[0].Blocks
		return nil
	}))
	return verdicts, blocks
}

func followNext(t *testing.T, d *rehearsal) (verdicts []receipt.Verdict) {
	const maxRounds = 6
	for range maxRounds {
		r, err := d.verify(t.Context())
		check(t, err)
		verdicts = append(verdicts, r.Verdict)
		if len(r.Next) == 0 {
			break
		}
		switch r.Next[0].Action {
		case receipt.Wait:
			d.Sandbox.Release()
		case receipt.Resume:
			draft := r.Checks[slices.IndexFunc(r.Checks, func(c receipt.Check) bool { return c.ID == "draft" })]
			check(t, d.Resume(strings.Split(draft.Findings[0].Expected, " ¶ ")[0]))
		case receipt.Repair:
			check(t, d.Repair())
		case receipt.Share:
			check(t, d.Share())
		case receipt.Notify:
			check(t, d.Notify())
		case receipt.Confirm: // a person looks at the chat
			d.options.By, d.options.Confirm = "Lead", []string{"notify=no"}
			if len(d.Sandbox.Messages("Team")) > 0 {
				d.options.Confirm[0] = "notify=yes"
			}
		default:
			t.Fatalf("unexpected advice %+v", r.Next)
		}
	}
	return verdicts
}
