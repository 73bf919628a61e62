package sandbox

import (
	"encoding/json"
	"slices"
)

const (
	baseZone     = "Asia/Shanghai"
	maxRowsByIDs = 100
)

var (
	tablePaging = paging{key: "items", size: 20, maxSize: 100}
	rowPaging   = paging{key: "items", size: 20, maxSize: 500}
)

// openBase returns the base that the call names, if the caller may do so much with it.
func (s *Server) openBase(c *call, needed level) (*item, *refusal) {
	it := s.itemOfType(c.path("id"), string(base))
	if it == nil || it.deleted {
		return nil, errNoBase
	}
	if s.access(c.caller, it) < needed {
		return nil, errBaseDenied
	}
	return it, nil
}

// openedTable is a table as one caller finds it.
type openedTable struct {
	*table
	// hidesRows says that advanced permissions keep all the rows from the caller.
	hidesRows bool
}

func (s *Server) openTable(c *call, needed level) (openedTable, *refusal) {
	it, refused := s.openBase(c, needed)
	if refused != nil {
		return openedTable{}, refused
	}
	at := slices.IndexFunc(it.tables, func(t *table) bool { return t.id == c.path("table") })
	if at < 0 {
		return openedTable{}, errNoTable
	}
	hidesRows := it.advanced && s.access(c.caller, it) < manage
	if hidesRows && needed > view {
		return openedTable{}, errRoleDenied
	}
	return openedTable{table: it.tables[at], hidesRows: hidesRows}, nil
}

func (s *Server) getBase(c *call) (object, *refusal) {
	it, refused := s.openBase(c, view)
	if refused != nil {
		return nil, refused
	}
	return object{"app": object{"app_token": it.id, "name": it.title, "revision": 1, "is_advanced": it.advanced, "time_zone": baseZone}}, nil
}

func (s *Server) listTables(c *call) (object, *refusal) {
	it, refused := s.openBase(c, view)
	if refused != nil {
		return nil, refused
	}
	return countedPage(s, c, tablePaging, it.tables, func(t *table) object {
		return object{"table_id": t.id, "name": t.name, "revision": t.revision}
	})
}

func (s *Server) listFields(c *call) (object, *refusal) {
	t, refused := s.openTable(c, view)
	if refused != nil {
		return nil, refused
	}
	return countedPage(s, c, tablePaging, t.fields, func(f field) object {
		return object{"field_id": f.id, "field_name": f.name, "type": f.number, "ui_type": f.uiType, "is_primary": f.id == t.fields[0].id}
	})
}

// countedPage is a [page] that also says how many entries there are in all.
func countedPage[T any](s *Server, c *call, p paging, all []T, show func(T) object) (object, *refusal) {
	answer, refused := page(s, c, p, all, show)
	if refused == nil {
		answer["total"] = len(all)
	}
	return answer, refused
}

// rowOptions is what both reads of rows take.
type rowOptions struct {
	Automatic bool `json:"automatic_fields"`
}

func (o rowOptions) show(r *row) object {
	shown := object{"record_id": r.id, "fields": r.cells}
	if o.Automatic {
		shown["created_time"] = r.created.UnixMilli()
	}
	return shown
}

// searchRows refuses a filter or a sort, since an answer that ignored them would mislead.
func (s *Server) searchRows(c *call) (object, *refusal) {
	var body struct {
		rowOptions
		Filter, Sort json.RawMessage
	}
	if c.decode(&body) != nil {
		return nil, errValidation
	}
	if body.Filter != nil || body.Sort != nil {
		return nil, errRowFilter
	}
	t, refused := s.openTable(c, view)
	if refused != nil {
		return nil, refused
	}
	visible := t.rows
	if t.hidesRows {
		visible = nil
	}
	return countedPage(s, c, rowPaging, visible, body.show)
}

func (s *Server) getRows(c *call) (object, *refusal) {
	var body struct {
		rowOptions
		IDs []string `json:"record_ids"`
	}
	if c.decode(&body) != nil || len(body.IDs) == 0 || len(body.IDs) > maxRowsByIDs {
		return nil, errValidation
	}
	t, refused := s.openTable(c, view)
	if refused != nil {
		return nil, refused
	}
	found, absent, forbidden := []object{}, []string{}, []string{}
	for _, id := range body.IDs {
		r := t.row(id)
		switch {
		case r == nil:
			absent = append(absent, id)
		case t.hidesRows:
			forbidden = append(forbidden, id)
		default:
			found = append(found, body.show(r))
		}
	}
	return object{"records": found, "absent_record_ids": absent, "forbidden_record_ids": forbidden}, nil
}

// row returns the row with that id, or nil.
func (t *table) row(id string) *row {
	at := slices.IndexFunc(t.rows, func(r *row) bool { return r.id == id })
	if at < 0 {
		return nil
	}
	return t.rows[at]
}
