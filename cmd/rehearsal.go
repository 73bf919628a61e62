package cmd

import (
	"context"
	"io"
	"path/filepath"

	"github.com/acceptcheck/acceptcheck/examples"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/drill"
)

// rehearsal is a scenario that was played on one of the examples, with the command line that verifies it.
type rehearsal struct {
	*drill.Drill
	options verify.Options
	// usual has the user's language. Their own credentials take no part.
	usual *verify.Verifier
}

// rehearse has the scripted agent deliver what an example's criteria ask for, and calls use while the sandbox still serves.
func (a *app) rehearse(ctx context.Context, scenario drill.Scenario, use func(*rehearsal) error) error {
	r := &rehearsal{usual: a.verifier}
	example, jobIn := examples.WeeklyReport, r.weeklyReport
	if scenario.EditsPage {
		example, jobIn = examples.SharedPage, r.sharedPage
	}
	if scenario.FillsTable {
		jobIn = r.logAlone
	}
	return examples.With(example, func(folder string) error {
		r.options.Criteria, r.options.Run = filepath.Join(folder, "criteria.yaml"), filepath.Join(folder, "run.json")
		job, err := jobIn(ctx, folder)
		if err != nil {
			return err
		}
		if r.Drill, err = drill.Start(ctx, scenario, job); err != nil {
			return err
		}
		defer r.Close()
		return use(r)
	})
}

func (r *rehearsal) weeklyReport(context.Context, string) (drill.Job, error) {
	wanted, err := r.usual.LoadCriteria(r.options)
	if err != nil {
		return drill.Job{}, err
	}
	report := wanted.Documents[0]
	draft, err := input.ReadText(report.DraftFile, markup.MaxSize)
	return drill.Job{Title: report.Title.Text, Draft: draft, Reader: report.Readers[0].Who, Chat: wanted.Notify[0].Chat}, err
}

// logAlone is for a scenario that needs neither criteria nor a draft.
func (r *rehearsal) logAlone(context.Context, string) (drill.Job, error) {
	r.options.Criteria = ""
	return drill.Job{}, nil
}

func (r *rehearsal) sharedPage(ctx context.Context, folder string) (job drill.Job, err error) {
	r.options.AsOf, r.options.Before = "2027-01-15", filepath.Join(folder, "before.json") // a day in the week of section.md
	job = drill.Job{Title: "Search team notes", Reader: "lead@example.com", Chat: "Team"}
	job.BeforeEdit = func(d *drill.Drill) error {
		verifier := r.verifierFor(d)
		result, err := verifier.Snapshot(ctx, verify.NewRequest(d.Document.URL))
		if err != nil {
			return err
		}
		return save(r.options.Before, private, func(w io.Writer) error { return verifier.WriteEvidence(w, result) })
	}
	if job.Page, err = input.ReadText(filepath.Join(folder, "page.md"), markup.MaxSize); err != nil {
		return job, err
	}
	job.Draft, err = input.ReadText(filepath.Join(folder, "section.md"), markup.MaxSize)
	return job, err
}

func (r *rehearsal) verifierFor(d *drill.Drill) *verify.Verifier {
	config := feishu.Config{BaseURL: d.BaseURL}
	config.AppID, config.AppSecret = d.Sandbox.Credentials()
	return &verify.Verifier{Printer: r.usual.Printer, Version: r.usual.Version, Providers: withPlatforms(feishu.New(config))}
}

// verify does what `verify -c criteria.yaml -r run.json` would, with the run as it now stands.
func (r *rehearsal) verify(ctx context.Context) (*receipt.Receipt, error) {
	if err := save(r.options.Run, public, func(w io.Writer) error { return receipt.WriteJSON(w, r.Record()) }); err != nil {
		return nil, err
	}
	verifier := r.verifierFor(r.Drill)
	request, err := verifier.Load(r.options)
	if err != nil {
		return nil, err
	}
	result, err := verifier.Verify(ctx, request)
	return result.Receipt, err
}
