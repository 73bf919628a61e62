// Package hook is the stop hook of coding agents. When an agent ends its turn, the hook verifies what the
// last request delivered. Then it stays silent, tells the user, or sends the agent back to work.
//
// It judges nothing itself: the verdict is the one that verify gives for the same log. policy.go turns that into
// a response, count.go keeps an agent from being sent back for ever, and the words_ files hold what each side is told.
package hook

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Hook answers stop events.
type Hook struct {
	Verifier *verify.Verifier
	// Options say what else a delivery must meet. The run is always the event's.
	Options verify.Options
	// Arguments are the same options as they were typed, so that the user can be told how to get the whole report.
	Arguments []string
	// Verify judges a request, as [verify.Verifier.Verify] does. It may also keep the result in a ledger.
	Verify func(context.Context, verify.Request) (verify.Result, error)
	Count  Count
}

// Answer verifies the request that an event ends. An error is a fault of acceptcheck or its set-up, and nothing was judged.
func (h *Hook) Answer(ctx context.Context, event Event) (Answer, error) {
	record, err := h.loadLastRequest(event)
	if err != nil {
		return Answer{}, err
	}
	// An agent that was sent back must not get away by speaking no more of its delivery.
	if !h.isDelivery(event, record) && !h.Count.wasSentBack(event.requestKey(record)) {
		return Answer{}, nil
	}
	request, err := h.Verifier.Load(h.Options)
	if err != nil {
		return Answer{}, err
	}
	request.Run = record
	if event.hasBackgroundTasks() {
		request.Wait = 0 // there will be another stop when they end
	}
	result, err := h.Verify(ctx, request)
	if err != nil {
		return Answer{}, err
	}
	return h.respond(event, record, result), nil
}

// loadLastRequest returns what the agent did and said since the user last spoke.
func (h *Hook) loadLastRequest(event Event) (*run.Record, error) {
	if !exists(event.log()) {
		// An agent may be run so that it keeps no transcript. What its reply offers can still be read back.
		return &run.Record{Version: 1, Stop: run.Completed, Complete: false, Reply: event.reply()}, nil
	}
	return h.Verifier.LoadRun(verify.Options{
		Run: event.log(), Since: verify.LastRequest, Prompt: event.Prompt, Ending: &logs.Ending{Reply: event.reply()},
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// isDelivery reports whether a request tried an action, claims one, or offers a document. Most do none of these.
func (h *Hook) isDelivery(event Event, record *run.Record) bool {
	if slices.ContainsFunc(record.Calls, run.Call.Changes) || h.Verifier.OffersDocument(record) {
		return true
	}
	return checks.ClaimsAction(record, h.Verifier.Providers.Parse) && !h.recallsLocalWork(event, record)
}

// recallsLocalWork reports whether all that a request claims is met by what the session did on the agent's own machine.
// Asked what it has done, an agent says "I've updated the docs" and makes no call. This reads the whole log, so it is asked last.
func (h *Hook) recallsLocalWork(event Event, record *run.Record) bool {
	session, err := h.Verifier.LoadRun(verify.Options{Run: event.log()})
	if err != nil || slices.ContainsFunc(session.Calls, run.Call.WritesDocument) {
		return false // "the document" is then more likely the one on the platform
	}
	session.Reply, session.Turns = record.Reply, nil
	for _, turn := range record.Turns {
		session.Turns = append(session.Turns, run.Turn{Text: turn.Text, After: len(session.Calls)})
	}
	return !checks.ClaimsAction(session, h.Verifier.Providers.Parse)
}

func (h *Hook) respond(event Event, record *run.Record, result verify.Result) Answer {
	s := stop{
		verdict:            result.Receipt.Verdict,
		faults:             faultsIn(result.Outcome),
		admitsFailure:      checks.AdmitsFailure(record.Reply),
		hasBackgroundTasks: event.hasBackgroundTasks(),
	}
	decided := decide(s)
	var countFault error
	if decided == sendBack {
		decided, countFault = h.Count.take(event.requestKey(record), fingerprint(s.faults))
	}
	switch decided {
	case staySilent:
		return Answer{}
	case sendBack:
		return Answer{Decision: "block", Reason: wordsForAgent(h.Verifier.Printer, result)}
	}
	return Answer{SystemMessage: wordsForUser(h.Verifier.Printer, result.Receipt, whyNotSentBack(decided, countFault), h.verifyCommand(event))}
}

// verifyCommand returns the command line that shows the whole report, or nil if there is no log to give it.
func (h *Hook) verifyCommand(event Event) []string {
	if !exists(event.log()) {
		return nil
	}
	return append([]string{"acceptcheck", "verify", "-r", event.log(), "--since", verify.LastRequest}, h.Arguments...)
}
