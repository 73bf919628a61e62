package ledger

import (
	"context"
	"database/sql"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// bound returns the documents that an intent was last delivered as, on each provider.
func (l *Ledger) bound(ctx context.Context, in querier, intent string) ([]evidence.Ref, error) {
	const query = "SELECT provider, document FROM bound WHERE intent = ? ORDER BY provider, document"
	scan := func(rows *sql.Rows, ref *evidence.Ref) error {
		var provider, id string
		err := rows.Scan(&provider, &id)
		*ref = Document{Provider: provider, ID: l.secrets.Unseal(id)}.Ref()
		return err
	}
	refs, err := queryAll(ctx, in, scan, query, l.key(intent))
	return refs, l.fault(err)
}

// bind ties an intent to the documents of a delivery, unless they are a second delivery of it.
// A delivery that was not accepted binds too, since it is the one to repair.
func (l *Ledger) bind(tx *sql.Tx, receiptID int64, request verify.Request, result verify.Result) error {
	intent := l.key(request.Intent)
	if intent == "" {
		return nil
	}
	const insert = "INSERT INTO bindings (receipt, intent, provider, document) VALUES (?, ?, ?, ?)"
	for provider, delivered := range deliveredByProvider(result) {
		bound := slices.DeleteFunc(slices.Clone(request.Bound), func(ref evidence.Ref) bool { return ref.Provider != provider })
		if !supersedes(delivered, bound, result.Evidence) {
			continue
		}
		for _, ref := range delivered {
			if _, err := tx.Exec(insert, receiptID, intent, provider, l.key(ref.ID)); err != nil {
				return err
			}
		}
	}
	return nil
}

// deliveredByProvider lists the documents that exist and are the run's own work.
func deliveredByProvider(result verify.Result) map[string][]evidence.Ref {
	delivered := map[string][]evidence.Ref{}
	for _, d := range result.Outcome.Documents {
		exists := d.Read.ID != "" && d.Read.Content.State != evidence.Absent
		if exists && d.Origin != reconcile.OnlyShared {
			ref := DocumentOf(d).Ref()
			delivered[ref.Provider] = append(delivered[ref.Provider], ref)
		}
	}
	return delivered
}

// supersedes reports whether the delivered documents take the place of the bound ones.
// They do if they add a document, and leave out none that still exists.
func supersedes(delivered, bound []evidence.Ref, e *evidence.Evidence) bool {
	isNew := func(ref evidence.Ref) bool { return !slices.ContainsFunc(bound, ref.Same) }
	isLeftBehind := func(ref evidence.Ref) bool {
		return !slices.ContainsFunc(delivered, ref.Same) && e.Lookup(ref).State != evidence.Absent
	}
	return slices.ContainsFunc(delivered, isNew) && !slices.ContainsFunc(bound, isLeftBehind)
}
