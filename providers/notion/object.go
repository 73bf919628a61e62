package notion

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// collection is a kind of object, as the API's paths name it.
type collection string

const (
	pages       collection = "pages"
	blocks      collection = "blocks"
	databases   collection = "databases"
	dataSources collection = "data_sources"
)

// place is where the API has an object. The zero value is nowhere.
type place struct {
	collection collection
	id         id
}

func (p place) path() string { return string(p.collection) + "/" + p.id.dashed() }

// header is what the API says of every object, whatever its kind.
type header struct {
	ID       id        `json:"id"`
	Parent   parent    `json:"parent"`
	Created  time.Time `json:"created_time"`
	Edited   time.Time `json:"last_edited_time"`
	EditedBy user      `json:"last_edited_by"`
	InTrash  bool      `json:"in_trash"`
	// Archived is what earlier versions of the API call InTrash. It is not is_archived, which leaves a page in place.
	Archived bool `json:"archived"`
}

var errInTrash = &evidence.Problem{Cause: evidence.NotFound, Detail: "it is in the trash"}

func (h header) isTrashed() bool { return h.InTrash || h.Archived }

// parent is what an object stands in. It has no id for the workspace.
type parent struct {
	Page     id `json:"page_id"`
	Block    id `json:"block_id"`
	Database id `json:"database_id"`
	// DataSource is set for a row, as a rule beside Database.
	DataSource id `json:"data_source_id"`
}

func (p parent) place() place {
	switch {
	case p.Page != "":
		return place{collection: pages, id: p.Page}
	case p.Block != "":
		return place{collection: blocks, id: p.Block}
	case p.Database != "":
		return place{collection: databases, id: p.Database}
	case p.DataSource != "":
		return place{collection: dataSources, id: p.DataSource}
	}
	return place{}
}

// object is a page, a database, a data source, or a block that was asked for by its id.
type object struct {
	header
	URL string `json:"url"`
	// PublicURL is set if the page is published to the web.
	PublicURL string `json:"public_url"`
	// Type is a block's.
	Type string `json:"type"`
	// Title is that of a database or a data source. A page's is among its properties.
	Title richText `json:"title"`
	// Properties holds a page's cells, or a data source's columns, by name.
	Properties map[string]property `json:"properties"`
	// DataSources are a database's tables.
	DataSources []struct{ ID id } `json:"data_sources"`
}

// property is a cell or a column. Value is what stands under the key that Type names.
type property struct {
	ID, Type string
	Value    json.RawMessage
	// HasMore says that Value holds only the first of a relation's pages.
	HasMore bool
}

// UnmarshalJSON reads the members that every property has, and keeps its value for whoever knows its type.
func (p *property) UnmarshalJSON(data []byte) error {
	p.Type, p.Value = typeAndValue(data)
	p.ID, p.HasMore = gjson.GetBytes(data, "id").Str, gjson.GetBytes(data, "has_more").Bool()
	return nil
}

// typeAndValue takes apart an object such as {"type": "number", "number": 3}. The value is null if the object lacks it.
func typeAndValue(data []byte) (name string, value json.RawMessage) {
	name = gjson.GetBytes(data, "type").Str
	return name, json.RawMessage(cmp.Or(gjson.GetBytes(data, gjson.Escape(name)).Raw, "null"))
}

// pageTitle returns the property whose type is title. In a row it has its column's name.
func (o object) pageTitle() string {
	for _, p := range o.Properties {
		var title richText
		if p.Type == "title" && json.Unmarshal(p.Value, &title) == nil {
			return title.String()
		}
	}
	return ""
}

// user is a person or a bot. A token that may not read users gets only the id.
type user struct {
	ID     id
	Name   string
	Person struct{ Email string }
}
