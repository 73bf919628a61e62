package reconcile

import (
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// assignEntries gives each entry of the criteria its document.
func (l *locator) assignEntries() {
	entries := l.task.Criteria.Documents
	if len(entries) == 1 {
		for _, t := range l.ownersOfOnlyEntry(&entries[0]) {
			l.describe(t, 0)
		}
		return
	}
	// A link says more than a title, so those entries choose first.
	for i := range entries {
		if t := l.unlessDescribed(l.withURL(entries[i].URL)); t != nil {
			l.describe(t, i)
		}
	}
	var unmatched []int
	byTitle := l.matchTitles()
	for i := range entries {
		if t := byTitle[i]; t != nil {
			l.describe(t, i)
		}
		if !slices.ContainsFunc(l.Targets, func(t *Target) bool { return t.Entry == i }) {
			unmatched = append(unmatched, i)
		}
	}
	l.placeUnmatched(unmatched)
}

func (l *locator) describe(t *Target, entry int) {
	t.Entry, t.Want = entry, &l.task.Criteria.Documents[entry]
	t.Draft = t.Want.Draft
	if t.Origin == OnlyShared {
		t.Origin = Logged
	}
}

// ownersOfOnlyEntry returns the documents that a single entry is about. That is one, whatever its title,
// unless several links were given and nothing in the entry is particular to one document.
func (l *locator) ownersOfOnlyEntry(entry *criteria.Document) []*Target {
	isParticular := entry.URL != "" || entry.Title != nil || entry.DraftFile != "" || entry.Name != ""
	if len(l.task.Links) > 0 && !isParticular {
		return l.Targets
	}
	if t := l.withURL(entry.URL); t != nil {
		return []*Target{t}
	}
	isTheRuns := func(t *Target) bool { return t.Origin != OnlyShared }
	if slices.ContainsFunc(l.Targets, isTheRuns) || len(l.Targets) > 0 && !entry.CanBeSearched() {
		return []*Target{l.choose(l.Targets, entry.Title)}
	}
	return []*Target{l.search(entry)}
}

func (l *locator) withURL(address string) *Target {
	if address == "" {
		return nil
	}
	ref, _ := l.hints.ParseGiven(address)
	for _, t := range l.Targets {
		if t.Ref.Same(ref) || l.Names(address, t) {
			return t
		}
	}
	return nil
}

// titleMatching gives as many entries as possible a document each, whatever their order.
type titleMatching struct {
	*locator
	// titled holds, by entry, the documents that have its title.
	titled  map[int][]*Target
	chosen  map[int]*Target
	takenBy map[*Target]int
}

// matchTitles returns the documents of the entries that have no link, by entry. It chooses among those that have no entry yet.
func (l *locator) matchTitles() map[int]*Target {
	m := titleMatching{locator: l, titled: map[int][]*Target{}, chosen: map[int]*Target{}, takenBy: map[*Target]int{}}
	for i, entry := range l.task.Criteria.Documents {
		if entry.URL == "" {
			m.titled[i] = slices.DeleteFunc(slices.Clone(l.Targets), func(t *Target) bool { return t.Entry >= 0 || !l.hasTitle(t, entry.Title) })
			m.place(i, map[*Target]bool{})
		}
	}
	return m.chosen
}

// place gives an entry a free document, or else one whose entry can do with another. tried holds those that are being freed.
func (m titleMatching) place(entry int, tried map[*Target]bool) bool {
	free := slices.DeleteFunc(slices.Clone(m.titled[entry]), func(t *Target) bool {
		_, isTaken := m.takenBy[t]
		return isTaken
	})
	if len(free) > 0 {
		m.give(entry, m.chooseFor(&m.task.Criteria.Documents[entry], free))
		return true
	}
	for _, t := range m.titled[entry] {
		if tried[t] {
			continue
		}
		tried[t] = true
		if m.place(m.takenBy[t], tried) {
			m.give(entry, t)
			return true
		}
	}
	return false
}

func (m titleMatching) give(entry int, t *Target) { m.chosen[entry], m.takenBy[t] = t, entry }

// chooseFor picks one of the documents with an entry's title. Two entries may have one title, and differ in their parent.
func (l *locator) chooseFor(entry *criteria.Document, titled []*Target) *Target {
	if entry.Under != nil {
		titled = prefer(titled, func(t *Target) bool {
			return evidence.Lists(l.e.ChildrenOf(entry.Under.Ref).Value, l.e.Resolve(t.Ref).ID)
		})
	}
	return l.choose(titled, entry.Title)
}

// unlessDescribed returns the target, or a second one for the same document if another entry has taken it.
func (l *locator) unlessDescribed(t *Target) *Target {
	if t == nil || t.Entry < 0 {
		return t
	}
	second := *t
	l.Targets = append(l.Targets, &second)
	return &second
}

// placeUnmatched deals with the entries that are about none of the documents so far.
func (l *locator) placeUnmatched(entries []int) {
	hasUndescribed := slices.ContainsFunc(l.Targets, func(t *Target) bool { return t.Entry < 0 })
	for _, i := range entries {
		entry := &l.task.Criteria.Documents[i]
		switch {
		case len(l.task.Links) == 0:
			l.describe(l.search(entry), i)
		case hasUndescribed: // the link that no entry describes may be this one, under a wrong title
			l.describe(l.addMissingWithDoubt(), i)
		default:
			l.LeftOut = append(l.LeftOut, entry)
		}
	}
}

// search looks for an entry's document by its title under its parent.
func (l *locator) search(entry *criteria.Document) *Target {
	if !entry.CanBeSearched() {
		return l.addMissingWithDoubt()
	}
	children := l.e.ChildrenOf(entry.Under.Ref)
	for _, child := range slices.Backward(children.Value) {
		if children.Known() && !child.Shortcut && entry.Title.Is(child.Title) {
			ref := evidence.Ref{Provider: entry.Under.Ref.Provider, Kind: evidence.KindDocument, ID: child.ID}
			return l.unlessDescribed(l.addRef(child.ID, ref, Searched))
		}
	}
	return l.addMissingWithDoubt()
}

// addMissingWithDoubt is [locator.addMissing] for an entry that could yet be about a document whose title could not be read.
func (l *locator) addMissingWithDoubt() *Target {
	missing := l.addMissing()
	for _, t := range l.Targets {
		if content := l.Evidence(t).Content; t.Entry < 0 && content.State == evidence.Unreadable {
			missing.Hidden = content.Problem
		}
	}
	return missing
}

// assignDraft gives the draft from the command line to the one document that it is most likely for.
func (l *locator) assignDraft() {
	if l.task.Draft == nil {
		return
	}
	if len(l.Targets) == 0 {
		l.addMissing()
	}
	t := l.choose(prefer(l.Targets, func(t *Target) bool { return t.Entry >= 0 }), nil)
	t.Draft = l.task.Draft
	if t.Origin == OnlyShared {
		t.Origin = Logged
	}
}

// choose picks the delivery among several documents: one that the run wrote, with the title, linked by the reply, and touched last.
func (l *locator) choose(targets []*Target, title *criteria.Matcher) *Target {
	var links []string
	if l.task.Run != nil {
		links = link.Find(l.task.Run.Reply)
	}
	targets = prefer(targets, func(t *Target) bool { return l.hasTitle(t, title) })
	targets = prefer(targets, func(t *Target) bool { return t.Origin != OnlyShared })
	targets = prefer(targets, func(t *Target) bool { return t.Written != nil })
	targets = prefer(targets, func(t *Target) bool {
		return slices.ContainsFunc(links, func(address string) bool { return l.Names(address, t) })
	})
	targets = prefer(targets, func(t *Target) bool { return t.Written == nil || !t.Written.Refused })
	return slices.MaxFunc(targets, func(a, b *Target) int { return lastCall(a) - lastCall(b) })
}

func lastCall(t *Target) int {
	if t.Written == nil {
		return -1
	}
	return t.Written.Calls[len(t.Written.Calls)-1]
}

// hasTitle reports whether the run gave a document that title, or it was read back with it.
func (l *locator) hasTitle(t *Target, title *criteria.Matcher) bool {
	if title == nil {
		return false
	}
	if t.Written != nil && t.Written.Title != "" && title.Is(t.Written.Title) {
		return true
	}
	content := l.Evidence(t).Content
	return content.Known() && title.Is(content.Value.Title)
}

// prefer returns the targets that pass a test, or all of them if none does.
func prefer(targets []*Target, test func(*Target) bool) []*Target {
	passing := slices.DeleteFunc(slices.Clone(targets), func(t *Target) bool { return !test(t) })
	if len(passing) == 0 {
		return targets
	}
	return passing
}
