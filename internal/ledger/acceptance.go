package ledger

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/access"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Document says where a delivery is, whatever the working folder.
type Document struct {
	Provider string `json:"provider"`
	// ID is a Feishu id, an absolute path, or a web address.
	ID  string `json:"id"`
	URL string `json:"url,omitempty"`
}

// DocumentOf returns the document that a verification was about. Its ID is empty if that is not known.
func DocumentOf(result verify.Result) Document {
	target, described := result.Evidence.Target, result.Receipt.Document
	if described == nil {
		return Document{}
	}
	d := Document{Provider: target.Provider, URL: described.URL}
	switch target.Provider {
	case evidence.Feishu:
		d.ID = target.ID
	case evidence.Web:
		d.ID = target.Address
	default:
		d.ID, _ = filepath.Abs(target.Address) // without a working folder it is not known
	}
	return d
}

// Link returns what a person opens.
func (d Document) Link() string { return cmp.Or(d.URL, d.ID) }

// Address returns what leads straight to the document: for a wiki page its own link, which spares a slow look-up.
func (d Document) Address() string {
	if u, ok := link.Web(d.URL); ok && d.Provider == evidence.Feishu && link.IsFeishuHost(u.Hostname()) {
		return "https://" + u.Host + "/docx/" + d.ID
	}
	return d.ID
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

// ReadingOf returns the zero Reading if the body was not read.
func ReadingOf(result verify.Result) Reading {
	e, d := result.Evidence, result.Receipt.Document
	if !e.Document.Known() {
		return Reading{}
	}
	r := Reading{At: e.Now.Truncate(time.Second), Modified: e.Meta.Value.Modified, Title: d.Title, Revision: d.Revision, Digest: d.ContentDigest}
	if slices.ContainsFunc(result.Receipt.Checks, func(c receipt.Check) bool { return c.ID == "citations" && (c.Advisory || c.Status == receipt.Pass) }) {
		r.Cited = r.At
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

// Terms is what a document was accepted under, apart from its draft.
type Terms struct {
	// Criteria is the criteria file with its variables resolved.
	Criteria       string `json:"criteria,omitempty"`
	CriteriaDigest string `json:"criteria_digest,omitempty"`
	// Part says that the draft need only stand somewhere in the document.
	Part bool `json:"part,omitempty"`
	// SharedWith lists the readers that came from the run.
	SharedWith []string `json:"shared_with,omitempty"`
	Skip       []string `json:"skip,omitempty"`
	AllowHosts []string `json:"allow_hosts,omitempty"`
	// Confirmed holds, by check, how many findings it had when By answered yes to it.
	Confirmed map[string]int `json:"confirmed,omitempty"`
	By        string         `json:"by,omitempty"`
}

func termsOf(request verify.Request, result verify.Result) Terms {
	c := request.Criteria
	t := Terms{
		Criteria: c.Resolved, CriteriaDigest: c.Digest, Part: result.Outcome.Part,
		Skip: request.Skip, AllowHosts: request.AllowHosts, Confirmed: map[string]int{},
	}
	for _, reader := range access.Readers(c, request.Run, result.Evidence)[len(c.Document.Readers):] {
		t.SharedWith = append(t.SharedWith, reader.Who)
	}
	for _, check := range result.Receipt.Checks {
		if request.Confirmed[check.ID] && len(check.Findings) > 0 {
			t.Confirmed[check.ID], t.By = len(check.Findings), request.By
		}
	}
	return t
}

// keeping returns terms that had no criteria under those of an earlier acceptance.
func (t Terms) keeping(earlier Terms) Terms {
	earlier.Part = t.Part
	earlier.SharedWith = slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier.SharedWith, t.SharedWith))))
	return earlier
}

// Request returns the request that judges the document again. It lacks only the draft.
func (t Terms) Request(d Document) (verify.Request, error) {
	c, err := criteria.Restore(t.Criteria, t.CriteriaDigest)
	if err != nil {
		return verify.Request{}, err
	}
	if c.Document.DraftMode = "whole"; t.Part {
		c.Document.DraftMode = "part"
	}
	for _, who := range t.SharedWith {
		if d.Provider == evidence.Feishu {
			c.Document.Readers = append(c.Document.Readers, criteria.Reader{Who: who, Can: evidence.View})
		}
	}
	return verify.Request{Input: checks.Input{Criteria: c, Skip: t.Skip, Again: true}, Address: d.Address(), AllowHosts: t.AllowHosts}, nil
}

// Texts is the draft, if there was one, and the content that was accepted.
type Texts struct {
	Draft   *document.Document
	Content document.Document
}

// Look is what reverify found.
type Look struct {
	// Since is when the verdict and the findings were first as they are.
	Since   time.Time       `json:"since"`
	Verdict receipt.Verdict `json:"verdict"`
	// Findings is a digest of the findings that decide, and Summary the receipt's. An accepted look has neither.
	Findings string `json:"findings,omitempty"`
	Summary  string `json:"summary,omitempty"`
	// Reading is the last in which the body could be read, and Sound says that nothing has been held against it.
	Reading Reading `json:"reading"`
	Sound   bool    `json:"sound,omitempty"`
}

// Watch is a task's latest acceptance of a document, and the latest look since.
type Watch struct {
	Acceptance
	Last Look `json:"last_look"`

	id int64
}

// Name is what people know the document by.
func (w Watch) Name() string { return cmp.Or(w.Last.Reading.Title, w.Document.ID) }
