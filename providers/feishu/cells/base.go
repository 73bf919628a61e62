// Package cells turns the cells of Feishu's bases and sheets into values. It makes no request.
//
// A cell of a shape that is not documented becomes [records.Unread], so that it is neither taken for empty nor for different.
package cells

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/records"
)

// FieldType is the number by which a base says what a field holds.
type FieldType int

const (
	typeText           FieldType = 1
	typeNumber         FieldType = 2
	typeChoice         FieldType = 3
	typeChoices        FieldType = 4
	typeDate           FieldType = 5
	typeCheckbox       FieldType = 7
	typePeople         FieldType = 11
	typePhone          FieldType = 13
	typeLink           FieldType = 15
	typeAttachments    FieldType = 17
	typeRelation       FieldType = 18
	typeLookup         FieldType = 19
	typeFormula        FieldType = 20
	typeTwoWayRelation FieldType = 21
	typePlace          FieldType = 22
	typeChats          FieldType = 23
	typeCreated        FieldType = 1001
	typeModified       FieldType = 1002
	typeCreator        FieldType = 1003
	typeModifier       FieldType = 1004
	typeSerial         FieldType = 1005
	typeButton         FieldType = 3001
)

// kinds leaves out formulas and lookups, whose cells each say what they hold.
var kinds = map[FieldType]records.Kind{
	typeText: records.Text, typeChoice: records.Text, typeChoices: records.Text, typePhone: records.Text, typeSerial: records.Text,
	typeLink: records.Text, typeAttachments: records.Text, typePlace: records.Text,
	typeRelation: records.Text, typeTwoWayRelation: records.Text,
	typeNumber:   records.Number,
	typeCheckbox: records.Bool,
	typeDate:     records.Time, typeCreated: records.Time, typeModified: records.Time,
	typePeople: records.Person, typeChats: records.Person, typeCreator: records.Person, typeModifier: records.Person,
}

var automaticTypes = []FieldType{typeLookup, typeFormula, typeCreated, typeModified, typeCreator, typeModifier, typeSerial, typeButton}

var unread = records.Value{Kind: records.Unread}

// Field describes a field of this type.
func (t FieldType) Field(name, id string) records.Field {
	return records.Field{Name: name, ID: id, Type: kinds[t], Automatic: slices.Contains(automaticTypes, t)}
}

// Read returns the value of a cell in a field of this type. The zone is the base's.
func (t FieldType) Read(cell gjson.Result, zone *time.Location) records.Value {
	if cell.Type == gjson.Null {
		return records.Value{}
	}
	switch t {
	case typeText, typeLink, typeChoice, typePhone, typeSerial:
		return readSegments(cell, records.TextOf)
	case typeNumber:
		return readNumber(cell)
	case typeChoices:
		return readEach(cell, readName)
	case typeDate, typeCreated, typeModified:
		return readTime(cell, zone)
	case typeCheckbox:
		return readCheckbox(cell)
	case typePeople, typeChats, typeCreator, typeModifier:
		return readEach(cell, readPerson)
	case typeAttachments:
		return readEach(cell, readAttachment)
	case typeRelation, typeTwoWayRelation:
		return readRelation(cell)
	case typePlace:
		return readPlace(cell)
	case typeLookup, typeFormula:
		return readResult(cell, zone)
	}
	return unread
}

// readEach reads a list. Anything else counts as a list of one.
func readEach(cell gjson.Result, read func(item gjson.Result) records.Value) records.Value {
	var items []records.Value
	for _, item := range cell.Array() {
		value := read(item)
		if value.Kind == records.Unread {
			return unread
		}
		items = append(items, value)
	}
	return records.ListOf(items...)
}

// readSegments reads a string, a segment such as a link or a mention, or a list of segments.
func readSegments(cell gjson.Result, valueOf func(string) records.Value) records.Value {
	if cell.Type == gjson.String {
		return valueOf(cell.Str)
	}
	segments := cell.Array()
	var text strings.Builder
	for _, segment := range segments {
		words := segment.Get("text")
		if words.Type != gjson.String {
			return unread
		}
		text.WriteString(words.Str)
	}
	if len(segments) != 1 {
		return valueOf(text.String())
	}
	target := segments[0].Get("link").Str
	return alsoKnownAs(valueOf(cmp.Or(text.String(), target)), target)
}

// alsoKnownAs adds other names to a value that is not empty.
func alsoKnownAs(value records.Value, names ...string) records.Value {
	for _, name := range names {
		isNew := name != "" && name != value.Text
		if isNew && !value.IsEmpty() {
			value.Also = append(value.Also, name)
		}
	}
	return value
}

func readName(cell gjson.Result) records.Value {
	if cell.Type != gjson.String {
		return unread
	}
	return records.TextOf(cell.Str)
}

// readNumber takes digits in a string too, as older calls of the API give them.
func readNumber(cell gjson.Result) records.Value {
	var number json.Number
	if err := json.Unmarshal([]byte(cell.Raw), &number); err != nil {
		return unread
	}
	return records.NumberOf(number.String())
}

// lastYear is the last that RFC 3339 can write.
const lastYear = 9999

func readTime(cell gjson.Result, zone *time.Location) records.Value {
	instant := time.UnixMilli(cell.Int()).In(zone)
	if cell.Type != gjson.Number || instant.Year() < 0 || instant.Year() > lastYear {
		return unread
	}
	return records.TimeOf(instant)
}

func readCheckbox(cell gjson.Result) records.Value {
	if !cell.IsBool() {
		return unread
	}
	return records.BoolOf(cell.Bool())
}

func readPerson(person gjson.Result) records.Value {
	id := person.Get("id").Str
	if id == "" {
		return unread
	}
	return records.PersonOf(person.Get("name").Str, id, person.Get("email").Str, person.Get("en_name").Str)
}

func readAttachment(file gjson.Result) records.Value {
	return alsoKnownAs(readName(file.Get("name")), file.Get("file_token").Str)
}

// readRelation gives the ids of the related rows. A relation to no row may come as an object without them.
func readRelation(cell gjson.Result) records.Value {
	if !cell.IsObject() {
		return unread
	}
	return readEach(cell.Get("link_record_ids"), readName)
}

func readPlace(place gjson.Result) records.Value {
	coordinates := place.Get("location").Str
	if coordinates == "" {
		return unread
	}
	address := records.TextOf(cmp.Or(place.Get("full_address").Str, coordinates))
	return alsoKnownAs(address, coordinates, place.Get("name").Str, place.Get("address").Str)
}

// readResult reads what a formula or a lookup gave: a type, and a list of values of that type.
func readResult(cell gjson.Result, zone *time.Location) records.Value {
	resultType, results := FieldType(cell.Get("type").Int()), cell.Get("value")
	switch {
	case kinds[resultType] == "":
		return unread
	case resultType == typeText, resultType == typeChoices, resultType == typeAttachments, kinds[resultType] == records.Person:
		return resultType.Read(results, zone) // a cell of these types is itself a list
	}
	list := readEach(results, func(result gjson.Result) records.Value { return resultType.Read(result, zone) })
	if len(list.Items) == 1 {
		return list.Items[0]
	}
	return list
}
