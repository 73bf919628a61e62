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
		t.Run(scenario.Name, func(t *testing.T) {
			check(t, newApp().rehearse(t.Context(), scenario, func(d *rehearsal) error {
				verdicts := followNext(t, d)
				documents, messages := d.Sandbox.Documents(), d.Sandbox.Messages("Team")
				if whole[scenario.EditsPage] == nil {
					whole[scenario.EditsPage] = documents[0].Blocks
				}
				if verdicts[0] != firstVerdicts[scenario.Name] || verdicts[len(verdicts)-1] != receipt.Accepted {
					t.Errorf("the verdicts are %v", verdicts)
				}
				isAnnouncedOnce := len(messages) == 1 || scenario.EditsPage
				if len(documents) != 1 || !isAnnouncedOnce || !reflect.DeepEqual(documents[0].Blocks, whole[scenario.EditsPage]) {
					t.Errorf("it ends with %d messages and the documents %+v", len(messages), documents)
				}
				return nil
			}))
		})
	}
}

func followNext(t *testing.T, d *rehearsal) (verdicts []receipt.Verdict) {
	for len(verdicts) < 6 {
		r, err := d.verify(t.Context())
		check(t, err)
		if verdicts = append(verdicts, r.Verdict); len(r.Next) == 0 {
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

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for commands := newApp().root().Commands(); len(commands) > 0; commands = append(commands[1:], commands[0].Commands()...) {
		if commands[0].Example == "" {
			t.Errorf("%s has no example", commands[0].CommandPath())
		}
	}
}
