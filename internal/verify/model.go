package verify

import (
	"context"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/criteria/starter"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/providers"
)

// ReadModel reads the document from which first criteria are to be made. It also returns what the address led to.
// A parent or a reader that cannot be seen is left out, and so is one that the checks would not confirm.
func (v *Verifier) ReadModel(ctx context.Context, address string) (starter.Model, evidence.Ref, error) {
	read, err := v.ReadOne(ctx, address)
	if err != nil {
		return starter.Model{}, evidence.Ref{}, err
	}
	meta := read.Meta.Value
	model := starter.Model{
		Document: read.Content.Value.Document,
		Dates:    slices.DeleteFunc([]time.Time{meta.Created, meta.Modified}, time.Time.IsZero),
	}
	ctx, cancel := context.WithTimeout(ctx, DefaultTimeout)
	defer cancel()
	session := v.Providers.StartSession(providers.Scope{Links: []string{address}})
	if parent := findParent(ctx, session, read); parent != nil && v.confirmsParent(ctx, address, parent) {
		model.Parent = parent.URL
	}
	model.Readers = findReaders(ctx, session, read)
	return model, read.Ref, nil
}

// findParent returns the page above a document, or nil.
func findParent(ctx context.Context, session providers.Set, read *evidence.Document) *criteria.Parent {
	finder, err := providers.Find[providers.ParentFinder](session, read.Ref.Provider)
	if err != nil {
		return nil
	}
	address, err := finder.ParentLink(ctx, read)
	if err != nil {
		return nil
	}
	ref, isPage := session.Parse(address)
	if !isPage {
		return nil
	}
	return &criteria.Parent{URL: address, Ref: ref}
}

// confirmsParent reports whether criteria that name the parent would pass. A twin under it, for one, would fail them.
func (v *Verifier) confirmsParent(ctx context.Context, address string, parent *criteria.Parent) bool {
	request := NewRequest(address)
	request.Criteria.Documents = []criteria.Document{{Under: parent}}
	request.Skip = allChecksBut("target", "location")
	result, err := v.Verify(ctx, request)
	return err == nil && result.Receipt.Verdict == receipt.Accepted
}

// findReaders returns those with whom a document was shared, and whose access can be confirmed.
func findReaders(ctx context.Context, session providers.Set, read *evidence.Document) []evidence.Collaborator {
	lister, err := providers.Find[providers.ReaderLister](session, read.Ref.Provider)
	if err != nil {
		return nil
	}
	listed, err := lister.ListReaders(ctx, read.OwnRef())
	if err != nil || len(listed) == 0 {
		return nil
	}
	asReader := func(c evidence.Collaborator) evidence.Reader { return evidence.Reader{Who: c.Who, Can: evidence.View} }
	want := providers.Want{Content: &read.Content.Value}
	for _, collaborator := range listed {
		want.Readers = append(want.Readers, asReader(collaborator))
	}
	shared := session.Read(ctx, read.Ref, want)
	return slices.DeleteFunc(listed, func(c evidence.Collaborator) bool { return !shared.AccessOf(asReader(c)).Granted() })
}
