package ledger

import (
	"cmp"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Document says where a delivery is, whatever the working folder.
type Document struct {
	Provider string `json:"provider"`
	// ID is a platform's id, an absolute path, or a web address.
	ID  string `json:"id"`
	URL string `json:"url,omitempty"`
}

// DocumentOf says where a verified document is. Its ID is empty if that is not known.
func DocumentOf(d checks.DocumentOutcome) Document {
	return Document{Provider: d.Ref.Provider, ID: d.Read.ID, URL: verify.LinkOf(d)}
}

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

// Reading is what was seen when a document's body was read.
type Reading struct {
	At       time.Time `json:"at"`
	Modified time.Time `json:"modified,omitzero"`
	Title    string    `json:"title,omitempty"`
	Revision string    `json:"revision,omitempty"`
	Digest   string    `json:"digest,omitempty"`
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
		At: result.Evidence.Now.Truncate(time.Second), Modified: d.Read.Meta.Value.Modified,
		Title: content.Value.Title, Revision: content.Value.Revision, Digest: result.Receipt.Deliverables[n].ContentDigest,
	}
	for _, citations := range result.Outcome.Of("citations") {
		if citations.Deliverable == d.Name && (citations.Advisory || citations.Status == receipt.Pass) {
			r.Cited = r.At
		}
	}
	return r
}

// Same reports whether two readings saw one version of a document.
func (r Reading) Same(other Reading) bool {
	return r.Revision == other.Revision && r.Digest == other.Digest && r.Title == other.Title
}

// Acceptance says that a document was accepted as it then stood.
type Acceptance struct {
	Document Document `json:"document"`
	Task     string   `json:"task,omitempty"`
	Intent   string   `json:"intent,omitempty"`
	Reading  Reading  `json:"reading"`
}

// Texts is the draft, if there was one, and the content that was accepted.
type Texts struct {
	Draft   *document.Document
	Content document.Document
}

// Look is what reverify found when it last looked at a document.
type Look struct {
	// Since is when the verdict and the findings were first as they are.
	Since   time.Time       `json:"since"`
	Verdict receipt.Verdict `json:"verdict"`
	// Findings is a digest of the findings that decide, and Summary the receipt's. An accepted look has neither.
	Findings string `json:"findings,omitempty"`
	Summary  string `json:"summary,omitempty"`
	// Reading is the last in which the body could be read.
	Reading Reading `json:"reading"`
	// BodyPassed says that nothing has been held against the body since that reading.
	BodyPassed bool `json:"sound,omitempty"`
}

// Watch is a task's latest acceptance of a document, and the latest look since.
type Watch struct {
	Acceptance
	Last Look `json:"last_look"`

	id int64
}

// Name is what people know the document by.
func (w Watch) Name() string { return cmp.Or(w.Last.Reading.Title, w.Document.ID) }
