package cron

import (
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/ledger/reverify"
	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

// scene is how a document stands at one run of reverify --only-new.
type scene struct {
	isCut, isUnshared bool
	isQuiet           bool
	// outage is "", "all" or "sharing".
	outage string
}

func drawScene(t *rapid.T) scene {
	return scene{
		isCut:      rapid.Bool().Draw(t, "cut"),
		isUnshared: rapid.Bool().Draw(t, "unshared"),
		isQuiet:    rapid.IntRange(0, 3).Draw(t, "quiet") == 0,
		outage:     rapid.SampledFrom([]string{"", "", "", "all", "sharing"}).Draw(t, "outage"),
	}
}

// reader is what the reader of cron's mail knows: which faults they were told of, and that were not seen to be repaired since.
type reader struct{ knowsOfCut, knowsOfUnsharing bool }

// mustBeTold reports whether a scene shows a fault that the reader does not know of, and brings the reader up to date.
func (r *reader) mustBeTold(s scene) (isNews bool) {
	learn := func(knows *bool, isSeen, isThere bool) {
		if !isSeen {
			return
		}
		isNews = isNews || isThere && !*knows && !s.isQuiet
		*knows = isThere && (*knows || !s.isQuiet)
	}
	learn(&r.knowsOfCut, s.outage != "all", s.isCut)
	learn(&r.knowsOfUnsharing, s.outage == "", s.isUnshared)
	return isNews
}

// play sets a scene, runs reverify --only-new, and reports whether that printed a fault. A notice of an outage is none.
func (w *world) play(title string, s, before scene) (printed bool) {
	texts := map[bool]string{false: head + tail, true: head}
	must(0, w.Replace(title, texts[s.isCut]))(w.t)
	switch {
	case s.isUnshared && !before.isUnshared:
		must(0, w.Revoke(title, sandbox.DefaultPerson))(w.t)
	case !s.isUnshared && before.isUnshared:
		must(0, w.Share(title, sandbox.Grant{Who: sandbox.DefaultPerson}))(w.t)
	}
	w.ClearFaults()
	if endpoint, isDown := map[string]sandbox.Endpoint{"all": sandbox.AnyEndpoint, "sharing": sandbox.ListCollaborators}[s.outage]; isDown {
		must(0, w.AddFault(sandbox.Fault{Endpoint: endpoint, Do: sandbox.Outage}))(w.t)
	}
	time.Sleep(10 * time.Minute)

	var show reverify.Show
	if !s.isQuiet {
		show = func(drifts []reverify.Drift) error {
			printed = len(drifts) > 0 && drifts[0].Verdict != receipt.Undetermined
			return nil
		}
	}
	w.options.OnlyNew = true
	must(reverify.Run(w.t.Context(), w.verifier(), w.ledger, w.options, show))(w.t)
	return printed
}

func TestOnlyNewNeitherLosesNorRepeatsAnAlert(t *testing.T) {
	property.Check(t, func(drawn *rapid.T) {
		scenes := rapid.SliceOfN(rapid.Custom(drawScene), 2, 6).Draw(drawn, "scenes")
		wrongAt := -1
		synctest.Test(t, func(t *testing.T) {
			w := newWorld(t, sandbox.Tenant{Unlimited: true})
			title := w.publish(plain, readers)
			var told reader
			var before scene
			for i, s := range scenes {
				if w.play(title, s, before) != told.mustBeTold(s) && wrongAt < 0 {
					wrongAt = i
				}
				before = s
			}
		})
		if wrongAt >= 0 {
			drawn.Fatalf("an alert was lost or repeated in scene %d of %+v", wrongAt, scenes)
		}
	})
}

func TestAnOutageIsToldOnceAndAgesNoDrift(t *testing.T) {
	onFakeClock(t, sandbox.Tenant{}, func(t *testing.T, w *world) {
		must(0, w.Replace(w.publish(plain, ""), head))(t)
		first := w.look(receipt.Rejected, nil)[0]
		must(0, w.AddFault(sandbox.Fault{Do: sandbox.Outage}))(t)
		if !w.look(receipt.Undetermined, nil)[0].New || w.look(receipt.Undetermined, nil)[0].New {
			t.Error("the outage was not new exactly once")
		}
		w.ClearFaults()
		time.Sleep(time.Hour)
		if again := w.look(receipt.Rejected, nil)[0]; again.New || !again.FirstSeen.Equal(first.FirstSeen) {
			t.Errorf("first %q, then %q", first.Summary, again.Summary)
		}
	})
}
