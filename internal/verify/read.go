package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/records"
)

// ErrHoldsRecords is returned for the address of a table, where that of a document is needed.
var ErrHoldsRecords = errors.New("holds records, and no document")

// Read reads only the content and the metadata of the documents at some links or paths, in their order.
func (v *Verifier) Read(ctx context.Context, request Request) (Result, error) {
	request.Criteria, request.Again = criteria.None(), true
	request.Skip = allChecksBut("target")
	j, err := v.newJob(request)
	if err != nil {
		return Result{}, err
	}
	e, err := j.gather(ctx)
	if err != nil {
		return Result{}, err
	}
	if tables := j.locate(e).Tables; len(tables) > 0 {
		return Result{}, fmt.Errorf("%s %w", tables[0].FirstPlace().Address, ErrHoldsRecords)
	}
	return j.judgeIfSetUp(e)
}

func allChecksBut(kept ...string) []string {
	return slices.DeleteFunc(checks.IDs(), func(id string) bool { return slices.Contains(kept, id) })
}

// ReadTable reads the rows at a link or a path, of which there must be some. It also returns what the address led to.
func (v *Verifier) ReadTable(ctx context.Context, address string) (records.Table, evidence.Ref, error) {
	request := NewRequest()
	request.Criteria.Records = []criteria.Records{{Found: criteria.Found{In: address}}}
	result, err := v.Verify(ctx, request)
	if err != nil {
		return records.Table{}, evidence.Ref{}, err
	}
	if result.Receipt.Verdict != receipt.Accepted {
		return records.Table{}, evidence.Ref{}, errors.New(result.Receipt.Summary)
	}
	table := result.Outcome.Tables[0]
	return table.Read.Value.Table, table.Place.Ref, nil
}

// ReadOne reads the document at a link or a path. It is an error if its content cannot be read.
func (v *Verifier) ReadOne(ctx context.Context, address string) (*evidence.Document, error) {
	result, err := v.Read(ctx, NewRequest(address))
	if err != nil {
		return nil, err
	}
	read := result.Outcome.Documents[0].Read
	if !read.Content.Known() {
		return nil, fmt.Errorf("%s could not be read: %w", address, read.Content.Why())
	}
	return read, nil
}
