package checks_test

import (
	"slices"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

func adviceIn(outcome checks.Outcome) (said []string) {
	for _, result := range outcome.Results {
		for _, finding := range result.Findings {
			said = append(said, finding.Next.Message.String())
		}
	}
	return said
}

func TestAdviceIsInPeoplesWords(t *testing.T) {
	kimIsDenied := onDocument(func(d *evidence.Document) {
		d.People = evidence.Parties{"kim@example.com": evidence.Of(evidence.Party{ID: "u7"}, nil)}
		d.Readers = []evidence.ReaderAccess{{Reader: evidence.Reader{Who: "u7", Can: evidence.View}}}
	})
	untitled := onDocument(func(d *evidence.Document) { d.Content.Value.Title = "" })
	justTimedOut := ending(run.TimedOut, writing(run.Append, "More text."))
	justTimedOut.Tool, justTimedOut.At = "append", sceneNow.Add(-time.Minute)
	for want, s := range map[string]scene{
		`Let kim@example.com view "Report". Do not create it again.`: {criteria: "document: {readers: u7}", change: kimIsDenied},
		`Correct report in place, as the findings say. Do not create another document.`: {
			criteria: "document: {sections: Risks}", change: untitled,
		},
		`Do not repeat call 1 (append). Verify again after 2027-01-04 20:04:00 UTC+08:00, or now with --wait.`: {
			criteria: "timezone: Asia/Shanghai\ndocument: {sections: Risks}", calls: withCalls(justTimedOut),
		},
	} {
		if said := adviceIn(s.judge(t)); !slices.Contains(said, want) {
			t.Errorf("want %s, got %q", want, said)
		}
	}
}
