package ledger

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Conditions is what a document was accepted under, apart from its draft.
// It holds enough to judge the document again without the criteria file or the run's log.
type Conditions struct {
	// Criteria is the text of the criteria file, with its variables resolved.
	Criteria       string `json:"criteria,omitempty"`
	CriteriaDigest string `json:"criteria_digest,omitempty"`
	// Entry is the index of the criteria's entry that describes the document, or -1 if none does.
	Entry int `json:"entry,omitempty"`
	// Part says that the draft need only stand somewhere in the document.
	Part bool `json:"part,omitempty"`
	// SharedWith lists the readers whom the run shared the document with, and the criteria do not name.
	SharedWith []string `json:"shared_with,omitempty"`
	Skip       []string `json:"skip,omitempty"`
	AllowHosts []string `json:"allow_hosts,omitempty"`
	// Confirmed holds, by check, how many findings it had when a person answered yes to it. By is that person.
	Confirmed map[string]int `json:"confirmed,omitempty"`
	By        string         `json:"by,omitempty"`
}

func conditionsOf(request verify.Request, result verify.Result, d checks.DocumentOutcome) Conditions {
	c := Conditions{
		Criteria:       request.Criteria.Resolved,
		CriteriaDigest: request.Criteria.Digest,
		Entry:          d.Entry,
		Part:           d.Part,
		Skip:           request.Skip,
		AllowHosts:     request.AllowHosts,
		Confirmed:      map[string]int{},
	}
	fromRun := d.Readers[len(d.Want.Readers):] // those of the criteria come first
	for _, reader := range fromRun {
		c.SharedWith = append(c.SharedWith, reader.Who)
	}
	for _, check := range result.Outcome.Results {
		if check.Deliverable != d.Name || len(check.Findings) == 0 {
			continue
		}
		if request.Confirmed[check.ID] {
			c.Confirmed[check.ID] = len(check.Findings)
			c.By = request.By
		}
	}
	return c
}

// updatedBy returns the conditions with what a later acceptance, which had no criteria, adds to them.
func (c Conditions) updatedBy(later Conditions) Conditions {
	readers := slices.Concat(c.SharedWith, later.SharedWith)
	slices.Sort(readers)
	c.SharedWith = slices.Compact(readers)
	c.Part = later.Part
	return c
}

// Request returns the request that judges the document again. Its criteria have one entry. The caller adds the draft.
func (c Conditions) Request(d Document, v *verify.Verifier) (verify.Request, error) {
	restored, err := criteria.Restore(c.Criteria, c.CriteriaDigest, v.Providers.Parse)
	if err != nil {
		return verify.Request{}, err
	}
	var entry criteria.Document
	if c.Entry >= 0 && c.Entry < len(restored.Documents) {
		entry = restored.Documents[c.Entry]
	}
	entry.URL = "" // the request names the document
	entry.DraftMode = criteria.Whole
	if c.Part {
		entry.DraftMode = criteria.Part
	}
	if v.Providers.IsPlatform(d.Provider) { // a file or a web page has no readers
		for _, who := range c.SharedWith {
			entry.Readers = append(entry.Readers, criteria.Reader{Reader: evidence.Reader{Who: who, Can: evidence.View}})
		}
	}
	restored.Documents = []criteria.Document{entry}

	request := d.Request()
	request.Criteria = restored
	request.Skip = c.Skip
	request.AllowHosts = c.AllowHosts
	request.Again = true
	return request, nil
}
