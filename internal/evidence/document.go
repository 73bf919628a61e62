package evidence

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document"
)

// Document is what a provider found when it read one document.
type Document struct {
	// Ref is what was asked for. It may be a page that shows the document.
	Ref Ref `json:"ref"`
	// Address is the link, id or path that Ref was made from. Providers leave it to their caller.
	Address string `json:"address,omitempty"`
	// ID is the document's own id. It is empty if a page could not be followed.
	ID string `json:"id,omitempty"`
	// ReadAs is the identity that read it: "app" or "user". It is empty where reading takes none.
	ReadAs string `json:"read_as,omitempty"`
	// IsOptional says that its platform need not be set up. Without credentials, what only the log names there counts by the log.
	IsOptional bool `json:"is_optional,omitempty"`
	// IsRow says that it is the page of a table's row, which need not have a body.
	IsRow bool `json:"is_row,omitempty"`
	// Losses is what the platform does not keep of a draft.
	Losses document.Losses `json:"losses,omitzero"`

	// HoldsRecords says that the page shows a table, and no document. Its content is then unsupported.
	HoldsRecords bool `json:"holds_records,omitempty"`

	Content Fact[Snapshot] `json:"content,omitzero"`
	Meta    Fact[Meta]     `json:"meta,omitzero"`
	// Node is the page that shows the document. It is absent if there is none.
	Node Fact[Node] `json:"node,omitzero"`
	// EditedByOther says that its last edit is known not to be by the identity that read it.
	EditedByOther bool `json:"edited_by_other,omitempty"`

	// People holds the readers and the owner that were asked about, by the name that was given.
	People  Parties        `json:"people,omitempty"`
	Readers []ReaderAccess `json:"readers,omitempty"`
	// AnybodyElse says whether anybody but the identity that reads can open the document.
	// It is nil where that was not asked, or makes no sense, as for a file.
	AnybodyElse *Access        `json:"anybody_else,omitempty"`
	Exposure    Fact[Exposure] `json:"exposure,omitzero"`
}

// Is reports whether ref is known to name the document or its page.
func (d *Document) Is(ref Ref) bool {
	if ref.ID == "" || ref.Provider != d.Ref.Provider {
		return false
	}
	return ref.ID == d.Ref.ID || ref.ID == d.ID || ref.ID == d.Node.Value.ID
}

// OwnRef returns the ref of the document itself, whatever page or path led to it.
func (d *Document) OwnRef() Ref {
	return Ref{Provider: d.Ref.Provider, Kind: KindDocument, ID: cmp.Or(d.ID, d.Ref.ID)}
}

// IsNotSetUp reports whether the document went unread only because its optional platform has no credentials that work.
func (d *Document) IsNotSetUp() bool {
	cause := d.Content.Why().Cause
	return d.IsOptional && (cause == NoCredentials || cause == Credentials)
}

// Summary says whether the document exists, and what it is called.
func (d *Document) Summary() Fact[Meta] {
	meta := Meta{ID: cmp.Or(d.Meta.Value.ID, d.ID), Title: d.Content.Value.Title}
	return Fact[Meta]{State: d.Content.State, Value: meta, Problem: d.Content.Problem}
}

// Snapshot is a document's content at one revision.
type Snapshot struct {
	document.Document
	Revision string `json:"revision,omitempty"`
	// Embeds says that it shows content which is kept elsewhere. An edit of that moves neither its revision nor its time.
	Embeds bool `json:"embeds,omitempty"`
	// Unread lists why embedded content that could have been read was not.
	Unread []*Problem `json:"unread,omitempty"`
}

// DigestPrefix begins a revision that is only a digest of the content, on a platform that has no revisions.
const DigestPrefix = "digest:"

// IsKept reports whether the platform keeps the content under its revision, so that it can be restored from there.
func (s Snapshot) IsKept() bool {
	return s.Revision != "" && !strings.HasPrefix(s.Revision, DigestPrefix)
}

// Meta is what is known about a document without reading it.
type Meta struct {
	ID    string `json:"id,omitempty"`
	Title string `json:"title,omitempty"`
	URL   string `json:"url,omitempty"`
	// Owner and Editor are the ids of its owner, and of whoever edited it last.
	Owner    string    `json:"owner,omitempty"`
	Editor   string    `json:"editor,omitempty"`
	Created  time.Time `json:"created,omitzero"`
	Modified time.Time `json:"modified,omitzero"`
}

// Node is a page in a tree, such as a wiki.
type Node struct {
	ID string `json:"id"`
	// Parent is the id of the page above it. It is empty at the top of the tree.
	Parent string `json:"parent,omitempty"`
}

// Entry is a document in a folder or under a page.
type Entry struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Shortcut says that the document itself is elsewhere.
	Shortcut bool `json:"shortcut,omitempty"`
}

// Lists reports whether the document with that id itself stands among the entries.
func Lists(entries []Entry, id string) bool {
	return slices.ContainsFunc(entries, func(entry Entry) bool { return entry.ID == id && !entry.Shortcut })
}

// Party is the person or the chat that a name led to.
type Party struct {
	ID     string `json:"id"`
	IsChat bool   `json:"is_chat,omitempty"`
	// Thread is set if the name was that of one thread in the chat. It is as [Message.Thread].
	Thread string `json:"thread,omitempty"`
}

// Parties holds people and chats by the name that was given. An id that could not be confirmed is unreadable, with itself as its value.
type Parties map[string]Fact[Party]

// Same reports whether two names are known to stand for one person or chat.
func (p Parties) Same(a, b string) bool {
	id := func(name string) string { return cmp.Or(p[name].Value.ID, name) }
	return a != "" && (strings.EqualFold(a, b) || id(a) == id(b))
}
