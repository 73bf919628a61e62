package feishu

import (
	"maps"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/providers"
)

// The fields of tasks and events.
const (
	fieldTitle       = "title"
	fieldDescription = "description"
	fieldStart       = "start"
	fieldEnd         = "end"
	fieldDue         = "due"
	fieldDone        = "done"
	fieldAssignees   = "assignees"
	fieldFollowers   = "followers"
	fieldAttendees   = "attendees"
	fieldLocation    = "location"
)

// readEachRow reads rows at once, each by its id, and puts each among the rows or among those that are unread.
func readEachRow(found *evidence.Records, ids []string, read func(id string) (records.Row, error)) {
	ids = idsNotIn(found.Rows, ids)
	var rows map[string]evidence.Fact[records.Row]
	providers.ReadEach(&rows, ids, read)
	found.Unread = map[string]*evidence.Problem{}
	for _, id := range ids {
		if row := rows[id]; row.Known() {
			found.Rows = append(found.Rows, row.Value)
		} else {
			found.Unread[id] = row.Why()
		}
	}
}

// rowOf returns a row without its empty cells.
func rowOf(id string, created time.Time, values map[string]records.Value) records.Row {
	maps.DeleteFunc(values, func(_ string, cell records.Value) bool { return cell.IsEmpty() })
	return records.Row{ID: id, Created: created, Values: values}
}

func rowIDs(rows []records.Row) map[string]bool {
	ids := make(map[string]bool, len(rows))
	for _, row := range rows {
		ids[row.ID] = true
	}
	return ids
}

// idsNotIn returns those of the ids that no row has, each once.
func idsNotIn(rows []records.Row, ids []string) (missing []string) {
	seen := rowIDs(rows)
	for _, id := range ids {
		if !seen[id] {
			missing, seen[id] = append(missing, id), true
		}
	}
	return missing
}
