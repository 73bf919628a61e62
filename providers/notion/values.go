package notion

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/records"
)

// maxReferences is how many people or mentions a cell shows. One with so many may have more.
const maxReferences = 25

// columnKinds holds the kind of each type of column. In a date, a formula or a rollup, each cell has its own.
var columnKinds = map[string]records.Kind{
	"title": records.Text, "rich_text": records.Text, "url": records.Text, "email": records.Text, "phone_number": records.Text,
	"select": records.Text, "status": records.Text, "multi_select": records.Text, "relation": records.Text, "files": records.Text,
	"number": records.Number, "checkbox": records.Bool,
	"people": records.Person, "created_by": records.Person, "last_edited_by": records.Person,
	"created_time": records.Time, "last_edited_time": records.Time,
}

// automatic lists the types of column that a new row has a value in, although nobody gave it one.
var automatic = []string{
	"formula", "rollup", "unique_id", "created_time", "created_by", "last_edited_time", "last_edited_by", "status", "button", "verification",
}

var unread = records.Value{Kind: records.Unread}

// hiddenRelations returns the names of a table's relations whose other table is not shared with the token.
func (s *session) hiddenRelations(ctx context.Context, t table) (map[string]bool, error) {
	hidden := map[string]bool{}
	for name, column := range t.Properties {
		var other parent
		if column.Type != "relation" || json.Unmarshal(column.Value, &other) != nil {
			continue
		}
		_, err := s.object(ctx, other.place())
		if err != nil && !isOutOfSight(err) {
			return nil, err
		}
		hidden[name] = err != nil
	}
	return hidden, nil
}

// values returns the cells of a row that are not empty.
func (t table) values(row object) map[string]records.Value {
	values := make(map[string]records.Value, len(t.Properties))
	for name := range t.Properties {
		value := unread // as is every cell of a row that shows only its id
		if cell, isShown := row.Properties[name]; isShown && !cell.HasMore {
			value = valueOf(cell.Type, gjson.ParseBytes(cell.Value))
		}
		if value.IsEmpty() && t.hiddenRelations[name] {
			value = unread
		}
		if !value.IsEmpty() {
			values[name] = value
		}
	}
	return values
}

// valueOf reads a value of a type: a cell, the result of a formula, or an item of a rollup.
func valueOf(typeName string, value gjson.Result) records.Value {
	if value.Type == gjson.Null {
		return records.Value{}
	}
	switch typeName {
	case "number", "checkbox", "boolean", "string", "url", "email", "phone_number":
		return records.FromJSON(value)
	case "title", "rich_text":
		return textValue(value)
	case "select", "status":
		return choiceValue(value)
	case "multi_select", "files":
		return listOf(value, choiceValue)
	case "people":
		return peopleValue(value)
	case "created_by", "last_edited_by":
		return personValue(value)
	case "relation":
		return listOf(value, relatedValue)
	case "date":
		return dateValue(value.Get("start").Str)
	case "created_time", "last_edited_time":
		return dateValue(value.Str)
	case "formula", "rollup":
		return typedValue(value)
	case "array":
		return listOf(value, typedValue)
	case "unique_id":
		return serialValue(value)
	case "place":
		return records.TextOf(cmp.Or(value.Get("name").Str, value.Get("address").Str, value.Get("[lat,lon]").Raw))
	case "verification":
		return records.TextOf(value.Get("state").Str)
	case "button":
		return records.Value{}
	}
	return unread
}

// typedValue reads a value that names its own type.
func typedValue(value gjson.Result) records.Value {
	typeName, inner := typeAndValue([]byte(value.Raw))
	return valueOf(typeName, gjson.ParseBytes(inner))
}

// listOf reads a list. Lists within it, as in a rollup of choices, give it their items.
func listOf(list gjson.Result, read func(gjson.Result) records.Value) records.Value {
	var items []records.Value
	for _, item := range list.Array() {
		switch value := read(item); value.Kind {
		case records.Unread:
			return unread
		case records.List:
			items = append(items, value.Items...)
		default:
			items = append(items, value)
		}
	}
	return records.ListOf(items...)
}

func textValue(items gjson.Result) records.Value {
	if len(items.Get(`#(type=="mention")#`).Array()) >= maxReferences {
		return unread
	}
	var text strings.Builder
	for _, item := range items.Array() {
		text.WriteString(item.Get("plain_text").Str)
	}
	return records.TextOf(text.String())
}

// choiceValue reads a choice or a file. A call may name a choice by its id.
func choiceValue(choice gjson.Result) records.Value {
	value := records.TextOf(choice.Get("name").Str)
	if other := cmp.Or(choice.Get("id").Str, choice.Get("external.url").Str); other != "" && !value.IsEmpty() {
		value.Also = []string{other}
	}
	return value
}

func peopleValue(people gjson.Result) records.Value {
	if len(people.Array()) >= maxReferences {
		return unread
	}
	return listOf(people, personValue)
}

func personValue(person gjson.Result) records.Value {
	who := parseID(person.Get("id").Str)
	return records.PersonOf(person.Get("name").Str, who.dashed(), string(who), "user://"+who.dashed(), person.Get("person.email").Str)
}

// relatedValue reads a page in a relation, which has only an id.
func relatedValue(related gjson.Result) records.Value {
	page := parseID(related.Get("id").Str)
	spellings := []string{string(page), page.link(), "https://app.notion.com/p/" + string(page)}
	return records.Value{Kind: records.Text, Text: page.dashed(), Also: spellings}
}

func dateValue(date string) records.Value {
	if day, err := time.Parse(time.DateOnly, date); err == nil {
		return records.DayOf(day)
	}
	if instant, err := time.Parse(time.RFC3339, date); err == nil {
		return records.TimeOf(instant)
	}
	return unread
}

func serialValue(serial gjson.Result) records.Value {
	number := serial.Get("number")
	if prefix := serial.Get("prefix").Str; prefix != "" {
		return records.TextOf(prefix + "-" + number.Raw)
	}
	return records.FromJSON(number)
}
