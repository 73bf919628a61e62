package notion

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

// readAs is the identity that reads, as evidence calls it.
const readAs = "app"

// rounding is added to an edit time. Notion drops the seconds, so the edit may have been that much later.
const rounding = time.Minute - time.Second

var (
	errIsDatabase = &evidence.Problem{Cause: evidence.Unsupported, Detail: "it is a database"}
	errNotTold    = &evidence.Problem{Cause: evidence.NotTold}
)

// body is what a page's blocks tell.
type body struct {
	// content has no title, which is not among the blocks.
	content evidence.Snapshot
	// lastEdited is the block that was edited last. It is zero if there is none.
	lastEdited header
	subpages   []evidence.Entry
}

// Read reads a page by its id, or by that of a block in it.
func (s *session) Read(ctx context.Context, ref evidence.Ref, want providers.Want) evidence.Document {
	d := evidence.Document{Ref: ref, ReadAs: readAs, Losses: document.Converted, IsOptional: true}
	named := parseID(ref.ID)
	// The id is most likely a page's own, so its blocks are asked for at once.
	var at place
	var page object
	var found body
	var err, bodyErr error
	providers.AtOnce(
		func() { at, page, err = s.livePage(ctx, named) },
		func() { found, bodyErr = s.bodyIfWanted(ctx, named, want) },
	)
	d.ID, d.HoldsRecords = string(at.id), errors.Is(err, errIsDatabase)
	if err == nil && at.id != named {
		found, bodyErr = s.bodyIfWanted(ctx, at.id, want)
	}
	if err = cmp.Or(err, bodyErr); err != nil {
		d.Content, d.Meta = evidence.Failed[evidence.Snapshot](err), evidence.Failed[evidence.Meta](err)
		return d
	}
	found.content.Title = page.pageTitle()
	d.Content, d.Meta = evidence.Of(found.content, nil), evidence.Of(metaOf(page, found), nil)
	d.IsRow = page.Parent.DataSource != "" || page.Parent.Database != ""
	s.addWantedFacts(ctx, &d, page, want)
	return d
}

// livePage reads the page that an id leads to.
func (s *session) livePage(ctx context.Context, named id) (at place, page object, err error) {
	if at, err = s.locate(ctx, named); err != nil {
		return place{}, page, err
	}
	if page, err = s.liveObject(ctx, at); err == nil && at.collection != pages {
		err = errIsDatabase
	}
	return at, page, err
}

func (s *session) bodyIfWanted(ctx context.Context, page id, want providers.Want) (body, error) {
	if want.Content == nil {
		return s.body(ctx, page)
	}
	known := body{content: *want.Content}
	if lastEdited, wasRead := s.lastEdits.Load(page); wasRead {
		known.lastEdited = lastEdited.(header)
	}
	return known, nil
}

func (s *session) body(ctx context.Context, page id) (body, error) {
	read := func() (body, error) {
		root, err := s.client().tree(ctx, page)
		if err != nil {
			return body{}, err
		}
		found := bodyOf(root)
		s.lastEdits.Store(page, found.lastEdited)
		return found, nil
	}
	if s.isBatch {
		return read()
	}
	return s.bodies.Ask(page, read)
}

func bodyOf(root *block) body {
	found := body{content: snapshotOf(root)}
	root.walk(func(b *block) {
		if !b.isOwnObject() && b.Edited.After(found.lastEdited.Edited) {
			found.lastEdited = b.header
		}
		if b.Type == "child_page" {
			found.subpages = append(found.subpages, evidence.Entry{ID: string(b.ID), Title: b.content.Title})
		}
	})
	return found
}

// metaOf takes the last edit from the blocks too, since an edit of the body may leave the page's own time as it was.
func metaOf(page object, found body) evidence.Meta {
	last := page.header
	if found.lastEdited.Edited.After(last.Edited) {
		last = found.lastEdited
	}
	return evidence.Meta{
		ID: string(page.ID), Title: page.pageTitle(), URL: cmp.Or(page.URL, page.ID.link()),
		Editor: string(last.EditedBy.ID), Created: page.Created, Modified: last.Edited.Add(rounding),
	}
}

func (s *session) addWantedFacts(ctx context.Context, d *evidence.Document, page object, want providers.Want) {
	if want.Under.ID != "" {
		above, err := s.container(ctx, page.Parent)
		d.Node = evidence.Of(evidence.Node{ID: d.ID, Parent: string(above.id)}, err)
	}
	if want.Editor {
		self, err := s.self(ctx)
		d.EditedByOther = err == nil && d.Meta.Value.Editor != "" && d.Meta.Value.Editor != string(self.ID)
	}
	for _, reader := range want.Readers {
		doubt := evidence.Doubt{About: evidence.TheGrants, Route: evidence.ByGrant, Problem: errNotTold}
		d.Readers = append(d.Readers, evidence.ReaderAccess{Reader: reader, Access: evidence.Access{Doubts: []evidence.Doubt{doubt}}})
	}
	if want.Exposure != nil {
		exposure := evidence.Exposure{Link: evidence.Tenant, AtMost: true, Space: evidence.Fact[evidence.Reach]{State: evidence.Absent}}
		if page.PublicURL != "" {
			exposure.Link, exposure.AtMost = evidence.Anyone, false
		}
		d.Exposure = evidence.Of(exposure, nil)
	}
}

// Children implements [providers.Lister]. It lists a page's subpages, also those inside a toggle or a column, or a database's rows.
func (s *session) Children(ctx context.Context, parent evidence.Ref) ([]evidence.Entry, error) {
	return s.children.Ask(parent.ID, func() ([]evidence.Entry, error) { return s.listChildren(ctx, parseID(parent.ID)) })
}

func (s *session) listChildren(ctx context.Context, parent id) ([]evidence.Entry, error) {
	at, err := s.locate(ctx, parent)
	if err != nil {
		return nil, err
	}
	if at.collection != pages {
		return s.rowEntries(ctx, at)
	}
	found, err := s.body(ctx, at.id)
	if err == nil && len(found.content.Unread) > 0 {
		err = found.content.Unread[0]
	}
	return found.subpages, err
}
