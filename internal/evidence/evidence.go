// Package evidence is where providers and checks meet: plain facts about the
// outside world that can be saved, and judged again later.
package evidence

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// Version is the format version of saved evidence.
const Version = 1

// Evidence is all that one round of reads found.
type Evidence struct {
	Version int `json:"version"`
	// Now is when the reads began. Checks have no other clock.
	Now    time.Time `json:"now"`
	Target Target    `json:"target,omitzero"`

	Document Fact[Snapshot] `json:"document,omitzero"`
	Meta     Fact[Meta]     `json:"meta,omitzero"`
	// Node is the document's wiki page, and absent if it has none.
	Node Fact[Node] `json:"node,omitzero"`
	// Siblings lists what stands directly under the parent that the criteria name.
	Siblings Fact[[]Entry] `json:"siblings,omitzero"`
	// Bound is the document that the ledger already holds for the run's intent.
	Bound string `json:"bound,omitempty"`
	// Others holds, by token, that document and further ones that the run created.
	Others map[string]Fact[Meta] `json:"others,omitempty"`
	// Resolved maps wiki tokens that the run, the draft or the text names to their documents' ids.
	Resolved map[string]Fact[string] `json:"resolved,omitempty"`

	Sharing Sharing `json:"sharing,omitzero"`
	// Parties holds the people and chats that were looked up, by the name that was given.
	Parties map[string]Fact[Party] `json:"parties,omitempty"`
	Talk    Talk                   `json:"talk,omitzero"`
	Sources Sources                `json:"sources,omitzero"`

	APICalls int `json:"api_calls"`
}

// The providers.
const (
	Feishu = "feishu"
	File   = "file"
	Web    = "web"
)

// Target says which document was looked for. It is zero when nothing names or asks for one.
type Target struct {
	Provider string `json:"provider,omitempty"`
	// Address is the link, token or path as it was given. It is empty if no document was found to read.
	Address string `json:"address,omitempty"`
	// ID is the document's id once that is known.
	ID string `json:"id,omitempty"`
	// Searched says that it was found by its title under its parent.
	Searched bool `json:"searched,omitempty"`
	// ReadAs is "app" or "user" for a Feishu document.
	ReadAs string `json:"read_as,omitempty"`
}

// Snapshot is a document at one revision.
type Snapshot struct {
	document.Document
	Revision string `json:"revision,omitempty"`
	// Unread lists why embedded content that could have been read was not.
	Unread []*Problem `json:"unread,omitempty"`
}

// Meta is what is known about a document without reading it.
type Meta struct {
	ID       string    `json:"id,omitempty"`
	Title    string    `json:"title,omitempty"`
	URL      string    `json:"url,omitempty"`
	Owner    string    `json:"owner,omitempty"`
	Created  time.Time `json:"created,omitzero"`
	Modified time.Time `json:"modified,omitzero"`
}

// Node is a wiki page.
type Node struct {
	Token  string   `json:"token"`
	Space  string   `json:"space"`
	Parent string   `json:"parent,omitempty"`
	Object link.Ref `json:"object"`
}

// Entry is a document in a folder or under a wiki page.
type Entry struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Shortcut says that the document itself is elsewhere.
	Shortcut bool `json:"shortcut,omitempty"`
}

// DocumentID returns the id of the document that a docx or wiki token leads to, as far as that is known.
func (e *Evidence) DocumentID(token string) string {
	if e.Node.Known() && token == e.Node.Value.Token {
		return e.Node.Value.Object.Token
	}
	if resolved := e.Resolved[token]; resolved.Known() {
		return resolved.Value
	}
	return token
}

// SameParty reports whether two names are known to stand for one person or chat.
func (e *Evidence) SameParty(a, b string) bool {
	id := func(name string) string { return cmp.Or(e.Parties[name].Value.ID, name) }
	return a != "" && (strings.EqualFold(a, b) || id(a) == id(b))
}

// IsTarget reports whether an id or link names the target.
func (e *Evidence) IsTarget(address string) bool {
	if address != "" && address == e.Target.Address {
		return true
	}
	ref, ok := link.ParseOrToken(address)
	if !ok {
		return false
	}
	given, _ := link.ParseOrToken(e.Target.Address)
	return ref.Token == given.Token || e.DocumentID(ref.Token) == e.Target.ID
}

// UnresolvedIn returns why it is not known whether one of the links leads to the target, or nil if none can.
func (e *Evidence) UnresolvedIn(links []string) *Problem {
	isWiki := func(address string) bool { ref, _ := link.Parse(address); return ref.Kind == link.Wiki }
	if e.Node.State == Unreadable && slices.ContainsFunc(links, isWiki) {
		return e.Node.Problem
	}
	return nil
}

// ObjectID returns the token in a platform's link, or "" for any other address.
func ObjectID(address string) string {
	ref, _ := link.ParseOrToken(address)
	return ref.Token
}

// Identify is [ObjectID], but gives a wiki page's document.
func (e *Evidence) Identify(address string) string {
	if id := ObjectID(address); id != "" {
		return e.DocumentID(id)
	}
	return ""
}

// Losses returns what the target's platform does not keep of a draft.
func (e *Evidence) Losses() document.Losses {
	if e.Target.Provider == File {
		return document.Losses{}
	}
	return document.Converted
}
