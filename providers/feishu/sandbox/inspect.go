package sandbox

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox/blocks"
)

// DocumentState is a document as it stands.
type DocumentState struct {
	ID, URL, Title string
	Revision       int
	// Blocks is the body, each block before its children. Two documents with the same content have equal Blocks.
	Blocks []BlockState
}

// BlockState is a block's type and the text of its runs.
type BlockState struct {
	Type blocks.Type
	Text string
}

// MessageState is a message that was sent, whether or not it can be read yet.
type MessageState struct {
	ID, Type string
	// Content is JSON.
	Content  string
	Recalled bool
}

// Entry is a person, chat, department, group, folder, space, document or base.
type Entry struct {
	// Kind is user, chat, department, group, folder, space, docx or bitable.
	Kind, Name, ID string
	// URL is the link of a folder, space, document or base, and Token a person's user access token.
	URL, Token string
}

// Credentials returns the app's id and secret.
func (s *Server) Credentials() (id, secret string) { return s.tenant.AppID, s.tenant.AppSecret }

func (p *party) entry() Entry {
	return Entry{Kind: string(p.kind), Name: p.name, ID: p.id, Token: p.token}
}

func (it *item) entry() Entry {
	return Entry{Kind: string(it.kind), Name: it.title, ID: it.id, URL: it.url()}
}

// Entries lists everything in the tenant but the app, with the ids that were made up.
func (s *Server) Entries() []Entry {
	s.lock()
	defer s.unlock()
	parties := filter(s.parties.all, func(p *party) bool { return p != s.app })
	return slices.Concat(mapped(parties, (*party).entry), mapped(s.items.all, (*item).entry))
}

// Find returns the entry with that id, name, title or address, or the zero Entry.
func (s *Server) Find(ref string) Entry {
	s.lock()
	defer s.unlock()
	if it, err := s.items.find(ref); err == nil {
		return it.entry()
	}
	if p, err := s.parties.find(ref); err == nil {
		return p.entry()
	}
	return Entry{}
}

func (it *item) state() DocumentState {
	belowPage := it.list(it.latest())[1:]
	body := mapped(belowPage, func(e blocks.Entry) BlockState { return BlockState{Type: e.Type, Text: e.String()} })
	return DocumentState{ID: it.id, URL: it.url(), Title: it.title, Revision: len(it.revisions), Blocks: body}
}

func (it *item) isDocument() bool { return it.kind == docx && !it.deleted }

// Documents returns the documents that are not deleted, in the order in which they were added.
func (s *Server) Documents() []DocumentState {
	s.lock()
	defer s.unlock()
	return mapped(filter(s.items.all, (*item).isDocument), (*item).state)
}

// Document returns the document with that id, wiki token or title, or the zero DocumentState.
func (s *Server) Document(ref string) DocumentState {
	s.lock()
	defer s.unlock()
	it, err := s.items.find(ref)
	if err != nil || !it.isDocument() {
		return DocumentState{}
	}
	return it.state()
}

// Access returns what a person can do with a document by any route: view, edit, manage or "".
func (s *Server) Access(document, person string) (can string, err error) {
	err = s.withItem(document, func(it *item) error {
		p, err := s.findParty(person, user)
		if err != nil {
			return err
		}
		can = levelNames[s.access(p, it)]
		return nil
	})
	return can, err
}

// Messages returns a chat's messages, or the app's direct messages with a person, oldest first.
func (s *Server) Messages(ref string) []MessageState {
	s.lock()
	defer s.unlock()
	p, err := s.parties.find(ref)
	if err != nil {
		return nil
	}
	if p.kind == user {
		p = s.directChat(s.app, p)
	}
	if p == nil {
		return nil
	}
	return mapped(p.messages, func(m *message) MessageState {
		return MessageState{ID: m.id, Type: m.kind, Content: m.content, Recalled: m.recalled}
	})
}

// Requests returns how many requests an endpoint has had, or all of them for [AnyEndpoint].
func (s *Server) Requests(endpoint Endpoint) int {
	s.lock()
	defer s.unlock()
	return s.requests[endpoint]
}

// RowCount returns how many rows the table with that id has.
func (s *Server) RowCount(tableID string) int {
	s.lock()
	defer s.unlock()
	for _, it := range s.items.all {
		for _, t := range it.tables {
			if t.id == tableID {
				return len(t.rows)
			}
		}
	}
	return 0
}
