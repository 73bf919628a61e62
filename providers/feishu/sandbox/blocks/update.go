package blocks

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
)

// The reasons to refuse an update, beside those for blocks that a client sent.
var (
	ErrWrongType   = errors.New("the update is for another type of block")
	ErrRowRange    = errors.New("no such row")
	ErrColumnRange = errors.New("no such column")
)

// Update is a change to one block, as a client sends it. It holds one operation.
type Update struct {
	// BlockID is given only in a batch.
	BlockID string `json:"block_id"`

	Elements *textUpdate `json:"update_text_elements"`
	Style    *textUpdate `json:"update_text_style"`
	Text     *textUpdate `json:"update_text"`

	Image *MediaUpdate `json:"replace_image"`
	File  *MediaUpdate `json:"replace_file"`

	TableProperty *propertyUpdate `json:"update_table_property"`
	InsertRow     *position       `json:"insert_table_row"`
	InsertColumn  *position       `json:"insert_table_column"`
	DeleteRows    *area           `json:"delete_table_rows"`
	DeleteColumns *area           `json:"delete_table_columns"`
	Merge         *area           `json:"merge_table_cells"`
	Unmerge       *position       `json:"unmerge_table_cells"`
}

// Media returns the part of the update that attaches an upload, or nil.
func (u Update) Media() *MediaUpdate { return cmp.Or(u.Image, u.File) }

// Updated returns a copy of the block with the update made. Cells that it adds to a table have no ids yet.
func (b *Block) Updated(u Update) (*Block, error) {
	changed := *b
	var err error
	switch {
	case u.Elements != nil:
		err = changed.setElements(u.Elements)
	case u.Style != nil:
		err = changed.setStyle(u.Style)
	case u.Text != nil:
		err = errors.Join(changed.setElements(u.Text), changed.setStyle(u.Text))
	case u.Image != nil:
		err = changed.attach(Image, u.Image)
	case u.File != nil:
		err = changed.attach(File, u.File)
	default:
		err = changed.updateTable(u)
	}
	if err != nil {
		return nil, err
	}
	return &changed, nil
}

type textUpdate struct {
	Elements []Object
	Style    Object
	// Fields says which keys of Style count. See styleFields.
	Fields []int
}

// styleFields are the keys of a text's style, by the numbers that an update gives them.
var styleFields = map[int]string{
	1: "align", 2: "done", 3: "folded", 4: "language", 5: "wrap", 6: "background_color", 7: "indentation_level",
}

func (b *Block) setElements(update *textUpdate) error {
	if !b.Type.holdsText() {
		return ErrWrongType
	}
	if len(update.Elements) == 0 {
		return ErrInvalid
	}
	b.setFields(Object{"elements": update.Elements})
	return nil
}

func (b *Block) setStyle(update *textUpdate) error {
	if !b.Type.holdsText() {
		return ErrWrongType
	}
	if len(update.Fields) == 0 {
		return ErrInvalid
	}
	style, ok := b.fields()["style"].(Object)
	if !ok {
		style = Object{}
	}
	for _, number := range update.Fields {
		key, known := styleFields[number]
		if !known {
			return ErrInvalid
		}
		delete(style, key) // a field that is named and not given goes back to its default
		if value, given := update.Style[key]; given {
			style[key] = value
		}
	}
	b.setFields(Object{"style": style})
	return nil
}

// MediaUpdate attaches an upload to an image block or a file block.
type MediaUpdate struct {
	Token                string
	Width, Height, Align int
	Caption              Object
	// Name is not sent. The server fills it in from the upload.
	Name string `json:"-"`
}

func (b *Block) attach(want Type, media *MediaUpdate) error {
	if b.Type != want {
		return ErrWrongType
	}
	if want == File {
		b.setFields(Object{"token": media.Token, "name": media.Name})
		return nil
	}
	fields := Object{"token": media.Token}
	for key, value := range map[string]int{"width": media.Width, "height": media.Height, "align": media.Align} {
		if value > 0 {
			fields[key] = value
		}
	}
	if media.Caption != nil {
		fields["caption"] = media.Caption
	}
	b.setFields(fields)
	return nil
}

// Token returns the token of a block whose content is kept elsewhere, such as an image or a board, or "".
func (b *Block) Token() string {
	token, _ := b.fields()["token"].(string)
	return token
}

// SetToken gives a token to a block that is not yet in a document.
func (b *Block) SetToken(token string) { b.setFields(Object{"token": token}) }

// fields returns a copy of the payload.
func (b *Block) fields() Object {
	var fields Object
	if json.Unmarshal(b.payload, &fields) != nil || fields == nil {
		return Object{} // a table has no payload of its own
	}
	return fields
}

// setFields changes some fields of the payload, and keeps the others.
func (b *Block) setFields(changes Object) {
	fields := b.fields()
	maps.Copy(fields, changes)
	b.payload = encode(fields)
}
