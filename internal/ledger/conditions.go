package ledger

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/verify"
)

// Conditions is what a document or some records were accepted under, apart from a draft.
// It holds enough to judge them again without the criteria file or the run's log.
type Conditions struct {
	// Criteria is the text of the criteria file, with its variables resolved.
	Criteria       string `json:"criteria,omitempty"`
	CriteriaDigest string `json:"criteria_digest,omitempty"`
	// Entry is the index of the criteria's entry that describes the document, or -1 if none does.
	Entry int `json:"entry,omitempty"`
	// MoreEntries holds the indexes of any further entries that describe it.
	MoreEntries []int `json:"more_entries,omitempty"`
	// Records is set for a watch of records, and Entry is then an index among the criteria's records.
	// It holds what that entry took from files and from the run.
	Records *criteria.Found `json:"records,omitempty"`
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
		// A share that only the log speaks for cannot be read back later either.
		if d.Read.AccessOf(reader).Granted() || request.Confirmed["access"] {
			c.SharedWith = append(c.SharedWith, reader.Who)
		}
	}
	names := map[string]bool{}
	for _, same := range entriesOf(d, result.Outcome) {
		names[same.Name] = true
		if same.Entry != d.Entry && same.Entry >= 0 {
			c.MoreEntries = append(c.MoreEntries, same.Entry)
		}
	}
	for _, check := range result.Outcome.Results {
		if names[check.Deliverable] && len(check.Findings) > 0 && request.Confirmed[check.ID] {
			c.Confirmed[check.ID] = max(c.Confirmed[check.ID], len(check.Findings))
			c.By = request.By
		}
	}
	return c
}

// entriesOf returns the outcomes that are of one document, which are several if several entries describe it.
func entriesOf(d checks.DocumentOutcome, outcome checks.Outcome) []checks.DocumentOutcome {
	return slices.DeleteFunc(slices.Clone(outcome.Documents), func(other checks.DocumentOutcome) bool { return other.Read != d.Read })
}

// standsForOthers reports whether an outcome is the one under which its document is watched. One that has a draft is preferred.
func standsForOthers(d checks.DocumentOutcome, outcome checks.Outcome) bool {
	all := entriesOf(d, outcome)
	withDraft := slices.IndexFunc(all, func(each checks.DocumentOutcome) bool { return each.Draft != nil })
	return all[max(withDraft, 0)].Name == d.Name
}

// updatedBy returns the conditions with what a later acceptance, which had no criteria, adds to them.
func (c Conditions) updatedBy(later Conditions) Conditions {
	readers := slices.Concat(c.SharedWith, later.SharedWith)
	slices.Sort(readers)
	c.SharedWith = slices.Compact(readers)
	c.Part = later.Part
	return c
}

// Request returns the request that judges a watch again. Its criteria have only its own entries. The caller adds a document's texts.
func (c Conditions) Request(d Document, v *verify.Verifier) (verify.Request, error) {
	restored, err := criteria.Restore(c.Criteria, c.CriteriaDigest, v.Providers.Parse)
	if err != nil {
		return verify.Request{}, err
	}
	if c.Records != nil {
		return c.requestForRecords(restored)
	}
	restored.Records = nil // each entry has a watch of its own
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
	restored.Documents = c.withMoreEntries(entry, restored.Documents, d)

	request := d.Request()
	request.Criteria = restored
	request.Skip = c.Skip
	request.AllowHosts = c.AllowHosts
	request.Again = true
	return request, nil
}

// withMoreEntries returns the document's first entry, and then its others. Each of several must name the document itself.
func (c Conditions) withMoreEntries(first criteria.Document, all []criteria.Document, d Document) []criteria.Document {
	entries := []criteria.Document{first}
	for _, i := range c.MoreEntries {
		if i < len(all) {
			entries = append(entries, all[i])
		}
	}
	for i := 0; len(entries) > 1 && i < len(entries); i++ {
		entries[i].URL = d.Link()
	}
	return entries
}
