package ledger

import (
	"cmp"
	"path/filepath"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Document says where a delivery is, whatever the working folder.
type Document struct {
	// Kind is [receipt.KindRecords] for a table, and empty for a document proper.
	Kind     receipt.Kind `json:"kind,omitempty"`
	Provider string       `json:"provider"`
	// ID is a platform's id, an absolute path, or a web address.
	ID  string `json:"id"`
	URL string `json:"url,omitempty"`
}

// DocumentOf says where a verified document is. Its ID is empty if that is not known.
func DocumentOf(d checks.DocumentOutcome) Document {
	return Document{Provider: d.Ref.Provider, ID: d.Read.ID, URL: verify.LinkOf(d)}
}

// IsRecords reports whether it holds records, and no text.
func (d Document) IsRecords() bool { return d.Kind == receipt.KindRecords }

// Link returns what a person opens.
func (d Document) Link() string { return cmp.Or(d.URL, d.ID) }

// Ref returns the ref that leads straight to the document.
func (d Document) Ref() evidence.Ref {
	return evidence.Ref{Provider: d.Provider, Kind: evidence.KindDocument, ID: d.ID}
}

// Request returns a request that names the document. Its link tells a provider which of its sites is meant.
func (d Document) Request() verify.Request {
	request := verify.NewRequest(d.Link())
	request.Known = map[string]evidence.Ref{d.Link(): d.Ref()}
	return request
}

// Reading identifies the version of a document that was seen when its body was read.
type Reading struct {
	// At is when the body was read, and Modified when the provider said that it was last edited.
	At       time.Time `json:"at"`
	Modified time.Time `json:"modified,omitzero"`
	Title    string    `json:"title,omitempty"`
	Revision string    `json:"revision,omitempty"`
	// Digest identifies what the body said.
	Digest string `json:"digest,omitempty"`
	// Embeds says that the body can change while Modified stays the same.
	Embeds bool `json:"embeds,omitempty"`
	// Cited is when the citations were read and found good enough. It is zero if they were not.
	Cited time.Time `json:"cited,omitzero"`
}

// ReadingOf returns what a verification saw of its nth document. It is the zero Reading if the body was not read.
func ReadingOf(result verify.Result, n int) Reading {
	d := result.Outcome.Documents[n]
	content := d.Read.Content
	if !content.Known() {
		return Reading{}
	}
	r := Reading{
		At:       result.Evidence.Now.Truncate(time.Second),
		Modified: d.Read.Meta.Value.Modified,
		Title:    content.Value.Title,
		Revision: content.Value.Revision,
		Embeds:   content.Value.Embeds,
		Digest:   result.Receipt.Deliverables[n].ContentDigest, // a receipt lists the documents first, in the same order
	}
	for _, citations := range result.Outcome.Of("citations") {
		isGoodEnough := citations.Advisory || citations.Status == receipt.Pass
		if citations.Deliverable == d.Name && isGoodEnough {
			r.Cited = r.At
		}
	}
	return r
}

// Same reports whether two readings saw one version of a document.
func (r Reading) Same(other Reading) bool {
	return r.Revision == other.Revision && r.Digest == other.Digest && r.Title == other.Title
}

// Acceptance says that a document, or some records, were accepted as they then stood.
type Acceptance struct {
	Document Document `json:"document"`
	Task     string   `json:"task,omitempty"`
	Intent   string   `json:"intent,omitempty"`
	Reading  Reading  `json:"reading"`
	// Where says, for people, which rows of a table were accepted. It is empty for all of them.
	Where string `json:"where,omitempty"`
	// Until is when the watch ends. It is zero for one that lasts until it is forgotten.
	Until time.Time `json:"until,omitzero"`
	// By is the person who took an edited text as the accepted one. It is empty for the acceptance of a delivery.
	By string `json:"by,omitempty"`
}

func (a Acceptance) hasEnded() bool { return !a.Until.IsZero() && !time.Now().Before(a.Until) }

// Texts is the draft, if there was one, and the content that was accepted.
type Texts struct {
	Draft   *document.Document
	Content document.Document
}

// Watch is a document, or some records, that reverify keeps checking, under a task's latest acceptance of it.
//
// A delivery of several documents starts a watch on each, and from then on each is judged by itself.
// A document that two tasks accepted has two watches. A watch ends when its time is up, or its document is forgotten.
type Watch struct {
	Acceptance
	// Last is the latest look that judged it under its own conditions. Before the first, it stands for the acceptance itself.
	Last Look `json:"-"`
	// Latest is the latest look of any command, without its alerts. A verification may have had other criteria.
	Latest Look `json:"last_look"`

	// id is the acceptance's row.
	id int64
	// selection is empty for a document. See [namedRecords].
	selection string
}

// Name is what people know the document by.
func (w Watch) Name() string { return cmp.Or(w.Last.Reading.Title, ShortID(w.Document.ID)) }

// ShortID returns an id as it stands in for a title. Of a file's path that is the last part.
func ShortID(id string) string {
	if filepath.IsAbs(id) {
		return filepath.Base(id)
	}
	return id
}
