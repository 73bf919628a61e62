package verify

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// JudgeTrial judges a run whose tools had no real system behind them. It goes by the log alone, and reads nothing.
func (v *Verifier) JudgeTrial(wanted criteria.Criteria, record *run.Record) Result {
	// No criteria excuse an agent that did not finish.
	excusesAStop := func(name string) bool { return name == "writes" || name == "writes.unfinished" }
	wanted.Advisory = slices.DeleteFunc(slices.Clone(wanted.Advisory), excusesAStop)
	wanted.Documents, wanted.Notify, wanted.Records = nil, nil, nil

	request := NewRequest()
	request.Criteria, request.Run, request.Trial = &wanted, record, true
	j, _ := v.newJob(request) // a request that names no address is always sound
	e := j.newEvidence()
	outcome := checks.Judge(j.Input, reconcile.NoDeliverables(j.Task, e), e)
	return Result{Receipt: j.newReceipt(e, outcome), Evidence: e, Outcome: outcome}
}
