package web

import (
	"context"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/providers"
)

// Provider reads a published page as the delivered document. A page's id is its address.
type Provider struct{ Options Options }

// Name implements [providers.Provider].
func (Provider) Name() string { return "web" }

// Parse recognises any http or https address.
func (p Provider) Parse(address string) (evidence.Ref, bool) {
	_, ok := link.Web(address)
	return evidence.Ref{Provider: p.Name(), Kind: evidence.KindDocument, ID: address}, ok
}

// StartSession lets the session reach the private hosts that the user named.
func (p Provider) StartSession(scope providers.Scope) providers.Provider {
	p.Options.AllowHosts = slices.Concat(p.Options.AllowHosts, scope.AllowHosts)
	return p
}

// Read requests the page. A page has no metadata that could be trusted.
func (p Provider) Read(ctx context.Context, ref evidence.Ref, want providers.Want) evidence.Document {
	d := evidence.Document{Ref: ref, ID: ref.ID, Losses: document.Converted}
	d.Meta = evidence.Failed[evidence.Meta](&evidence.Problem{Cause: evidence.Unsupported, Detail: "a web page"})
	if want.Content != nil {
		d.Content = evidence.Of(*want.Content, nil)
		return d
	}
	d.Content = evidence.Of(New(p.Options).Document(ctx, ref.ID))
	return d
}
