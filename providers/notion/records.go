package notion

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// fewRows is how many rows are read one by one. For more, a query is likely to take fewer requests.
const fewRows = 50

var (
	errNoRows       = &evidence.Problem{Cause: evidence.Unsupported, Detail: "it is a page, and no database"}
	errNoDataSource = &evidence.Problem{Cause: evidence.Unseen, Detail: "the database shows no data source, as a linked view does not"}
	errCutOff       = &evidence.Problem{Cause: evidence.Partial, Detail: "a query stops at 10,000 rows"}
	errMoved        = &evidence.Problem{Cause: evidence.NotFound, Detail: "the page is no row of this database"}
	errTooManyCells = &evidence.Problem{Cause: evidence.TooLarge, Detail: fmt.Sprintf("more than %d cells", records.MaxCells)}
)

// table is a data source that is being read.
type table struct {
	object
	// onlyRow is set if the address was the link of a row. The table then stands for that row alone.
	onlyRow id
	// hiddenRelations names the relations whose other table is not shared. Their cells look empty, whatever they hold.
	hiddenRelations map[string]bool
}

// ReadRecords implements [providers.RecordReader].
func (s *session) ReadRecords(ctx context.Context, ref evidence.Ref, want providers.RecordsWant) (evidence.Records, error) {
	t, err := s.findTable(ctx, ref)
	if err != nil {
		return evidence.Records{}, err
	}
	found := evidence.Records{
		Table: records.Table{Title: t.Title.String(), Fields: t.fields()},
		ID:    string(t.ID), URL: cmp.Or(t.URL, t.Parent.Database.link()), ReadAs: readAs,
	}
	if t.hiddenRelations, err = s.hiddenRelations(ctx, t); err != nil {
		return evidence.Records{}, err
	}
	var listed []object
	switch {
	case t.onlyRow != "":
		found.URL = t.onlyRow.link()
		row, err := s.rowOf(ctx, t, t.onlyRow)
		if err != nil {
			return evidence.Records{}, err
		}
		listed = []object{row}
	case want.All || len(want.IDs) > fewRows:
		if listed, found.Hidden, err = s.allRows(ctx, t.object); err != nil {
			return evidence.Records{}, err
		}
	}
	s.addRows(ctx, &found, t, listed, want.IDs)
	return found, nil
}

// findTable reads the data source that a ref names. For a database that is its first, and for a row its own.
func (s *session) findTable(ctx context.Context, ref evidence.Ref) (t table, err error) {
	form, named := path.Split(ref.ID)
	source, row := parseID(named), id("")
	if form != byDataSource+"/" {
		if source, row, err = s.dataSourceOf(ctx, parseID(named)); err != nil {
			return t, err
		}
	}
	if form == "" {
		t.onlyRow = row
	}
	t.object, err = s.liveObject(ctx, place{collection: dataSources, id: source})
	return t, err
}

// dataSourceOf returns the data source of a database or a row, and in the second case the row.
func (s *session) dataSourceOf(ctx context.Context, named id) (source, row id, err error) {
	at, err := s.locate(ctx, named)
	if err != nil {
		return "", "", err
	}
	found, err := s.object(ctx, at)
	switch {
	case err != nil:
		return "", "", err
	case found.Parent.DataSource != "" && at.collection == pages:
		return found.Parent.DataSource, found.ID, nil
	case at.collection == pages:
		return "", "", errNoRows
	case found.isTrashed():
		return "", "", errInTrash
	case len(found.DataSources) == 0:
		return "", "", errNoDataSource
	}
	return found.DataSources[0].ID, "", nil
}

// allRows lists a data source's rows. If there are more than a query gives, hidden says so.
func (s *session) allRows(ctx context.Context, source object) (rows []object, hidden *evidence.Problem, err error) {
	rows, err = rest.List(records.MaxRows, func(cursor string) (rest.Page[object], error) {
		answer, err := s.client().query(ctx, source.ID, cursor)
		if answer.RequestStatus.Type == "incomplete" {
			hidden = errCutOff
		}
		return answer.page(), err
	})
	if len(rows)*len(source.Properties) > records.MaxCells {
		return nil, nil, errTooManyCells
	}
	// A row that is edited during the listing may come twice, and would be taken for a duplicate.
	seen := map[id]bool{}
	rows = slices.DeleteFunc(rows, func(row object) bool {
		isRepeat := seen[row.ID]
		seen[row.ID] = true
		return isRepeat || row.isTrashed()
	})
	return rows, hidden, err
}

// addRows adds the listed rows, and reads those that are asked for and not among them. A query may not show a new row at once.
func (s *session) addRows(ctx context.Context, found *evidence.Records, t table, listed []object, asked []string) {
	isListed := map[string]bool{}
	for _, row := range listed {
		isListed[string(row.ID)] = true
		found.Rows = append(found.Rows, t.row(string(row.ID), row))
	}
	unlisted := slices.DeleteFunc(slices.Clone(asked), func(name string) bool { return isListed[name] })
	var read map[string]evidence.Fact[object]
	providers.ReadEach(&read, unlisted, func(name string) (object, error) { return s.rowOf(ctx, t, parseID(name)) })
	found.Unread = map[string]*evidence.Problem{}
	for _, name := range slices.Sorted(maps.Keys(read)) {
		if row := read[name]; row.Known() {
			found.Rows = append(found.Rows, t.row(name, row.Value))
		} else {
			found.Unread[name] = row.Problem
		}
	}
}

func (t table) row(name string, page object) records.Row {
	return records.Row{ID: name, Values: t.values(page), Created: page.Created}
}

func (s *session) rowOf(ctx context.Context, t table, named id) (object, error) {
	row, err := s.object(ctx, place{collection: pages, id: named})
	switch {
	case err != nil:
		return row, err
	case row.isTrashed():
		return row, errInTrash
	case row.Parent.DataSource != t.ID:
		return row, errMoved
	}
	return row, nil
}

// rowEntries lists the rows of all a database's data sources, as the pages under it.
func (s *session) rowEntries(ctx context.Context, at place) (entries []evidence.Entry, err error) {
	database, err := s.liveObject(ctx, at)
	if err != nil {
		return nil, err
	}
	if len(database.DataSources) == 0 {
		return nil, errNoDataSource
	}
	for _, source := range database.DataSources {
		rows, hidden, err := s.allRows(ctx, object{header: header{ID: source.ID}})
		for _, row := range rows {
			entries = append(entries, evidence.Entry{ID: string(row.ID), Title: row.pageTitle()})
		}
		if err != nil {
			return entries, err
		}
		if hidden != nil {
			return entries, hidden
		}
	}
	return entries, nil
}

// fields lists the columns. The API does not tell their order in any view, so the title comes first and the rest go by name.
func (t table) fields() (fields []records.Field) {
	for _, name := range slices.Sorted(maps.Keys(t.Properties)) {
		column := t.Properties[name]
		field := records.Field{Name: name, ID: column.ID, Type: columnKinds[column.Type], Automatic: slices.Contains(automatic, column.Type)}
		if column.Type == "title" {
			fields = slices.Insert(fields, 0, field)
		} else {
			fields = append(fields, field)
		}
	}
	return fields
}
