package receipt

import (
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document/compare"
)

// Document identifies the version of a document that was judged.
type Document struct {
	Provider      string `json:"provider"`
	ID            string `json:"id,omitempty"`
	URL           string `json:"url,omitempty"`
	Title         string `json:"title,omitempty"`
	Revision      string `json:"revision,omitempty"`
	ContentDigest string `json:"content_digest,omitempty"`
	// DraftDigest identifies the draft that it was compared with, if any.
	DraftDigest string `json:"draft_digest,omitempty"`
	// ReadAt is zero if it could not be read. ReadAs is the identity that read it, where reading takes one.
	ReadAt time.Time `json:"read_at,omitzero"`
	ReadAs string    `json:"read_as,omitempty"`
}

// Deliverable is one thing that the run delivered, or was to.
type Deliverable struct {
	// Name is what checks and findings refer to it by.
	Name     string `json:"name"`
	Kind     Kind   `json:"kind"`
	Provider string `json:"provider"`
	// ID is empty if it was not found.
	ID    string `json:"id"`
	URL   string `json:"url,omitempty"`
	Title string `json:"title,omitempty"`
	// To is the chat or the person that a message was for.
	To            string `json:"to,omitempty"`
	Revision      string `json:"revision,omitempty"`
	ContentDigest string `json:"content_digest,omitempty"`
	// Verdict is what the findings about it alone would give.
	Verdict Verdict `json:"verdict"`

	// ToName is what people call To, which may be an id. It is not stored.
	ToName string `json:"-"`
	// Comparison sets the draft beside the document. It holds their whole text, so it is never stored.
	Comparison *compare.Result `json:"-"`
	// BeforeAndAfter, if set, sets the document beside its state before the run.
	BeforeAndAfter func() *compare.Result `json:"-"`
}

// Kind is what a deliverable is.
type Kind string

// The kinds of deliverable.
const (
	KindDocument Kind = "document"
	KindRecords  Kind = "records"
	KindMessage  Kind = "message"
)
