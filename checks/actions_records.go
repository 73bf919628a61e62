package checks

import (
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run/rows"
)

// landingsOfRows returns, by their indexes, what the read-back says to the calls that change records.
func (t *task) landingsOfRows() map[int]rows.Landing {
	landings := map[int]rows.Landing{}
	for _, each := range t.tables {
		for i, landing := range each.followed.Landings {
			if t.skips("records") {
				landing = rows.Landing{State: rows.Unread}
			}
			landings[i] = landing
		}
	}
	return landings
}

// judgeChangeOfRows accounts for a call that changes records. The records check has reported the faults in its rows.
func (a *account) judgeChangeOfRows(i int, landing rows.Landing) {
	switch {
	case landing.State == rows.Shown:
		a.confirm(i)
	case landing.State == rows.Faulty && rows.Adds(a.calls[i].Records) && a.calls[i].Unanswered():
	case landing.State == rows.Faulty:
		a.r.noteLanded(i, receipt.No)
	case landing.State == rows.Absent:
		a.judgeNotThere(i)
	case landing.State == rows.Needless && a.isUnsettled(i) && !a.isMadeGood(i):
		a.judgeNotThere(i) // it may yet land on top of the call that took its place
	case landing.State == rows.Unread && !a.isOutageOf(i, landing):
		a.judgeByLog(i, landing.Why)
	}
}
