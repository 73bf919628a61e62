package checks

import (
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

// Finding is one thing that is wrong, or cannot be told.
type Finding struct {
	Code string
	// Status is what it makes of its check. A warning's is Pass.
	Status receipt.Status
	// Message is a clause that can stand in a sentence.
	Message, Where     phrase.Phrase
	Expected, Observed string
	// Unanswered says that it is unknown because of a call that got no answer.
	Unanswered bool
	Next       Advice
	// otherwise is the advice once a person has answered no to an unknown.
	otherwise Advice
}

// Advice is the step that a finding calls for.
type Advice struct {
	Action  receipt.Action
	Message phrase.Phrase
	From    int
	Who     string
}

func (f *Finding) at(where phrase.Phrase) *Finding {
	f.Where = where
	return f
}

// excerptLength keeps what a receipt quotes short.
const excerptLength = 160

func excerpt(text string) phrase.Phrase { return phrase.Excerpt(text, excerptLength) }

func (f *Finding) shows(expected, observed string) *Finding {
	f.Expected, f.Observed = expected, observed
	return f
}

func (f *Finding) then(action receipt.Action, message phrase.Phrase) *Finding {
	f.Next = Advice{Action: action, Message: message}
	return f
}

// maxAlike is how many findings of one code and status a check lists. The rest are counted.
const maxAlike = 20

// report collects what one check finds.
type report struct {
	id        string
	findings  []*Finding
	counts    map[likeness]int
	tallied   int
	seen      []Sighting
	omissions []Omission
	abstained bool
}

type likeness struct {
	code   string
	status receipt.Status
}

func (r *report) add(status receipt.Status, code string, message phrase.Phrase) *Finding {
	finding := &Finding{Code: code, Status: status, Message: message}
	r.findings = append(r.findings, finding)
	return finding
}

// overflows counts a finding that there is no room to list, before the work of describing it, and reports whether it did.
// It goes by what earlier findings came to, so that a certain fault is never dropped behind doubtful ones.
func (r *report) overflows(status receipt.Status, code string) bool {
	r.tally()
	kind := likeness{code, status}
	if r.counts[kind] < maxAlike {
		return false
	}
	r.counts[kind]++
	return true
}

// tally counts the findings added since it last did, and drops those past the limit.
func (r *report) tally() {
	if r.counts == nil {
		r.counts = map[likeness]int{}
	}
	fresh := r.findings[r.tallied:]
	r.findings = r.findings[:r.tallied]
	for _, finding := range fresh {
		kind := likeness{finding.Code, finding.Status}
		if r.counts[kind]++; r.counts[kind] <= maxAlike {
			r.findings = append(r.findings, finding)
		}
	}
	r.tallied = len(r.findings)
}

func (r *report) all() []*Finding {
	r.tally()
	all := r.findings
	for _, finding := range r.findings {
		if more := r.counts[likeness{finding.Code, finding.Status}] - maxAlike; more > 0 {
			delete(r.counts, likeness{finding.Code, finding.Status})
			all = append(all, &Finding{Code: finding.Code, Status: finding.Status, Unanswered: finding.Unanswered, Message: phrase.Of("and %d more like these", more)})
		}
	}
	return all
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
	return r.add(receipt.Unknown, code, message).then(receipt.Confirm,
		phrase.Of("Ask a person to look, since %s. Record the answer with --confirm %s=yes (or no) --by NAME.", message, r.id))
}

// unreadable reports a fact that could not be read, with the step that its cause calls for.
func (r *report) unreadable(what phrase.Phrase, why *evidence.Problem) *Finding {
	return r.unknown("unreadable", phrase.Of("%s could not be read: %s", what, why.Phrase())).because(why)
}

// because advises what would cure a problem, if anything would.
func (f *Finding) because(why *evidence.Problem) *Finding {
	switch {
	case why.Cause == evidence.NoScope:
		f.then(receipt.GrantScope, phrase.Of("Ask an administrator to give the app the scope %s, then verify again.", strings.Join(why.Scopes, " | ")))
	case why.Passing():
		f.then(receipt.Wait, phrase.Of("Verify again in a few minutes. Do not run the agent again."))
	case why.Cause == evidence.Setup:
		f.then(receipt.FixSetup, phrase.Of("Mend the settings, since %s. Then verify again.", why.Phrase()))
	case why.Cause == evidence.Quota || why.Cause == evidence.Credentials:
		f.then(receipt.FixSetup, phrase.Of("Mend the app's set-up, since %s. Then verify again.", why.Phrase()))
	}
	return f
}

func (r *report) saw(source receipt.Source, detail phrase.Phrase) {
	r.seen = append(r.seen, Sighting{source, detail})
}

// omit notes a part of the check, such as "rule", that the verdict does not cover.
func (r *report) omit(part string, reason phrase.Phrase) {
	r.omissions = append(r.omissions, Omission{r.id + "." + part, reason})
}

// abstain lists the whole check as not checked.
func (r *report) abstain(reason phrase.Phrase) {
	r.omissions, r.abstained = append(r.omissions, Omission{r.id, reason}), true
}

// place names a block, and the section that it stands in.
func place(section string, block int) phrase.Phrase {
	if section == "" {
		return phrase.Of("block %d", block)
	}
	return phrase.Of("section %q, block %d", phrase.Excerpt(section, 40), block)
}
