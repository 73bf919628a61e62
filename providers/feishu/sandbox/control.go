package sandbox

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/blocks"
)

// The methods here change the tenant from outside the API, as another person would.
// They refer to things as a [Tenant] does.

// AddDocument adds a document.
func (s *Server) AddDocument(d Document) (DocumentState, error) {
	s.lock()
	defer s.unlock()
	it, err := s.addDocument(d)
	if err != nil {
		return DocumentState{}, err
	}
	return it.state(), nil
}

// Append adds Markdown to the end of a document, in a new revision by its owner.
func (s *Server) Append(document, markdown string) error { return s.AppendAs("", document, markdown) }

// AppendAs is [Server.Append] by the given person, who need not have access.
func (s *Server) AppendAs(person, document, markdown string) error {
	return s.edit(person, document, func(page *blocks.Block) (*blocks.Block, error) {
		body, err := s.importBody(markdown)
		return page.WithChildren(page.ID, slices.Concat(page.Children, body)), err
	})
}

// Replace makes Markdown the whole body of a document, in a new revision by its owner.
func (s *Server) Replace(document, markdown string) error { return s.ReplaceAs("", document, markdown) }

// ReplaceAs is [Server.Replace] by the given person, who need not have access.
func (s *Server) ReplaceAs(person, document, markdown string) error {
	return s.edit(person, document, func(page *blocks.Block) (*blocks.Block, error) {
		body, err := s.importBody(markdown)
		return page.WithChildren(page.ID, body), err
	})
}

// Rename gives a document another title, in a new revision by its owner.
func (s *Server) Rename(document, title string) error {
	return s.edit("", document, func(page *blocks.Block) (*blocks.Block, error) {
		return blocks.NewPage(page.ID, title, page.Children), nil
	})
}

// edit makes a new revision of a document. With no person, the owner makes it.
func (s *Server) edit(person, document string, change func(page *blocks.Block) (*blocks.Block, error)) error {
	return s.withItem(document, func(it *item) error {
		if it.kind != docx {
			return phrase.Errorf("%q is a %s, not a document", document, it.kind)
		}
		editor := it.owner
		if person != "" {
			named, err := s.findParty(person, user)
			if err != nil {
				return err
			}
			editor = named
		}
		page, err := change(it.latest())
		if err != nil {
			return err
		}
		s.revise(it, editor, page)
		return nil
	})
}

// importBody turns Markdown into blocks that are ready to be put in a document.
func (s *Server) importBody(markdown string) ([]*blocks.Block, error) {
	body, err := blocks.FromMarkdown(markdown)
	if err != nil {
		return nil, err
	}
	s.assignIDs(body)
	return body, nil
}

// Share gives access to a document, folder or space.
func (s *Server) Share(ref string, g Grant) error {
	return s.withItem(ref, func(it *item) error { return s.addGrants(it, g) })
}

// Revoke takes away what was granted to who on a document, folder or space.
func (s *Server) Revoke(ref, who string) error {
	return s.withItem(ref, func(it *item) error {
		p, err := s.grantee(it, Grant{Who: who})
		switch {
		case err != nil:
			return err
		case p.space != nil:
			it.revokeSpace(p.space)
		default:
			it.revoke(p)
		}
		return nil
	})
}

// SetLinkSharing changes a document's link sharing to a setting such as closed or tenant_readable.
func (s *Server) SetLinkSharing(document, setting string) error {
	return s.withItem(document, func(it *item) error { return it.settings.setLinkSharing(setting) })
}

// Delete deletes a document, or a folder with all that is in it.
func (s *Server) Delete(ref string) error {
	return s.withItem(ref, func(it *item) error {
		s.delete(it)
		return nil
	})
}

// withItem runs use on the item that a tenant would call ref, with the server locked.
func (s *Server) withItem(ref string, use func(*item) error) error {
	s.lock()
	defer s.unlock()
	it, err := s.items.find(ref)
	if err != nil {
		return err
	}
	return use(it)
}

// Post adds a message to a chat and returns its id.
func (s *Server) Post(to string, m Message) (string, error) {
	s.lock()
	defer s.unlock()
	p, err := s.findParty(to, chat)
	if err != nil {
		return "", err
	}
	added, err := s.addMessage(p, m, nil)
	if err != nil {
		return "", err
	}
	return added.id, nil
}

// Recall recalls a message.
func (s *Server) Recall(id string) error {
	s.lock()
	defer s.unlock()
	m := s.messages[id]
	if m == nil {
		return phrase.Errorf("no message has the id %q", id)
	}
	m.recalled = true
	return nil
}

// ExpireToken makes the tenant token invalid, so that clients must fetch another.
func (s *Server) ExpireToken() {
	s.lock()
	defer s.unlock()
	s.appToken = s.ids.next(appTokenStyle)
}
