package cmd

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/examples"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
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
	}
	var whole []sandbox.BlockState
	for _, scenario := range drill.Scenarios() { // the first is the good one
		t.Run(scenario.Name, func(t *testing.T) {
			check(t, examples.WithWeeklyReport(func(folder string) error {
				d, err := newApp().startDrill(t.Context(), folder, scenario)
				check(t, err)
				defer d.Close()
				verdicts := followNext(t, folder, d)
				documents, messages := d.Sandbox.Documents(), d.Sandbox.Messages("Team")
				if whole == nil {
					whole = documents[0].Blocks
				}
				if verdicts[0] != firstVerdicts[scenario.Name] || verdicts[len(verdicts)-1] != receipt.Accepted {
					t.Errorf("the verdicts are %v", verdicts)
				}
				if len(documents) != 1 || len(messages) != 1 || !reflect.DeepEqual(documents[0].Blocks, whole) {
					t.Errorf("it ends with %d messages and the documents %+v", len(messages), documents)
				}
				return nil
			}))
		})
	}
}

func followNext(t *testing.T, folder string, d *drill.Drill) (verdicts []receipt.Verdict) {
	var flags verify.Options
	for len(verdicts) < 6 {
		r, err := newApp().verifyDrill(t.Context(), folder, d, flags)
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
			flags.By, flags.Confirm = "Lead", []string{"notify=no"}
			if len(d.Sandbox.Messages("Team")) > 0 {
				flags.Confirm[0] = "notify=yes"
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
