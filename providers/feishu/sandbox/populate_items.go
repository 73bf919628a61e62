package sandbox

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/blocks"
)

var wellFormedToken = regexp.MustCompile(`^[0-9A-Za-z]{27}$`)

// itemID returns the given id, or makes one up from the name and from how many had that name before.
func (s *Server) itemID(given string, style idStyle, name string) string {
	return s.ids.orFrom(given, style, fmt.Sprint(name, "/", s.items.count(name)))
}

// place sets an item's owner and its parent.
func (s *Server) place(it *item, owner, under string) error {
	person, err := s.findParty(cmp.Or(owner, AppOpenID), user)
	if err != nil {
		return err
	}
	it.owner = person
	it.editor = person
	if under == "" {
		return nil
	}
	parent, err := s.items.find(under)
	if err != nil {
		return err
	}
	if (parent.kind == docx || parent.kind == base) && parent.page == "" {
		return phrase.Errorf("%q is not in a wiki, so nothing can be under it; name a folder, a space or a wiki page", under)
	}
	it.parent = parent
	return nil
}

func (s *Server) addFolder(f *Folder) error {
	it := s.newItem(folder, s.itemID(f.ID, Token, f.Name), f.Name)
	if err := s.place(it, f.Owner, f.Under); err != nil {
		return err
	}
	if it.parent != nil && it.parent.kind != folder {
		return phrase.Errorf("a folder cannot be in a wiki, as %q is; put it under another folder", f.Under)
	}
	if err := s.addGrants(it, f.Members...); err != nil {
		return err
	}
	return s.items.add(it, it.title, it.id)
}

func (s *Server) addSpace(w *Space) error {
	it := s.newItem(space, s.itemID(w.ID, numberStyle, w.Name), w.Name)
	it.groups = newSpaceGroups(it)
	if w.Public || w.Published {
		it.settings[linkSharing] = "tenant_readable"
	}
	if w.Published {
		it.settings[externalAccess] = open
	}
	if err := s.addGrants(it, w.Members...); err != nil {
		return err
	}
	return s.items.add(it, it.title, it.id)
}

func (s *Server) addDocument(d Document) (*item, error) {
	it := s.newItem(docx, s.itemID(d.ID, Token, d.Title), d.Title)
	it.deleted = d.Deleted
	it.created = time.Now().Add(-time.Duration(d.Age))
	it.modified = it.created
	if err := s.place(it, d.Owner, d.Under); err != nil {
		return nil, err
	}
	if err := s.setTokens(it, d.Page); err != nil {
		return nil, err
	}
	if err := s.setSharing(it, d); err != nil {
		return nil, err
	}
	body, err := s.buildBody(d)
	if err != nil {
		return nil, err
	}
	it.revisions = []*blocks.Block{blocks.NewPage(it.id, it.title, body)}
	return it, s.items.add(it, it.title, it.id, it.page)
}

// setTokens gives a wiki page its second token, and checks the tokens that the tenant gave.
func (s *Server) setTokens(it *item, page string) error {
	inWiki := it.root().kind == space
	if page != "" && !inWiki {
		return phrase.Errorf("only a wiki page has a page token; put the document under a space or another page")
	}
	if inWiki {
		it.page = s.ids.orFrom(page, Token, "page of "+it.id)
	}
	for _, token := range []string{it.id, it.page} {
		if token != "" && !wellFormedToken.MatchString(token) {
			return phrase.Errorf("the id %q is not %d letters and digits, as Feishu's are; correct it or leave it out", token, tokenLength)
		}
	}
	return nil
}

func (s *Server) setSharing(it *item, d Document) error {
	it.locked = d.Locked
	if d.ExternalAccess {
		it.settings[externalAccess] = open
	}
	if d.HidesCollaborators {
		it.settings[whoManagesGrants] = onlyManagers
	}
	if err := it.settings.setLinkSharing(cmp.Or(d.LinkSharing, it.settings[linkSharing])); err != nil {
		return err
	}
	return s.addGrants(it, d.Collaborators...)
}

// buildBody returns the document's Markdown as blocks, with its embeds in their places.
func (s *Server) buildBody(d Document) ([]*blocks.Block, error) {
	body, err := blocks.FromMarkdown(d.Body)
	if err != nil {
		return nil, err
	}
	for _, embed := range d.Embeds {
		block, err := s.embeddedBlock(embed)
		if err != nil {
			return nil, err
		}
		if embed.At == "" {
			body = append(body, block)
			continue
		}
		at := slices.IndexFunc(body, func(b *blocks.Block) bool { return b.String() == embed.At })
		if at < 0 {
			return nil, phrase.Errorf("no paragraph of the body is just %q; add one where the embed belongs", embed.At)
		}
		body[at] = block
	}
	s.assignIDs(body)
	return body, nil
}

// embeddedBlock stores an embed's content, and returns the block that refers to it.
func (s *Server) embeddedBlock(embed Embed) (*blocks.Block, error) {
	switch {
	case embed.Sheet != nil:
		token := s.ids.next(Token)
		s.sheets[token] = embed
		return blocks.New(blocks.Sheet, object{"token": token + "_" + sheetID}), nil
	case embed.Synced != "":
		return s.syncedBlock(embed)
	}
	return blocks.New(cmp.Or(blocks.Type(embed.BlockType), blocks.Undefined), nil), nil
}

// syncedBlock puts the content in a document of its own, and returns a copy that points there.
func (s *Server) syncedBlock(embed Embed) (*blocks.Block, error) {
	content, err := blocks.FromMarkdown(embed.Synced)
	if err != nil {
		return nil, err
	}
	original := blocks.New(blocks.SyncedSource, nil, content...)
	body := []*blocks.Block{original}
	s.assignIDs(body)

	source := s.newItem(docx, s.ids.next(Token), "")
	source.settings[linkSharing] = closed
	if !embed.Hidden {
		source.owner = s.app
	}
	source.revisions = []*blocks.Block{blocks.NewPage(source.id, "", body)}
	s.items.byID[source.id] = source // found by its id, but in no listing
	return blocks.New(blocks.SyncedCopy, object{"source_document_id": source.id, "source_block_id": original.ID}), nil
}
