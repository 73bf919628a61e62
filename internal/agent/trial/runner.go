package trial

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/receipt/render"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/logs"
	"github.com/acceptcheck/acceptcheck/internal/run/tools"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Runner makes and judges the runs of suites.
//
// A trial leaves no process behind. On Linux it ends every new child of this process to make sure of that,
// so nothing else in the program may start one while a trial goes on.
type Runner struct {
	Verifier *verify.Verifier
	// Jobs is how many runs are made at a time. It is at least 1.
	Jobs int
	// Environment is what an agent inherits.
	Environment []string
	// Self, if set, is the program that an agent named acceptcheck stands for.
	Self string
	// Keep, if set, is given each run as soon as it is judged, with its record as JSON. A log that could not be read has none.
	// Runs may be given at the same time.
	Keep func(judged *Run, record []byte) error
	// Progress, if set, is told how far the trial is.
	Progress func(phrase.Phrase)
}

// Run is one run of a case, and its verdict.
type Run struct {
	Case *Case
	// Number counts the case's runs from 1.
	Number int
	// Log is the file that was judged. It is empty if the agent was started.
	Log     string
	Receipt *receipt.Receipt
	// Result is the agent's structured answer, or nil.
	Result json.RawMessage
	// Ending says why an agent that was started did not finish. It is zero if it did.
	Ending phrase.Phrase
	// MissedTools says that the agent was started, and never connected to its tools.
	MissedTools bool
	// RecordFile and ReceiptFile are where [Runner.Keep] has put them, if it has.
	RecordFile, ReceiptFile string
}

// Run returns the suite's runs, case by case. An error is a fault in the set-up, or the end of the context.
func (r *Runner) Run(ctx context.Context, s *Suite) ([]*Run, error) {
	var runs []*Run
	for _, c := range s.Cases {
		for i := range s.runsOf(c) {
			runs = append(runs, &Run{Case: c, Number: i + 1})
		}
	}
	endAdopted := adoptOrphans()
	defer endAdopted()

	count := r.startCounting(len(runs))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(r.Jobs)
	for _, each := range runs {
		group.Go(func() error {
			if err := groupCtx.Err(); err != nil {
				return err
			}
			if err := r.complete(groupCtx, s, each); err != nil {
				return err
			}
			count(each.Receipt.Verdict)
			return nil
		})
	}
	err := group.Wait()
	return runs, cmp.Or(ctx.Err(), err)
}

// startCounting returns a function that counts one more run as done, and reports the progress.
func (r *Runner) startCounting(total int) func(receipt.Verdict) {
	if r.Progress == nil {
		return func(receipt.Verdict) {}
	}
	var mu sync.Mutex
	done, accepted := 0, 0
	report := func() { r.Progress(phrase.Of("%d of %d runs done, %d accepted", done, total, accepted)) }
	report()
	return func(verdict receipt.Verdict) {
		mu.Lock()
		defer mu.Unlock()
		done++
		if verdict == receipt.Accepted {
			accepted++
		}
		report()
	}
}

// complete makes a run, or finds its log, and judges it.
func (r *Runner) complete(ctx context.Context, s *Suite, this *Run) error {
	if !this.Case.StartsAgent() {
		this.Log = this.Case.Logs[this.Number-1]
		return r.judge(s, this, this.Log, nil)
	}
	played, err := r.play(ctx, s, this)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	log, err := json.Marshal(played)
	if err != nil {
		return err
	}
	return r.judge(s, this, "-", log)
}

// judge reads a log as verify would, from a file or, if path is "-", from content. One that cannot be read spoils only its own run.
func (r *Runner) judge(s *Suite, this *Run, path string, content []byte) error {
	record, err := logs.Load(path, bytes.NewReader(content), logs.Options{Tools: slices.Concat(s.catalogue(), r.Verifier.Tools)})
	if err != nil {
		this.Receipt = r.Verifier.Failure(err)
		return r.keep(this, nil)
	}
	this.Receipt, this.Result = r.Verifier.JudgeTrial(*this.Case.Criteria, record).Receipt, record.Result
	return r.keep(this, record)
}

func (r *Runner) keep(this *Run, record *run.Record) error {
	if r.Keep == nil {
		return nil
	}
	if record == nil {
		return r.Keep(this, nil)
	}
	var encoded bytes.Buffer
	if err := (render.Style{Printer: r.Verifier.Printer}).RunRecord(&encoded, record); err != nil {
		return err
	}
	if this.Log == "" { // the record is then the only log there is
		this.Receipt.Run.Digest = fmt.Sprintf("sha256:%x", sha256.Sum256(encoded.Bytes()))
	}
	return r.Keep(this, encoded.Bytes())
}

// catalogue returns the effects that the suite states, as entries for the catalogue of tools.
// The exact names come first. The loose ones also find a tool under the prefix that it has in an agent's own log.
func (s *Suite) catalogue() []tools.Tool {
	var exact, loose []tools.Tool
	for _, tool := range s.Tools {
		if tool.Effect != "" {
			exact = append(exact, tools.Tool{ExactName: []string{tool.Name}, Effect: tool.Effect})
			loose = append(loose, tools.Tool{Name: []string{tool.Name}, Effect: tool.Effect})
		}
	}
	return slices.Concat(exact, loose)
}
