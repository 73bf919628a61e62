package sandbox

import (
	"fmt"
	"slices"

	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/blocks"
)

// The methods here change the tenant from outside the API, as another person would.
// They refer to things as a [Tenant] does.

// AddDocument adds a document.
func (s *Server) AddDocument(d Document) (DocumentState, error) {
	defer s.lock()()
	it, err := s.addDocument(d)
	if err != nil {
		return DocumentState{}, err
	}
	return it.state(), nil
}

// Append adds Markdown to the end of a document, in a new revision.
func (s *Server) Append(document, markdown string) error { return s.rewrite(document, markdown, true) }

// Replace makes Markdown the whole body of a document, in a new revision.
func (s *Server) Replace(document, markdown string) error {
	return s.rewrite(document, markdown, false)
}

func (s *Server) rewrite(document, markdown string, keep bool) error {
	body, err := blocks.FromMarkdown(markdown)
	if err != nil {
		return err
	}
	return s.change(document, func(it *item) error {
		if it.kind != docx {
			return fmt.Errorf("%q is a %s, not a document", document, it.kind)
		}
		s.identify(body)
		if keep {
			body = slices.Concat(it.latest().Children, body)
		}
		it.revise(it.owner, it.id, body)
		return nil
	})
}

// Share gives access to a document, folder or space.
func (s *Server) Share(ref string, g Grant) error {
	return s.change(ref, func(it *item) error { return s.addGrants(it, g) })
}

// Revoke takes away what was granted to who on a document, folder or space.
func (s *Server) Revoke(ref, who string) error {
	return s.change(ref, func(it *item) error {
		p, err := s.parties.find(who)
		it.revoke(p)
		return err
	})
}

// SetLinkSharing changes a document's link sharing to a setting such as closed or tenant_readable.
func (s *Server) SetLinkSharing(document, setting string) error {
	return s.change(document, func(it *item) error { return it.setLinkSharing(setting) })
}

// Delete deletes a document or folder.
func (s *Server) Delete(ref string) error {
	return s.change(ref, func(it *item) error {
		it.deleted = true
		return nil
	})
}

func (s *Server) change(ref string, change func(*item) error) error {
	defer s.lock()()
	it, err := s.items.find(ref)
	if err != nil {
		return err
	}
	return change(it)
}

// Post adds a message to a chat and returns its id.
func (s *Server) Post(to string, m Message) (string, error) {
	defer s.lock()()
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
	defer s.lock()()
	if s.messages[id] == nil {
		return fmt.Errorf("no message has the id %q", id)
	}
	s.messages[id].recalled = true
	return nil
}

// ExpireToken makes the tenant token invalid, so that clients must fetch another.
func (s *Server) ExpireToken() {
	defer s.lock()()
	s.appToken = s.ids.next(appTokenStyle)
}
