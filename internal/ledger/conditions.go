package ledger

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Conditions is what a document was accepted under, apart from its draft.
type Conditions struct {
	// Criteria is the criteria file with its variables resolved. Entry is the index of the entry that describes the document, or -1.
	Criteria       string `json:"criteria,omitempty"`
	CriteriaDigest string `json:"criteria_digest,omitempty"`
	Entry          int    `json:"entry,omitempty"`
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

func conditionsOf(request verify.Request, result verify.Result, d checks.DocumentOutcome) Conditions {
	c := Conditions{
		Criteria: request.Criteria.Resolved, CriteriaDigest: request.Criteria.Digest, Entry: d.Entry, Part: d.Part,
		Skip: request.Skip, AllowHosts: request.AllowHosts, Confirmed: map[string]int{},
	}
	for _, reader := range d.Readers[len(d.Want.Readers):] {
		c.SharedWith = append(c.SharedWith, reader.Who)
	}
	for _, check := range result.Outcome.Results {
		if request.Confirmed[check.ID] && check.Deliverable == d.Name && len(check.Findings) > 0 {
			c.Confirmed[check.ID], c.By = len(check.Findings), request.By
		}
	}
	return c
}

// keeping returns conditions that had no criteria, under the criteria of an earlier acceptance.
func (c Conditions) keeping(earlier Conditions) Conditions {
	earlier.Part = c.Part
	earlier.SharedWith = slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier.SharedWith, c.SharedWith))))
	return earlier
}

// Request returns the request that judges the document again. Its criteria have one entry, and it lacks only the draft.
func (c Conditions) Request(d Document, v *verify.Verifier) (verify.Request, error) {
	restored, err := criteria.Restore(c.Criteria, c.CriteriaDigest, v.Providers.Parse)
	if err != nil {
		return verify.Request{}, err
	}
	var entry criteria.Document
	if c.Entry >= 0 && c.Entry < len(restored.Documents) {
		entry = restored.Documents[c.Entry]
	}
	entry.URL, entry.DraftMode = "", criteria.Whole
	if c.Part {
		entry.DraftMode = criteria.Part
	}
	for _, who := range c.SharedWith {
		if v.Providers.IsPlatform(d.Provider) { // a file or a web page has no readers
			entry.Readers = append(entry.Readers, criteria.Reader{Reader: evidence.Reader{Who: who, Can: evidence.View}})
		}
	}
	restored.Documents = []criteria.Document{entry}
	request := d.Request()
	request.Criteria, request.Skip, request.Again, request.AllowHosts = restored, c.Skip, true, c.AllowHosts
	return request, nil
}
