package verify

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/migrate"
	"github.com/acceptcheck/acceptcheck/internal/run/reconcile"
)

// LoadEvidence reads what --save-evidence wrote, in this release or an earlier one.
func (v *Verifier) LoadEvidence(path string) (*evidence.Evidence, error) {
	return v.readEvidence(path, &input.Error{File: path, Cause: "this is not saved evidence", Remedy: "make it with --save-evidence"})
}

// readEvidence returns notEvidence for a file that is something else.
func (v *Verifier) readEvidence(path string, notEvidence error) (*evidence.Evidence, error) {
	sealed, err := readCompact(path, notEvidence)
	if err != nil {
		return nil, err
	}
	saved := v.Printer.Secrets.UnsealJSON(sealed)
	e := new(evidence.Evidence)
	version := gjson.GetBytes(saved, "version").Int()
	switch {
	case version > evidence.Version:
		cause := fmt.Sprintf("the evidence is of version %d, which is newer than this program", version)
		return nil, &input.Error{File: path, Cause: cause, Remedy: "upgrade acceptcheck"}
	case version == evidence.Version:
		err = json.Unmarshal(saved, e)
	default:
		e, err = migrate.EvidenceV1(saved)
	}
	if err != nil || e.Now.IsZero() || slices.Contains(e.Documents, nil) {
		return nil, notEvidence
	}
	var all document.Tally
	for _, d := range e.Documents {
		if err := all.Add(d.Content.Value.Document); err != nil {
			return nil, tooMuchEvidence(path, err)
		}
	}
	return e, nil
}

// WriteEvidence writes a result's evidence for [Verifier.LoadEvidence].
// Secrets are sealed, so that the same ones give the same verdict later.
func (v *Verifier) WriteEvidence(w io.Writer, result Result) error {
	forgetOtherMessages(result)
	var compact bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(result.Evidence); err != nil {
		return err
	}
	return writeIndented(w, v.Printer.Secrets.SealJSON(compact.Bytes()))
}

// forgetOtherMessages drops what was said in the chats beside the delivery, which saved evidence must not spread.
// Links to the platforms' documents stay, since they say which document a message is about.
func forgetOtherMessages(result Result) {
	forget := func(messages []evidence.Message) {
		for i, m := range messages {
			if !result.Outcome.Looked[m.ID] && !m.Own && m.Words.Known() {
				messages[i].Words, messages[i].File, messages[i].MoreFiles = evidence.Fact[string]{}, "", nil
				messages[i].Links = result.Evidence.Parse.DocumentLinks(m.Links)
			}
		}
	}
	for _, read := range result.Evidence.Messages {
		for _, listing := range read.Chats {
			forget(listing.Value)
		}
		for _, listing := range read.Threads {
			forget(listing.Value)
		}
		for _, listing := range read.Replies {
			forget(listing.Value)
		}
		for id, sent := range read.Sent { // among them are the questions that the run answered
			one := []evidence.Message{sent.Value}
			forget(one)
			sent.Value = one[0]
			read.Sent[id] = sent
		}
	}
}

// replay judges saved evidence. It keeps one document's evidence from being passed off as another's.
func (j *job) replay() (Result, error) {
	e := *j.Saved
	e.APICalls, e.Parse = 0, j.parse
	if len(j.Bound) > 0 {
		e.Bound = j.Bound
	}
	if j.Before != nil {
		e.Earlier.Snapshots = j.Before
	}
	for _, d := range e.Documents {
		j.hints.Saved = append(j.hints.Saved, d.Address)
	}
	if len(j.Links) == 0 {
		j.Links = e.Links
	}
	j.hints.ParseGiven = asSaved(j.hints.ParseGiven, &e)
	targets := j.locate(&e).Targets
	isSaved := func(t *reconcile.Target) bool {
		wasLookedFor := t.Origin == reconcile.Missing && (j.Run != nil || len(e.Children) > 0)
		return wasLookedFor || e.Document(t.Ref) != nil
	}
	if len(targets) > 0 && !slices.ContainsFunc(targets, isSaved) {
		asked := cmp.Or(targets[0].Address, "a document")
		return Result{}, fmt.Errorf("the saved evidence is not about %s; save it again, or leave out the link", asked)
	}
	return j.judge(&e)
}

// asSaved lets an address that was given then lead to the document that it led to then.
// A relative path would otherwise name another file in another folder.
func asSaved(parse evidence.Parser, e *evidence.Evidence) evidence.Parser {
	return func(address string) (evidence.Ref, bool) {
		for _, d := range e.Documents {
			if d.Address == address {
				return d.Ref, true
			}
		}
		return parse(address)
	}
}
