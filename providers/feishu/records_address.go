package feishu

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// recordsAddress says where some records are. As text it is a ref's id, and after "feishu:" it is the address's short form.
type recordsAddress struct {
	holder holder
	// id names the base, the spreadsheet, the wiki page, the task list, the calendar, the task or the event.
	id string
	// part is the id or the name of a table or a tab. Empty means the first.
	part string
}

// holder is a kind of thing that holds records. Bases and spreadsheets are spelled as in links.
type holder string

const (
	inBase        holder = "base"
	inSpreadsheet holder = "sheets"
	inWikiPage    holder = "wiki"
	inTaskList    holder = "tasks"
	inCalendar    holder = "events"
	oneTask       holder = "task"
	oneEvent      holder = "event"
)

var kindsOfHolders = map[holder]evidence.Kind{
	inBase: evidence.KindTable, inSpreadsheet: evidence.KindTable, inWikiPage: evidence.KindTable,
	inTaskList: evidence.KindTasks, oneTask: evidence.KindTasks,
	inCalendar: evidence.KindEvents, oneEvent: evidence.KindEvents,
}

// holdersOfObjects holds the kinds of object that hold records, as the API spells them.
var holdersOfObjects = map[evidence.Kind]holder{"bitable": inBase, "sheet": inSpreadsheet}

// recordsID is the shape of every id in an address. A calendar's has dots and an @.
var recordsID = regexp.MustCompile(`^[0-9A-Za-z][\w.@-]*$`)

// ParseRecords recognises a link to a base, a spreadsheet, a wiki page, a task, a task list or an event, and their short forms.
func ParseRecords(text string) (evidence.Ref, bool) {
	text = strings.TrimSpace(text)
	var address recordsAddress
	if shortForm, isShort := strings.CutPrefix(text, Name+":"); isShort {
		address = parseShortForm(shortForm)
	} else {
		address = parseRecordsLink(text)
	}
	switch {
	case !address.isValid():
		return evidence.Ref{}, false
	case address.holder == inWikiPage && address.part == "":
		return refTo(evidence.KindPage, address.id), true
	}
	return refTo(kindsOfHolders[address.holder], address.String()), true
}

// addressOf returns the address that [ParseRecords] made a ref from.
func addressOf(ref evidence.Ref) recordsAddress {
	if ref.Kind == evidence.KindPage {
		return recordsAddress{holder: inWikiPage, id: ref.ID}
	}
	return parseShortForm(ref.ID)
}

func (a recordsAddress) String() string {
	return strings.TrimRight(string(a.holder)+"/"+a.id+"/"+url.PathEscape(a.part), "/")
}

func (a recordsAddress) isValid() bool {
	kind := kindsOfHolders[a.holder]
	switch {
	case kind == "":
		return false
	case kind != evidence.KindTable && a.part != "":
		return false
	case a.holder == inTaskList && a.id == "":
		return true // tasks that are in no list
	}
	return recordsID.MatchString(a.id)
}

// parseShortForm returns the zero address for text that has a broken escape.
func parseShortForm(text string) recordsAddress {
	kind, rest, _ := strings.Cut(text, "/")
	escapedID, escapedPart, _ := strings.Cut(rest, "/")
	id, idErr := url.PathUnescape(escapedID)
	part, partErr := url.PathUnescape(escapedPart)
	if idErr != nil || partErr != nil {
		return recordsAddress{}
	}
	return recordsAddress{holder: holder(kind), id: id, part: part}
}

// parseRecordsLink returns the zero address for a link to anything else.
func parseRecordsLink(text string) recordsAddress {
	text = unwrapAppLink(withScheme(text))
	u, ok := link.Web(text)
	if !ok {
		return recordsAddress{}
	}
	ref, isFeishu := Parse(text)
	isPrivateTable := len(ref.ID) == tokenLength && bareToken.MatchString(ref.ID) && ref.Kind != evidence.KindPage
	if !isFeishu && !isPrivateTable {
		return recordsAddress{}
	}
	parameters := u.Query()
	switch ref.Kind {
	case evidence.Kind(inBase):
		return recordsAddress{holder: inBase, id: ref.ID, part: parameters.Get("table")}
	case evidence.Kind(inSpreadsheet):
		return recordsAddress{holder: inSpreadsheet, id: ref.ID, part: parameters.Get("sheet")}
	case evidence.KindPage:
		return recordsAddress{holder: inWikiPage, id: ref.ID, part: cmp.Or(parameters.Get("sheet"), parameters.Get("table"))}
	}
	return parseAppLink(u.Path, parameters)
}

func parseAppLink(path string, parameters url.Values) recordsAddress {
	guid, key := parameters.Get("guid"), parameters.Get("key")
	switch {
	case path == "/client/todo/detail":
		return recordsAddress{holder: oneTask, id: guid}
	case path == "/client/todo/task_list" && guid != "":
		return recordsAddress{holder: inTaskList, id: guid}
	case path == "/client/calendar/event/detail" && key != "":
		// The link's calendarId is not the id that the API knows the calendar by.
		return recordsAddress{holder: oneEvent, id: key + "_" + cmp.Or(parameters.Get("originalTime"), "0")}
	}
	return recordsAddress{}
}
