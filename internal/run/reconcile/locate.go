package reconcile

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Deliverables is the documents and the tables that a task is about.
type Deliverables struct {
	*Log
	Targets []*Target
	// Excess counts the documents and the tables past [MaxDeliverables], which are not read.
	Excess int
	// LeftOut lists the entries of the criteria that are about none of the given links.
	LeftOut []*criteria.Document
	Tables  []*Table

	parseRecords evidence.Parser
	// shares holds the indexes of the calls that share something.
	shares []int
	// began is when the run started. It is zero if that is not known.
	began time.Time
	// parseGiven is [Hints.ParseGiven].
	parseGiven evidence.Parser
}

// Hints is what [Locate] needs to know and cannot work out.
type Hints struct {
	// ParseGiven recognises the addresses that the user gave, which may also be files and web pages.
	ParseGiven evidence.Parser
	// ParseRecords recognises the addresses of records on platforms, and ParseGivenRecords also those in files.
	ParseRecords, ParseGivenRecords evidence.Parser
	// ClaimsDocument says that the reply claims to have saved a document.
	ClaimsDocument bool
	// Saved lists the documents of saved evidence. They are the task's if it names none itself.
	Saved []string
}

// Locate works out which documents a task is about, and which entry of the criteria describes each.
//
// It goes by the evidence as far as that reaches: by titles that were read, and by pages that were followed.
// So it is called before the reads, to plan them, and again after them, until nothing new is needed.
func Locate(task Task, hints Hints, e *evidence.Evidence) *Deliverables {
	found := &Deliverables{Log: NewLog(task.Calls(), e), began: task.Run.Began(), parseRecords: hints.ParseRecords}
	found.parseGiven = hints.ParseGiven
	l := &locator{Deliverables: found, task: task, hints: hints, byKey: map[string]*Target{}}
	for i, call := range l.calls {
		if call.Effect == run.Share {
			l.shares = append(l.shares, i)
		}
	}
	for _, address := range task.Links {
		if !l.holdsRecords(address) {
			l.add(address, Given)
		}
	}
	if len(task.Links) == 0 {
		l.addNamedByCriteria()
		l.addFromRun()
		l.addSaved()
	}
	l.assignEntries()
	l.assignDraft()
	l.dropWhatIsNotSetUp()
	l.finish()
	l.addTables()
	l.name()
	return l.Deliverables
}

// NoDeliverables is [Locate] for a run that is judged by its log alone, whatever documents its calls name.
func NoDeliverables(task Task, e *evidence.Evidence) *Deliverables {
	return &Deliverables{Log: NewLog(task.Calls(), e), began: task.Run.Began()}
}

type locator struct {
	*Deliverables
	task  Task
	hints Hints
	byKey map[string]*Target
}

// add makes a document a target, unless it is one already.
func (l *locator) add(address string, origin Origin) {
	parse := l.e.Parse
	if origin == Given {
		parse = l.hints.ParseGiven
	}
	ref, _ := parse(address)
	l.addRef(address, ref, origin)
}

func (l *locator) addRef(address string, ref evidence.Ref, origin Origin) *Target {
	written := l.Find(ref)
	key := l.e.Resolve(ref).Key()
	if written != nil {
		key = written.Ref.Key()
		if ref.Kind == "" {
			ref = written.Ref
		}
	}
	if l.byKey[key] == nil {
		l.byKey[key] = &Target{Address: address, Ref: ref, Origin: origin, Entry: -1, Want: &criteria.Document{}, Written: written}
		l.Targets = append(l.Targets, l.byKey[key])
	}
	return l.byKey[key]
}

// addMissing adds a target for a document that should exist, and that nothing names.
func (l *locator) addMissing() *Target {
	t := &Target{Origin: Missing, Entry: -1, Want: &criteria.Document{}}
	l.Targets = append(l.Targets, t)
	return t
}

func (l *locator) addNamedByCriteria() {
	for _, entry := range l.task.Criteria.Documents {
		if entry.URL != "" {
			l.add(entry.URL, Given)
		}
	}
}

func (l *locator) addSaved() {
	if len(l.Targets) > 0 {
		return
	}
	for _, address := range l.hints.Saved {
		l.add(address, Given)
	}
}

// dropWhatIsNotSetUp leaves out the documents that only the run names, on a platform that the user has not set up.
// The calls that wrote them are then actions that cannot be read back. One that no call wrote stays, unless the user has told the task.
func (l *locator) dropWhatIsNotSetUp() {
	l.Targets = slices.DeleteFunc(l.Targets, func(t *Target) bool {
		read := l.Evidence(t)
		if t.IsAskedFor() || !read.IsNotSetUp() {
			return false
		}
		if t.Written == nil {
			return l.task.IsTold()
		}
		t.Written.Unread = read.Content.Problem
		return true
	})
}

// finish applies the limit.
func (l *locator) finish() {
	if len(l.Targets) == 0 && len(l.Written) == 0 && slices.ContainsFunc(l.unnamed, l.mayBeToDocument) {
		l.addMissing()
	}
	if len(l.Targets) > MaxDeliverables {
		l.Excess = len(l.Targets) - MaxDeliverables
		// What the user spoke of is read first.
		undescribed := slices.DeleteFunc(slices.Clone(l.Targets), (*Target).IsDescribed)
		described := slices.DeleteFunc(l.Targets, func(t *Target) bool { return !t.IsDescribed() })
		l.Targets = slices.Concat(described, undescribed)[:MaxDeliverables]
	}
}

// name gives each deliverable a name of its own.
func (l *locator) name() {
	taken := map[string]int{}
	unique := func(name string) string {
		taken[name]++
		if count := taken[name]; count > 1 {
			return fmt.Sprintf("%s (%d)", name, count)
		}
		return name
	}
	for _, t := range l.Targets {
		t.ID = t.Address
		if ref, ok := l.e.Parse(t.Address); ok && ref.Same(t.Ref) {
			t.ID = l.e.Resolve(t.Ref).ID
		}
		t.Name = unique(cmp.Or(t.Want.Name, t.ID, titleOf(t.Want), "document"))
	}
	for _, t := range l.Tables {
		t.Name = unique(l.nameOfTable(t))
	}
}

// mayBeToDocument reports whether a write could be to a document that can be read back, although the log does not say to which.
func (l *locator) mayBeToDocument(i int) bool {
	_, isOtherObject := l.e.Parse(l.calls[i].Document)
	return !isOtherObject
}

func titleOf(entry *criteria.Document) string {
	if entry.Title == nil {
		return ""
	}
	return entry.Title.Text
}
