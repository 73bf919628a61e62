package cells

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/records"
)

// show writes a value as its kind, its text and its other names.
func show(v records.Value) string {
	if v.Kind != records.List {
		return strings.TrimSpace(strings.Join(append([]string{fmt.Sprint(v.Kind, " ", v.Text)}, v.Also...), "|"))
	}
	var items []string
	for _, item := range v.Items {
		items = append(items, show(item))
	}
	return "[" + strings.Join(items, "; ") + "]"
}

var baseCells = []struct {
	fieldType  FieldType
	cell, want string
}{
	{typeText, `[{"type":"text","text":"see "},{"type":"url","text":"it","link":"https://a.example"}]`, "text see it"},
	{typeText, `"007"`, "text 007"},
	{typeText, `[{"type":"text","text":" "}]`, ""},
	{typeText, `[{"type":"new"}]`, "unread"},
	{typeNumber, `12345678901234567890.5`, "number 12345678901234567890.5"},
	{typeNumber, `"12"`, "number 12"},
	{typeNumber, `"many"`, "unread"},
	{typeNumber, `null`, ""},
	{typeChoices, `["a","b"]`, "[text a; text b]"},
	{typeChoices, `[]`, ""},
	{typeDate, `1772640000000`, "time 2026-03-05T00:00:00+08:00"},
	{typeDate, `1772640000000000`, "unread"},
	{typeCheckbox, `false`, "bool false"},
	{typePeople, `[{"id":"ou_a","name":"李雷","en_name":"Lei Li","email":""}]`, "[person 李雷|ou_a|Lei Li]"},
	{typeCreator, `{"id":"ou_a"}`, "[person |ou_a]"},
	{typeLink, `{"text":"Home","link":"https://a.example"}`, "text Home|https://a.example"},
	{typeAttachments, `[{"file_token":"box1","name":"a.pdf"}]`, "[text a.pdf|box1]"},
	{typeRelation, `{"link_record_ids":["rec1"]}`, "[text rec1]"},
	{typeRelation, `{}`, ""},
	{typePlace, `{"location":"116.3,39.9","full_address":"Beijing"}`, "text Beijing|116.3,39.9"},
	{typeFormula, `{"type":2,"value":[1356.57]}`, "number 1356.57"},
	{typeFormula, `{"type":1,"value":[{"text":"a"},{"text":"b"}]}`, "text ab"},
	{typeLookup, `{"type":3,"value":["a","b"]}`, "[text a; text b]"},
	{typeLookup, `{"type":11,"value":[{"id":"ou_a"}]}`, "[person |ou_a]"},
	{typeFormula, `{"type":20,"value":[1]}`, "unread"},
	{typeFormula, `12`, "unread"},
	{typeButton, `{}`, "unread"},
}

func TestCellsOfABase(t *testing.T) {
	zone := time.FixedZone("", 8*60*60)
	for _, c := range baseCells {
		if got := show(c.fieldType.Read(gjson.Parse(c.cell), zone)); got != c.want {
			t.Errorf("%s of type %d is %q, want %q", c.cell, c.fieldType, got, c.want)
		}
	}
}

// sheetCell takes the three renderings as a list.
func sheetCell(renderings string) SheetCell {
	all := gjson.Parse(renderings)
	return SheetCell{Entered: all.Get("0"), Computed: all.Get("1"), Shown: all.Get("2")}
}

func TestCellsOfASheet(t *testing.T) {
	for renderings, want := range map[string]string{
		`[null, null, null]`:                   "",
		`["00123", "00123", "00123"]`:          "typed 00123",
		`[0.12, 0.12, "12%"]`:                  "number 0.12|12%",
		`["=A1>0", true, "TRUE"]`:              "bool true",
		`[46086, "5/3", "5/3"]`:                "day 2026-03-05|5/3|46086",
		`[46086.583333333, "5/3", "5/3"]`:      "typed 2026-03-05 14:00:00|5/3|46086.583333333",
		`[0.5, "12:00", "12:00"]`:              "typed 12:00|0.5",
		`["=TODAY()", "2026/3/5", "2026/3/5"]`: "typed 2026/3/5",
		`["=sum(ImportRange(a, b))", 0, "0"]`:  "unread",

		`[null, [{"type":"url","text":"Home","link":"https://a.example"}]]`: "typed Home|https://a.example",
		`[null, {"type":"embed-image","text":"","link":"https://a"}]`:       "unread",
	} {
		if got := show(sheetCell(renderings).Read()); got != want {
			t.Errorf("%s is %q, want %q", renderings, got, want)
		}
	}
}

func FuzzCells(f *testing.F) {
	for _, c := range baseCells {
		f.Add(int(c.fieldType), c.cell)
	}
	f.Add(0, `[46086.5, "5/3", "5/3"]`)
	f.Fuzz(func(t *testing.T, fieldType int, cell string) {
		if !gjson.Valid(cell) {
			return // the client refuses such an answer
		}
		expectWellFormed(t, FieldType(fieldType).Read(gjson.Parse(cell), time.UTC))
		expectWellFormed(t, sheetCell(cell).Read())
	})
}

func expectWellFormed(t *testing.T, v records.Value) {
	var err error
	switch v.Kind {
	case records.Time:
		_, err = time.Parse(time.RFC3339Nano, v.Text)
	case records.Day:
		_, err = time.Parse(time.DateOnly, v.Text)
	case records.Number:
		if gjson.Parse(v.Text).Type != gjson.Number {
			t.Errorf("%q is no number", v.Text)
		}
	}
	if err != nil {
		t.Error(err)
	}
	for _, item := range v.Items {
		expectWellFormed(t, item)
	}
}

func TestAFormulaThatGivesNothingIsToldFromABlankCell(t *testing.T) {
	formula, nothing := gjson.Parse(`"=A1"`), gjson.Parse(`""`)
	empty := SheetCell{Entered: formula, Computed: nothing}
	filled := SheetCell{Entered: formula, Computed: gjson.Parse("0")}
	if !empty.IsEmptyFormula() || filled.IsEmptyFormula() || (SheetCell{}).IsEmptyFormula() {
		t.Error("only a formula with no result is an empty one")
	}
}
