package reverify

import (
	"context"

	"github.com/acceptcheck/acceptcheck/internal/ledger"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// lookAtRecords holds some rows against their entry of the criteria. Nothing cheap shows that a row changed, so they are read every time.
func (c *recheck) lookAtRecords(ctx context.Context) outcome {
	request := c.request
	entry := &request.Criteria.Records[0]
	_, isMadeByRun := entry.MadeByRun()
	if _, isKnown := c.verifier.Providers.ParseRecords(entry.In); !isKnown && !isMadeByRun {
		return outcome{err: phrase.Errorf("nothing reads %s; put its source back in the settings, or end the watch with ledger forget", entry.In)}
	}
	request.Timeout = c.timeLeft()
	result, err := c.verifier.Verify(ctx, request)
	if err != nil {
		return outcome{err: err}
	}
	// A person's yes was about rows that they could not be shown, and says nothing of a table that cannot be read at all.
	if result.Outcome.Tables[0].Read.Known() {
		if result, err = c.applyConfirmations(request, result, false); err != nil {
			return outcome{err: err}
		}
	}
	look := ledger.Look{Verdict: result.Receipt.Verdict, Reading: c.Last.Reading, BodyPassed: c.Last.BodyPassed}
	return c.withAlerts(look, result)
}
