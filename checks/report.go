package checks

import (
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// maxAlike is how many findings of one code and status a check lists. The rest are counted.
const maxAlike = 20

// report collects what one check finds about one subject.
type report struct {
	check       Check
	deliverable string
	// required holds, by id, the results of the checks that this one requires.
	required map[string][]Result

	findings  []*Finding
	seen      []Observation
	omissions []Omission
	landed    map[int]receipt.Landed
	abstained bool

	// counts holds how many findings of each kind there were, listed or not. It covers findings[:counted].
	counts  map[findingKind]int
	counted int
}

type findingKind struct {
	code   string
	status receipt.Status
	// deliverable keeps a fault in one from being counted away behind those in another.
	deliverable string
}

func kindOf(f *Finding) findingKind {
	return findingKind{code: f.Code, status: f.Status, deliverable: f.Deliverable}
}

func (r *report) add(status receipt.Status, code string, message phrase.Phrase) *Finding {
	finding := &Finding{Code: code, Status: status, Stage: r.check.Stage, Deliverable: r.deliverable, Message: message}
	r.findings = append(r.findings, finding)
	return finding
}

func (r *report) fail(code string, message phrase.Phrase) *Finding {
	return r.add(receipt.Fail, code, message)
}

func (r *report) warn(code string, message phrase.Phrase) *Finding {
	return r.add(receipt.Pass, code, message)
}

func (r *report) notRun(code string, message phrase.Phrase) *Finding {
	return r.add(receipt.NotRun, code, message)
}

// unknown reports what cannot be told, and by default leaves it to a person.
func (r *report) unknown(code string, message phrase.Phrase) *Finding {
	return r.add(receipt.Unknown, code, message).advise(r.askPerson(message))
}

func (r *report) askPerson(why phrase.Phrase) Advice {
	ask := phrase.Of("Ask a person to look, since %s. Record the answer with --confirm %s=yes (or no) --by NAME.", why, r.check.ID)
	return Advice{Action: receipt.Confirm, Message: ask}
}

// unreadable reports a fact that could not be read, with the step that its cause calls for.
func (r *report) unreadable(what phrase.Phrase, why *evidence.Problem) *Finding {
	return r.unknown("unreadable", couldNotRead(what, why)).because(why)
}

func (r *report) saw(source receipt.Source, detail phrase.Phrase) {
	r.seen = append(r.seen, Observation{Source: source, Detail: detail})
}

// noteLanded records whether the read-back shows the effect of a call.
func (r *report) noteLanded(call int, landed receipt.Landed) {
	if r.landed == nil {
		r.landed = map[int]receipt.Landed{}
	}
	r.landed[call] = landed
}

// omit notes a part of the check, such as "rule", that the verdict does not cover.
func (r *report) omit(part string, reason phrase.Phrase) {
	r.omissions = append(r.omissions, Omission{ID: r.check.ID + "." + part, Deliverable: r.deliverable, Reason: reason})
}

// abstain lists the whole check as not checked.
func (r *report) abstain(reason phrase.Phrase) {
	r.omissions = append(r.omissions, Omission{ID: r.check.ID, Deliverable: r.deliverable, Reason: reason})
	r.abstained = true
}

// countIfFull counts a finding that there is no room to list, and reports whether it did. That spares the work of describing it.
// It goes by what earlier findings came to, so that a certain fault is never dropped behind doubtful ones.
func (r *report) countIfFull(status receipt.Status, code string) bool {
	r.count()
	kind := findingKind{code: code, status: status, deliverable: r.deliverable}
	if r.counts[kind] < maxAlike {
		return false
	}
	r.counts[kind]++
	return true
}

// count counts the findings that were added since it last did, and drops those past the limit.
func (r *report) count() {
	if r.counts == nil {
		r.counts = map[findingKind]int{}
	}
	fresh := r.findings[r.counted:]
	r.findings = r.findings[:r.counted]
	for _, finding := range fresh {
		r.counts[kindOf(finding)]++
		if r.counts[kindOf(finding)] <= maxAlike {
			r.findings = append(r.findings, finding)
		}
	}
	r.counted = len(r.findings)
}

// all returns the findings, and for each kind that had too many, one more that counts the rest.
func (r *report) all() []*Finding {
	r.count()
	all := r.findings
	for _, finding := range r.findings {
		more := r.counts[kindOf(finding)] - maxAlike
		if more <= 0 {
			continue
		}
		delete(r.counts, kindOf(finding))
		all = append(all, &Finding{
			Code: finding.Code, Status: finding.Status, Stage: finding.Stage, Deliverable: finding.Deliverable,
			Unanswered: finding.Unanswered, NoProvider: finding.NoProvider, Unwritten: finding.Unwritten,
			Message: phrase.Of("and %d more like these", more),
		})
	}
	return all
}
