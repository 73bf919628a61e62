package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/blocks"
)

// populate fills the server with what its tenant describes.
func (s *Server) populate(t Tenant) error {
	if len(t.People)+len(t.Chats) == 0 {
		t.People = []Person{{Email: DefaultPerson}}
		t.Chats = []Chat{{Name: DefaultChat, Members: []string{DefaultPerson}}}
	}
	// Every list is tried, but only the first fault is reported: the later ones may follow from it.
	return cmp.Or(
		s.parties.add(s.app, App, AppOpenID),
		each("missing_scopes", t.MissingScopes, checkScope),
		each("departments", t.Departments, s.addDepartment),
		each("people", t.People, s.addPerson),
		each("groups", t.Groups, s.addGroup),
		each("chats", t.Chats, s.addChat),
		each("folders", t.Folders, s.addFolder),
		each("spaces", t.Spaces, s.addSpace),
		each("documents", t.Documents, func(d *Document) error { _, err := s.addDocument(*d); return err }),
		each("faults", t.Faults, func(f *Fault) error { return s.addFault(*f) }),
	)
}

func checkScope(scope *string) error {
	known := scopes()
	if !slices.Contains(known, *scope) {
		return fmt.Errorf("no endpoint asks for the scope %q; the nearest is %q", *scope, input.Nearest(*scope, known))
	}
	return nil
}

// itemID returns the given id, or makes one up from the name and from how many had that name before.
func (s *Server) itemID(given string, style idStyle, name string) string {
	return s.ids.orFrom(given, style, fmt.Sprint(name, "/", s.items.count(name)))
}

// identify gives new blocks their ids, and returns which temporary ones those replace.
func (s *Server) identify(roots []*blocks.Block) (relations []object) {
	for _, entry := range blocks.List("", roots...) {
		id := s.ids.next(Token)
		if entry.ID != "" {
			relations = append(relations, object{"temporary_block_id": entry.ID, "block_id": id})
		}
		entry.ID = id
	}
	return relations
}

var wellFormedToken = regexp.MustCompile(`^[0-9A-Za-z]{27}$`)

// place sets an item's owner, parent and grants.
func (s *Server) place(it *item, owner, under string, grants []Grant) (err error) {
	if it.owner, err = s.findParty(cmp.Or(owner, AppOpenID), user); err != nil {
		return err
	}
	if under != "" {
		if it.parent, err = s.items.find(under); err != nil {
			return err
		}
		if it.parent.kind == docx && it.parent.page == "" {
			return fmt.Errorf("%q is not in a wiki, so nothing can be under it; name a folder, a space or a wiki page", under)
		}
	}
	it.editor = it.owner
	return s.addGrants(it, grants...)
}

func (s *Server) addFolder(f *Folder) error {
	it := &item{kind: folder, id: s.itemID(f.ID, Token, f.Name), title: f.Name, linkSharing: "closed", created: time.Now(), modified: time.Now()}
	if err := s.place(it, f.Owner, f.Under, f.Members); err != nil {
		return err
	}
	if it.parent != nil && it.parent.kind != folder {
		return fmt.Errorf("a folder cannot be in a wiki, as %q is; put it under another folder", f.Under)
	}
	return s.items.add(it, it.title, it.id)
}

func (s *Server) addSpace(w *Space) error {
	it := &item{kind: space, id: s.itemID(w.ID, numberStyle, w.Name), title: w.Name, external: w.Published}
	it.groups = newSpaceGroups(it)
	if w.Public || w.Published {
		it.linkSharing = "tenant_readable"
	}
	if err := s.addGrants(it, w.Members...); err != nil {
		return err
	}
	return s.items.add(it, it.title, it.id)
}

func (s *Server) addDocument(d Document) (*item, error) {
	d.ID = s.itemID(d.ID, Token, d.Title)
	it, err := s.newDocument(d)
	if err != nil {
		return nil, err
	}
	return it, s.items.add(it, it.title, it.id, it.page)
}

// newDocument builds a document that is not yet in the tenant.
func (s *Server) newDocument(d Document) (*item, error) {
	then := time.Now().Add(-time.Duration(d.Age))
	it := &item{
		kind: docx, id: d.ID, title: d.Title, page: d.Page, deleted: d.Deleted, created: then, modified: then,
		locked: d.Locked, external: d.ExternalAccess, hidesGrants: d.HidesCollaborators,
	}
	if err := cmp.Or(s.place(it, d.Owner, d.Under, nil), it.setLinkSharing(cmp.Or(d.LinkSharing, s.tenant.LinkSharing, "closed"))); err != nil {
		return nil, err
	}
	if it.root().kind == space {
		it.page = s.ids.orFrom(d.Page, Token, "page of "+d.ID)
	} else if d.Page != "" {
		return nil, errors.New("only a wiki page has a page token; put the document under a space or another page")
	}
	if err := s.addGrants(it, d.Collaborators...); err != nil {
		return nil, err
	}
	for _, token := range []string{it.id, it.page} {
		if token != "" && !wellFormedToken.MatchString(token) {
			return nil, fmt.Errorf("the id %q is not %d letters and digits, as Feishu's are; correct it or leave it out", token, tokenLength)
		}
	}
	body, err := blocks.FromMarkdown(d.Body)
	for i := 0; err == nil && i < len(d.Embeds); i++ {
		body, err = s.embed(body, d.Embeds[i])
	}
	if err != nil {
		return nil, err
	}
	s.identify(body)
	it.revisions = []*blocks.Block{blocks.NewPage(it.id, it.title, body)}
	return it, nil
}

func (s *Server) embed(body []*blocks.Block, e Embed) ([]*blocks.Block, error) {
	block := blocks.New(cmp.Or(blocks.Type(e.BlockType), blocks.Undefined), nil)
	switch {
	case e.Sheet != nil:
		token := s.ids.next(Token)
		s.sheets[token] = e
		block = blocks.New(blocks.Sheet, object{"token": token + "_" + sheetID})
	case e.Synced != "":
		content, err := blocks.FromMarkdown(e.Synced)
		if err != nil {
			return nil, err
		}
		original := []*blocks.Block{blocks.New(blocks.SyncedSource, nil, content...)}
		s.identify(original)
		source := &item{kind: docx, id: s.ids.next(Token), owner: s.app, editor: s.app, linkSharing: "closed"}
		if e.Hidden {
			source.owner = nil
		}
		source.revisions = []*blocks.Block{blocks.NewPage(source.id, "", original)}
		s.items.byID[source.id] = source // found by id, but in no listing
		block = blocks.New(blocks.SyncedCopy, object{"source_document_id": source.id, "source_block_id": original[0].ID})
	}
	if e.At == "" {
		return append(body, block), nil
	}
	at := slices.IndexFunc(body, func(b *blocks.Block) bool { return b.String() == e.At })
	if at < 0 {
		return nil, fmt.Errorf("no paragraph of the body is just %q; add one where the embed belongs", e.At)
	}
	body[at] = block
	return body, nil
}
