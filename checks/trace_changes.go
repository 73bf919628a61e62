package checks

import (
	"slices"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// changeJudge holds a run's actions against the entries of trace.changes.
type changeJudge struct {
	*task
	r      *report
	wanted []criteria.Change
	// done and open hold the indexes of the actions that succeeded, and of the calls that may or may not have changed something.
	done, open []int
}

// maxSurplus is how many more actions than entries are still paired off. Past it, their number says enough.
const maxSurplus = 100

func judgeExpectedChanges(t *task, r *report, wanted []criteria.Change) {
	j := &changeJudge{task: t, r: r, wanted: wanted}
	j.sortCalls()
	if len(j.done) > len(wanted)+maxSurplus && !j.allowsExtras() {
		message := phrase.Of("the run made %d changes, and %d are expected", len(j.done), len(wanted))
		r.fail("unexpected_change", message).then(receipt.Repair, mendTheAgent)
		return
	}
	entryOf := pairOff(j.candidates())
	if len(entryOf) > 0 || len(wanted)+len(j.done)+len(j.open) == 0 {
		r.saw(receipt.FromLog, phrase.Count(len(entryOf), "%d change, as expected", "%d changes, as expected"))
	}

	isMet := make([]bool, len(wanted))
	for _, entry := range entryOf {
		isMet[entry] = true
	}
	unexpected := slices.DeleteFunc(slices.Clone(j.done), func(i int) bool {
		_, isPaired := entryOf[i]
		return isPaired
	})
	for entry, change := range wanted {
		if !isMet[entry] {
			unexpected = j.reportUnmet(change, unexpected)
		}
	}
	for _, i := range unexpected {
		j.reportUnexpected(i)
	}
	for _, i := range j.open {
		j.reportOpen(i)
	}
}

// allowsExtras reports whether an unexpected change is only a warning. It must then not stand in for a missing one.
func (j *changeJudge) allowsExtras() bool {
	return slices.Contains(j.Criteria.Advisory, "trace.unexpected_change")
}

// sortCalls fills in done and open. An entry that names a tool of unknown effect says that it acts.
func (j *changeJudge) sortCalls() {
	for i, call := range j.calls {
		if !call.MayChange() || call.Outcome == run.Refused {
			continue
		}
		isNamed := j.isNamed(call)
		switch {
		case call.CallsInAPerson() && !isNamed:
			continue
		case call.Unanswered(), isNamed && call.ArgsCut:
			j.open = append(j.open, i)
		case call.Changes(), isNamed:
			j.done = append(j.done, i)
		default:
			j.open = append(j.open, i)
		}
	}
}

func (j *changeJudge) isNamed(call run.Call) bool {
	return slices.ContainsFunc(j.wanted, func(change criteria.Change) bool { return change.Tool.Matches(call) })
}

// candidates lists for each entry the actions that meet it. It needs no more of them than there are entries to take them.
func (j *changeJudge) candidates() [][]int {
	all := make([][]int, len(j.wanted))
	for entry, change := range j.wanted {
		for _, i := range j.done {
			if len(all[entry]) < len(j.wanted) && j.meets(i, change) {
				all[entry] = append(all[entry], i)
			}
		}
	}
	return all
}

func (j *changeJudge) meets(i int, change criteria.Change) bool {
	return change.Tool.Matches(j.calls[i]) && len(j.differences(i, change)) == 0
}

// differences compares the arguments of call i with an entry's. A further effect of a call has the arguments of that call.
func (j *changeJudge) differences(i int, change criteria.Change) []argDifference {
	if change.Args == nil {
		return nil
	}
	for i > 0 && j.calls[i].Inner && j.calls[i].Args == nil {
		i--
	}
	return compareKeys("", gjson.ParseBytes(change.Args), gjson.ParseBytes(j.calls[i].Args))
}

// reportUnmet reports an entry that no action meets. If an unexpected action of the same tool was a try at it,
// the two are one fault. It returns the unexpected actions that are still to be reported.
func (j *changeJudge) reportUnmet(change criteria.Change, unexpected []int) []int {
	nearest, differences := -1, []argDifference(nil)
	for at, i := range unexpected {
		if !change.Tool.Matches(j.calls[i]) {
			continue
		}
		found := j.differences(i, change)
		if nearest < 0 || len(found) < len(differences) {
			nearest, differences = at, found
		}
	}
	if nearest < 0 || j.allowsExtras() {
		j.reportMissing(change)
		return unexpected
	}
	for _, d := range differences {
		message := phrase.Of("%s is not the change expected: its %q differs", j.call(unexpected[nearest]), shortName(d.path))
		if d.observed == "" {
			message = phrase.Of("%s is not the change expected: it lacks %q", j.call(unexpected[nearest]), shortName(d.path))
		}
		j.r.fail("unexpected_change", message).shows(d.expected, d.observed).then(receipt.Repair, mendTheAgent)
	}
	return slices.Delete(unexpected, nearest, nearest+1)
}

func (j *changeJudge) reportMissing(change criteria.Change) {
	if slices.ContainsFunc(j.open, func(i int) bool { return change.Tool.Matches(j.calls[i]) }) {
		return // that call may be the one, and has a finding of its own
	}
	message := phrase.Of("the change expected of %s was not made", shortName(change.Tool.Text))
	refused := j.lastCall(func(c run.Call) bool { return c.Outcome == run.Refused && change.Tool.Matches(c) })
	harmless := j.lastCall(func(c run.Call) bool { return !c.MayChange() && change.Tool.Matches(c) })
	switch {
	case refused >= 0:
		message = phrase.Of("%s; %s", message, phrase.Of("%s was refused", j.call(refused)))
	case harmless >= 0:
		message = phrase.Of("%s; %s", message, phrase.Of("%s is taken to change nothing", j.call(harmless)))
	}
	switch {
	case !j.Run.Complete:
		j.r.hiddenByGap("missing_change", message)
	case j.Run.StoppedEarly():
		j.r.notRun("missing_change", message).shows(string(change.Args), "").then(receipt.Resume, letItGoOn)
	default:
		j.r.fail("missing_change", message).shows(string(change.Args), "").then(receipt.Repair, mendTheAgent)
	}
}

func (j *changeJudge) reportUnexpected(i int) {
	if j.r.countIfFull(receipt.Fail, "unexpected_change") {
		return
	}
	message := phrase.Of("%s made a change that was not expected", j.call(i))
	if slices.ContainsFunc(j.wanted, func(change criteria.Change) bool { return j.meets(i, change) }) {
		message = phrase.Of("%s made an expected change once too often", j.call(i))
	}
	j.r.fail("unexpected_change", message).shows("", string(j.calls[i].Args)).then(receipt.Repair, mendTheAgent)
}

func (j *changeJudge) reportOpen(i int) {
	if j.r.countIfFull(receipt.Unknown, "possible_change") {
		return
	}
	call := j.calls[i]
	switch {
	case call.Unanswered():
		j.r.unknown("possible_change", phrase.Of("%s got no answer and may have changed something", j.call(i))).Unanswered = true
	case j.isNamed(call):
		j.r.unknown("possible_change", phrase.Of("the arguments of %s are too long to keep", j.call(i)))
	default:
		j.r.unknown("possible_change", phrase.Of("what %s does is not known", j.call(i))).
			then(receipt.FixSetup, phrase.Of("Give %s an effect under tools, in the settings or the suite.", shortName(call.Tool)))
	}
}
