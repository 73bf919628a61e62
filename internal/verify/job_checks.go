package verify

import (
	"maps"
	"slices"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

func (j *job) checkAddresses() error {
	addresses := slices.Clone(j.Links)
	for _, entry := range j.Criteria.Documents {
		if entry.URL != "" && len(j.Links) == 0 {
			addresses = append(addresses, entry.URL)
		}
	}
	for i, address := range addresses {
		ref, _ := j.hints.ParseGiven(address)
		_, holdsRecords := j.hints.ParseGivenRecords(address)
		u, isLink := link.Web(address)
		switch {
		case address == "":
			return phrase.Errorf("a link is empty; check the variable that should hold it")
		case isLink && u.User != nil:
			return phrase.Errorf("the link holds a user name or password, which a receipt would spread; give a link without them")
		case ref.Kind == evidence.KindChat, ref.Kind == evidence.KindMessage:
			return phrase.Errorf("%s is the link of a chat or a message, not of a document; name the chat under notify in the criteria, "+
				"or give the log of the run that sent the message with -r", address)
		case holdsRecords && !ref.MayBeDocument() && i >= len(j.Links):
			return phrase.Errorf("%s holds records, and no document; name it under records in the criteria", address)
		case !holdsRecords && !ref.MayBeDocument():
			return phrase.Errorf("%s is not the link of a document or a table that can be read; copy the link of that itself", address)
		}
	}
	return nil
}

// checkNeedOfRun refuses criteria about a run, if there is none.
func (j *job) checkNeedOfRun() error {
	isAboutRun := func(entry criteria.Records) bool {
		_, isMadeByRun := entry.MadeByRun()
		return isMadeByRun && entry.Made == nil
	}
	needsRun := map[string]bool{
		"trace": j.Criteria.Trace != nil, "result": j.Criteria.Result != nil, "records": slices.ContainsFunc(j.Criteria.Records, isAboutRun),
	}
	for _, id := range slices.Sorted(maps.Keys(needsRun)) {
		if needsRun[id] && j.Run == nil && j.Runs(id) {
			return phrase.Errorf("the criteria have rules under %[1]s, which need the agent's log: give it with -r, or pass --skip %[1]s", id)
		}
	}
	return nil
}

// checkDocuments refuses criteria that name no document, or that ask of a file what only a platform has.
func (j *job) checkDocuments() error {
	isLeftToRun := j.Run != nil && len(j.Links) == 0 && len(j.Criteria.Documents) == 0
	if j.Saved != nil || isLeftToRun {
		return nil
	}
	for _, t := range j.locate(j.newEvidence()).Targets {
		hasNothingToGoBy := j.Run == nil && len(j.Links) == 0 && !t.Want.CanBeSearched()
		if t.Origin == reconcile.Missing && hasNothingToGoBy {
			return phrase.Errorf("no document is named: give its link, a run with -r, or document.url in the criteria (or both title and under)")
		}
		if id := j.needsPlatform(t.Want); id != "" && t.Origin == reconcile.Given && !j.Providers.IsPlatform(t.Ref.Provider) {
			return phrase.Errorf("the criteria ask for %[1]s, which a file or a web page lacks; pass --skip %[1]s to check %[2]s without it",
				id, t.Address)
		}
	}
	return nil
}

// needsPlatform returns the id of a check that an entry asks for, and that only a document on a platform can pass.
// It is "" if there is none.
func (j *job) needsPlatform(want *criteria.Document) string {
	asked := map[string]bool{
		"location": want.Under != nil, "exposure": want.Exposure != nil, "owner": want.Owner != "", "access": len(want.Readers) > 0,
	}
	for _, id := range checks.IDs() {
		if asked[id] && j.Runs(id) {
			return id
		}
	}
	return ""
}
