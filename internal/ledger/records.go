package ledger

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// namedRecords is the records that one entry of the criteria names, as a verification found them.
type namedRecords struct {
	checks.TableOutcome
	// entry is the index of that entry.
	entry  int
	listed receipt.Deliverable
	// selection tells these rows from others of the same table that the task watches.
	selection string
}

// namedRecordsIn leaves out the records that only a link or the log names, since nothing says what those must go on holding.
func namedRecordsIn(request verify.Request, result verify.Result) (all []namedRecords) {
	// The tables of the criteria come first, in the order of their entries. A receipt lists them after the documents.
	tables := result.Outcome.Tables[:min(len(request.Criteria.Records), len(result.Outcome.Tables))]
	alike := map[string]int{}
	for n, t := range tables {
		listed := result.Receipt.Deliverables[len(result.Outcome.Documents)+n]
		listed.ID = cmp.Or(idOfMade(t), listed.ID)
		// Other rules for the same rows take the place of the earlier ones. Other rows, such as next week's, are watched as well.
		rows := fmt.Sprintf("%q %q %q %q", listed.ID, t.Want.Name, t.Want.At, describeWhere(t.Want.Where))
		alike[rows]++
		selection := fmt.Sprintf("sha256:%x", sha256.Sum256(fmt.Append(nil, rows, alike[rows])))
		all = append(all, namedRecords{TableOutcome: t, entry: n, listed: listed, selection: selection})
	}
	return all
}

// idOfMade tells the tasks or the events of one run from another's, by the least of their ids. It is empty for other records.
func idOfMade(t checks.TableOutcome) string {
	ids := slices.Concat(slices.Collect(maps.Values(t.Found.Made))...)
	if len(ids) == 0 {
		return ""
	}
	return string(t.Kind) + ":" + slices.Min(ids)
}

func describeWhere(where criteria.Values) string {
	var conditions []string
	for _, each := range where {
		conditions = append(conditions, each.Field+" = "+each.Value.String())
	}
	return strings.Join(conditions, ", ")
}

// startRecordWatches starts a watch for each entry of records in the criteria of an accepted delivery.
func (l *Ledger) startRecordWatches(ctx context.Context, tx *sql.Tx, receiptID int64, request verify.Request, result verify.Result) error {
	for _, named := range namedRecordsIn(request, result) {
		check, decided := named.decidingCheck(result.Outcome)
		if !decided {
			continue
		}
		w := named.newWatch(request, result.Evidence.Now)
		if request.Confirmed[check.ID] {
			w.conditions.Confirmed, w.conditions.By = map[string]int{check.ID: len(check.Findings)}, request.By
		}
		if err := l.startRecordWatch(ctx, tx, receiptID, w, named.Want.IsWatched()); err != nil {
			return err
		}
	}
	return nil
}

// startRecordWatch records an acceptance. If its rows are not to be watched, it only ends an earlier watch on them.
func (l *Ledger) startRecordWatch(ctx context.Context, tx *sql.Tx, receiptID int64, w newWatch, isWatched bool) error {
	if isWatched {
		return l.insertWatch(tx, receiptID, w)
	}
	earlier, err := l.watchesOn(ctx, tx, w.Document.ID)
	isOfTheseRows := func(e Watch) bool { return e.selection == w.selection && e.Task == w.Task }
	if err != nil || !slices.ContainsFunc(earlier, isOfTheseRows) {
		return err
	}
	w.Until = w.Reading.At
	return l.insertWatch(tx, receiptID, w)
}

// decidingCheck returns the check that judged the records, unless none did or it had no part in the verdict.
// With no task or event made, there is nothing to read again either.
func (n namedRecords) decidingCheck(outcome checks.Outcome) (checks.Result, bool) {
	if _, isMadeByRun := n.Want.MadeByRun(); isMadeByRun && len(n.Found.Made) == 0 {
		return checks.Result{}, false
	}
	for _, check := range outcome.Of("records") {
		if check.Deliverable == n.Name {
			return check, !check.Advisory
		}
	}
	return checks.Result{}, false
}

func (n namedRecords) newWatch(request verify.Request, readAt time.Time) newWatch {
	found := n.Found
	if path := n.Place.Ref.ID; filepath.IsAbs(path) {
		found.In = path // cron has another working folder
	}
	where := Document{Kind: receipt.KindRecords, Provider: n.listed.Provider, ID: n.listed.ID, URL: n.listed.URL}
	w := newWatch{
		Acceptance: newAcceptance(request, where, Reading{At: readAt.Truncate(time.Second), Title: n.Name}),
		selection:  n.selection,
		conditions: Conditions{
			Criteria: request.Criteria.Resolved, CriteriaDigest: request.Criteria.Digest, Entry: n.entry, Records: &found,
		},
		content:     &document.Document{}, // the rows are held against the criteria, and are not kept
		hasCriteria: true,
	}
	w.Where = describeWhere(n.Want.Where)
	return w
}

// requestForRecords returns the request that judges the watched entry of some restored criteria, and nothing else.
func (c Conditions) requestForRecords(restored *criteria.Criteria) (verify.Request, error) {
	if c.Entry < 0 || c.Entry >= len(restored.Records) {
		return verify.Request{}, errDamaged
	}
	entry := restored.Records[c.Entry]
	entry.Found = *c.Records
	restored.Documents, restored.Records = nil, []criteria.Records{entry}

	request := verify.NewRequest()
	request.Criteria, request.Again = restored, true
	return request, nil
}
