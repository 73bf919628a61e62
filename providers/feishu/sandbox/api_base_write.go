package sandbox

import (
	"maps"
	"slices"
)

const maxRowsAdded = 1000

// sentRow is a row in a write, and in its answer.
type sentRow struct {
	ID     string    `json:"record_id"`
	Fields sentCells `json:"fields"`
}

func (s *Server) addRow(c *call) (object, *refusal) {
	var body sentRow
	if c.decode(&body) != nil || body.Fields == nil {
		return nil, errValidation
	}
	return s.insertRows(c, []sentRow{body}, func(added []sentRow) object { return object{"record": added[0]} })
}

func (s *Server) addRows(c *call) (object, *refusal) {
	var body struct{ Records []sentRow }
	if c.decode(&body) != nil || len(body.Records) == 0 || len(body.Records) > maxRowsAdded {
		return nil, errValidation
	}
	return s.insertRows(c, body.Records, func(added []sentRow) object { return object{"records": added} })
}

// insertRows adds all the rows or none.
func (s *Server) insertRows(c *call, sent []sentRow, answer func(added []sentRow) object) (object, *refusal) {
	t, refused := s.openTable(c, edit)
	if refused != nil {
		return nil, refused
	}
	return s.idempotent(c, t.id, c.query.Get("client_token"), func() (object, *refusal) {
		rows := make([]*row, len(sent))
		for i := range sent {
			if rows[i], refused = s.newRow(t.table, "", sent[i].Fields); refused != nil {
				return nil, refused
			}
			sent[i].ID = rows[i].id
		}
		c.apply(func() { t.revise(slices.Concat(t.rows, rows)) })
		return answer(sent), nil
	})
}

func (s *Server) updateRow(c *call) (object, *refusal) {
	var body sentRow
	if c.decode(&body) != nil || body.Fields == nil {
		return nil, errValidation
	}
	t, r, refused := s.openRow(c)
	if refused != nil {
		return nil, refused
	}
	cells := maps.Clone(r.cells) // an earlier answer may still be on its way out
	if refused := s.setCells(t, cells, body.Fields); refused != nil {
		return nil, refused
	}
	c.apply(func() {
		r.cells = cells
		t.revise(t.rows)
	})
	return object{"record": sentRow{ID: r.id, Fields: body.Fields}}, nil
}

func (s *Server) deleteRow(c *call) (object, *refusal) {
	t, r, refused := s.openRow(c)
	if refused != nil {
		return nil, refused
	}
	c.apply(func() { t.revise(filter(t.rows, func(other *row) bool { return other != r })) })
	return object{"record_id": r.id, "deleted": true}, nil
}

// openRow returns the row that a write names.
func (s *Server) openRow(c *call) (*table, *row, *refusal) {
	t, refused := s.openTable(c, edit)
	if refused != nil {
		return nil, nil, refused
	}
	r := t.row(c.path("row"))
	if r == nil {
		return nil, nil, errNoRow
	}
	return t.table, r, nil
}

func (t *table) revise(rows []*row) {
	t.rows = rows
	t.revision++
}
