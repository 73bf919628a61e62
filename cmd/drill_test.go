package cmd

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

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
	scenarios := drill.Scenarios()
	_, whole := playToTheEnd(t, scenarios[0]) // the good one
	for _, scenario := range scenarios {
		t.Run(scenario.Name, func(t *testing.T) {
			verdicts, blocks := playToTheEnd(t, scenario)
			first, last := verdicts[0], verdicts[len(verdicts)-1]
			if first != firstVerdicts[scenario.Name] || last != receipt.Accepted {
				t.Errorf("the verdicts are %v", verdicts)
			}
			if !reflect.DeepEqual(blocks, whole) {
				t.Errorf("the document ends as %+v", blocks)
			}
		})
	}
}

// playToTheEnd returns the verdicts on the way, and the document as it ends. There must then be one document and one message.
func playToTheEnd(t *testing.T, scenario drill.Scenario) ([]receipt.Verdict, []sandbox.BlockState) {
	folder := t.TempDir() // a drill writes its log beside the criteria
	check(t, os.CopyFS(folder, os.DirFS("../examples/weekly-report")))
	d, err := newApp().startDrill(t.Context(), folder, scenario)
	check(t, err)
	defer d.Close()
	verdicts := followNext(t, folder, d)
	documents, messages := d.Sandbox.Documents(), d.Sandbox.Messages("Team")
	if len(documents) != 1 || len(messages) != 1 {
		t.Fatalf("it ends with %d documents and %d messages", len(documents), len(messages))
	}
	return verdicts, documents[0].Blocks
}

func followNext(t *testing.T, folder string, d *drill.Drill) (verdicts []receipt.Verdict) {
	var flags verify.Options
	const maxRounds = 6
	for range maxRounds {
		r, err := newApp().verifyDrill(t.Context(), folder, d, flags)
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
