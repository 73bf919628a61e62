package reconcile

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/criteria"
	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// Table is records that a task is about: a table, or the run's tasks, or its events.
type Table struct {
	// Name is what a receipt calls it.
	Name   string
	Origin Origin
	// Want is the entry of the criteria that describes it. It is nil if only the log names the table, and empty if only a link does.
	Want *criteria.Records
	// Place is where Want is read. It is zero for the tasks or the events that the run made.
	Place Place
	// Changes is what the run did to it. Two entries may be about one table, and then only the first has OwnsChanges.
	*Changes
	OwnsChanges bool
}

// Changes is the calls that change one table, under whatever addresses.
type Changes struct {
	Kind evidence.Kind
	// Calls holds their indexes, and Places the place that each names.
	Calls  []int
	Places []Place
}

// Place is one address of records.
type Place struct {
	Address string
	Ref     evidence.Ref
	// At says where the rows are in JSON.
	At string
}

// Key is the place's key in [evidence.Evidence.Records].
func (p Place) Key() string { return strings.TrimSuffix(p.Ref.Key()+" "+p.At, " ") }

// FirstPlace returns the place by which a table is known. It is zero if the run was to make tasks or events, and made none.
func (t *Table) FirstPlace() Place {
	if t.Place.Address == "" && len(t.Places) > 0 {
		return t.Places[0]
	}
	return t.Place
}

// tableLocator works out the tables of a task.
type tableLocator struct {
	*locator
	// changes holds one for each table, by its identity.
	changes map[string]*Changes
}

// holdsRecords reports whether an address is that of a table, and not of a document.
func (l *locator) holdsRecords(address string) bool {
	ref, ok := l.hints.ParseGivenRecords(address)
	if !ok {
		return false
	}
	if ref.Kind == evidence.KindPage {
		page, _ := l.e.Parse(address)
		read := l.e.Document(page)
		return read != nil && (read.HoldsRecords || l.isOnlyRow(read))
	}
	// A file is a document too, where there is something to hold its text against.
	_, isOnPlatform := l.hints.ParseRecords(address)
	describesText := len(l.task.Criteria.Documents) > 0 || l.task.Draft != nil
	return isOnPlatform || !records.IsFile(address) || !describesText
}

// isOnlyRow reports whether a page is a table's row that has no body, and that neither the run nor the user expects to have one.
func (l *locator) isOnlyRow(read *evidence.Document) bool {
	hasBody := slices.ContainsFunc(read.Content.Value.Blocks, func(b document.Block) bool { return !b.IsBlank() })
	isDescribed := len(l.task.Criteria.Documents) > 0 || l.task.Draft != nil
	expectsBody := l.Find(read.Ref) != nil || isDescribed && slices.Contains(l.task.Links, read.Address)
	return read.IsRow && !hasBody && !expectsBody
}

func (l *locator) addTables() {
	tl := tableLocator{locator: l, changes: map[string]*Changes{}}
	for i := range l.task.Criteria.Records {
		tl.addEntry(&l.task.Criteria.Records[i])
	}
	for _, address := range l.task.Links {
		if l.holdsRecords(address) {
			tl.addLink(address, Given)
		}
	}
	tl.addChanges()
	if l.task.Run != nil && len(l.task.Links) == 0 {
		tl.addOffered()
	}
	if room := MaxDeliverables - min(len(l.Targets), MaxDeliverables); len(l.Tables) > room {
		l.Tables, l.Excess = l.Tables[:room], l.Excess+len(l.Tables)-room
	}
}

// identify is equal for the places of one table, as far as the evidence shows. All tasks are one table, and so are all events.
func (l tableLocator) identify(place Place) string {
	read := l.e.Records[place.Key()]
	switch {
	case place.Ref.Kind == evidence.KindTasks || place.Ref.Kind == evidence.KindEvents:
		return string(place.Ref.Kind)
	case read.Known():
		place.Ref.ID = read.Value.ID
	}
	return place.Key()
}

func (l tableLocator) addTable(table *Table, identity string, kind evidence.Kind) {
	if l.changes[identity] == nil {
		l.changes[identity], table.OwnsChanges = &Changes{Kind: kind}, true
	}
	table.Changes = l.changes[identity]
	l.Tables = append(l.Tables, table)
}

func (l tableLocator) addEntry(entry *criteria.Records) {
	table := &Table{Origin: Given, Want: entry}
	if kind, isMadeByRun := entry.MadeByRun(); isMadeByRun {
		l.addTable(table, string(kind), kind)
		return
	}
	ref, _ := l.hints.ParseGivenRecords(entry.In)
	table.Place = Place{Address: entry.In, Ref: ref, At: entry.At}
	l.addTable(table, l.identify(table.Place), ref.Kind)
}

func (l tableLocator) addLink(address string, origin Origin) {
	ref, _ := l.hints.ParseGivenRecords(address)
	place := Place{Address: address, Ref: ref}
	identity := l.identify(place)
	// All tasks are one table, but each that the user named is a deliverable of its own. So are events.
	standsAlone := ref.Kind != evidence.KindTable && origin == Given
	if l.changes[identity] == nil || standsAlone {
		l.addTable(&Table{Origin: origin, Want: &criteria.Records{Found: criteria.Found{In: address}}, Place: place}, identity, ref.Kind)
	}
}

func (l tableLocator) addChanges() {
	named := len(l.Tables)
	for i, call := range l.calls {
		if call.Records == nil || !call.Changes() {
			continue
		}
		ref, ok := l.hints.ParseRecords(call.Records.In)
		if !ok {
			continue
		}
		place := Place{Address: call.Records.In, Ref: ref, At: call.Records.At}
		identity := l.identify(place)
		if l.changes[identity] == nil && l.isPartOfTask(place, l.Tables[:named]) {
			l.addTable(&Table{Origin: Logged}, identity, ref.Kind)
		}
		if changes := l.changes[identity]; changes != nil && !l.isLeftOut(call, place, l.Tables[:named]) {
			changes.Calls, changes.Places = append(changes.Calls, i), append(changes.Places, place)
		}
		if call.Records.Operation == run.DropTable {
			l.addDropOfFile(i, place.Ref)
		}
	}
}

// addDropOfFile adds call i to the changes of each table that lies inside what it deletes, as a tab does in a spreadsheet.
func (l tableLocator) addDropOfFile(i int, file evidence.Ref) {
	isInside := func(p Place) bool { return p.Ref.Provider == file.Provider && strings.HasPrefix(p.Ref.ID, file.ID+"/") }
	for _, changes := range l.changes {
		at := slices.IndexFunc(changes.Places, isInside)
		if at >= 0 && !slices.Contains(changes.Calls, i) {
			changes.Calls, changes.Places = append(changes.Calls, i), append(changes.Places, changes.Places[at])
		}
	}
}

// addOffered adds the tables that the reply offers as its result.
// A link to something that the run wrote to adds nothing, since it may lead to another table of the same file.
func (l tableLocator) addOffered() {
	links := slices.DeleteFunc(link.Find(l.task.Run.Reply), func(address string) bool {
		object, isObject := l.e.Parse(address)
		isChanged := func(c run.Call) bool { return c.Records != nil && strings.Contains(c.Records.In, object.ID) }
		return !isObject || !l.holdsRecords(address) || slices.ContainsFunc(l.calls, isChanged)
	})
	for _, address := range l.offeredAmong(links, l.task.Run) {
		l.addLink(address, Offered)
	}
}

// MadePlaces returns the places of the tasks or the events that an earlier run made.
func (d *Deliverables) MadePlaces(t *Table) (places []Place) {
	if t.Want == nil {
		return nil
	}
	for _, address := range slices.Sorted(maps.Keys(t.Want.Made)) {
		ref, _ := d.parseRecords(address)
		places = append(places, Place{Address: address, Ref: ref})
	}
	return places
}

// nameOfTable prefers what people know it by.
func (l *locator) nameOfTable(t *Table) string {
	if t.Want != nil && t.Want.Name != "" {
		return t.Want.Name
	}
	if t.Kind == evidence.KindTasks || t.Kind == evidence.KindEvents {
		return string(t.Kind)
	}
	place := t.FirstPlace()
	return cmp.Or(l.e.Records[place.Key()].Value.Title, place.Address)
}
