package records_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/records"
)

var (
	shanghai = time.FixedZone("Shanghai", 8*60*60)
	midnight = records.TimeOf(time.Date(2027, 3, 5, 0, 0, 0, 0, shanghai).UTC())
	kim      = records.PersonOf("Kim", "ou_1", "kim@example.com")
	choices  = records.ListOf(records.TextOf("urgent"), records.TextOf("export"))
)

const same, different, unclear = records.Same, records.Different, records.Unclear

// comparisons holds what somebody typed, and what is stored.
var comparisons = []struct {
	want   string
	got    records.Value
	zone   *time.Location
	answer records.Answer
}{
	{want: "1200.50", got: records.NumberOf("1200.5"), answer: same},
	{want: "0.3", got: records.NumberOf("0.30000000000000004"), answer: same},
	{want: "1200", got: records.TypedOf("¥1,200.00"), answer: same},
	{want: "$5", got: records.TypedOf("¥5"), answer: different},
	{want: "0.5", got: records.TypedOf("50%"), answer: same},
	{want: "00123", got: records.NumberOf("123"), answer: different},
	{want: "1.10", got: records.TextOf("1.1"), answer: different},
	{want: "6222021234567890123", got: records.TypedOf("6222021234567890124"), answer: different},
	{want: "9007199254740993", got: records.NumberOf("9007199254740992"), answer: different},
	{want: "第 2 页", got: records.TextOf("第2页"), answer: same},
	{want: "paid", got: records.TextOf("Paid"), answer: different},
	{want: "true", got: records.TypedOf("TRUE"), answer: same},
	{want: "", got: records.Value{}, answer: same},
	{want: "0", got: records.Value{}, answer: different},
	{want: "x", got: records.Value{Kind: records.Unread}, answer: unclear},
	{want: "2027-03-05", got: midnight, zone: shanghai, answer: same},
	{want: "2027-03-05", got: midnight, zone: time.UTC, answer: different},
	{want: "2027-03-05", got: midnight, answer: unclear},
	{want: "2027-03-09", got: midnight, answer: different},
	{want: "2027/3/5 0:00", got: midnight, zone: shanghai, answer: same},
	{want: "2027-03-04T16:00:00Z", got: midnight, answer: same},
	{want: "2027-03-05T00:00:00Z", got: midnight, zone: shanghai, answer: different},
	{want: "1804176000000", got: midnight, answer: same},
	{want: "2027-03-05", got: records.TypedOf("2027年3月5日"), answer: same},
	{want: "2027-03-25", got: records.TypedOf("25.3.2027"), answer: same},
	{want: "2027-03-05", got: records.TypedOf("3/5/2027"), answer: unclear},
	{want: "2027-03-05 14:00", got: records.Value{Kind: records.Day, Text: "2027-03-05"}, answer: different},
	{want: "KIM@example.com", got: kim, answer: same},
	{want: "Lee", got: kim, answer: different},
	{want: "ou_2", got: records.PersonOf("", "ou_1"), answer: different},
	{want: "Kim", got: records.PersonOf("", "ou_1"), answer: unclear},
	{want: "kim@example.com", got: records.PersonOf("Kim", "ou_1"), answer: unclear},
	{want: "export", got: choices, answer: same},
	{want: "export, urgent", got: choices, answer: same},
	{want: "port", got: choices, answer: different},
	{want: "１２００", got: records.NumberOf("1200"), answer: same},
	{want: "12", got: records.Value{Kind: records.Number, Text: "12.4", Also: []string{"12"}}, answer: different},
	{want: "12%", got: records.Value{Kind: records.Number, Text: "0.124", Also: []string{"12%"}}, answer: same},
	{want: "2027-03-05", got: records.TypedOf("5 Mar 2027"), answer: same},
	{want: "March 5, 2027", got: midnight, zone: shanghai, answer: same},
	{want: "2027-03-05T00:00:00+08:00", got: records.TypedOf("2027-03-05 00:00"), zone: shanghai, answer: same},
	{want: "3e3cf96b", got: kim, answer: unclear},
	{want: "3e3cf96b", got: records.PersonOf("Kim", "7a1b2c3d"), answer: different},
}

func TestValuesCompareByTheirType(t *testing.T) {
	for _, c := range comparisons {
		if answer := (records.Comparer{Zone: c.zone}).Compare(records.TypedOf(c.want), c.got, records.Field{}); answer != c.answer {
			t.Errorf("%q and %v in %v: %v, want %v", c.want, c.got, c.zone, answer, c.answer)
		}
	}
}

func TestAnAbsentCheckboxIsFalse(t *testing.T) {
	checkbox := records.Field{Type: records.Bool}
	if (records.Comparer{}).Compare(records.BoolOf(false), records.Value{}, checkbox) != same || checkbox.IsFilled(records.BoolOf(false)) {
		t.Error("a checkbox that nobody touched differs from an unticked one")
	}
}

func TestListsOfJSONCountTheirItems(t *testing.T) {
	a, b := records.TextOf("a"), records.TextOf("b")
	if (records.Comparer{}).Compare(records.ListOf(a, a, b), records.ListOf(b, a), records.Field{}) != different {
		t.Error("a list that lost one of two equal items is the same")
	}
}

func TestOnlyASentEmptyListMayGrow(t *testing.T) {
	attendees := records.Field{Type: records.Person, Grows: true}
	asked := records.Comparer{}.Compare(records.Value{}, kim, attendees)
	sent := records.Comparer{WasSent: true}.Compare(records.Value{}, kim, attendees)
	if asked != different || sent != same {
		t.Errorf("asked for, it is %v, and sent, it is %v", asked, sent)
	}
}

func TestTimesInOneSecondHaveTwoKeys(t *testing.T) {
	if records.TypedOf("2027-03-05T09:00:00.1Z").Key() == records.TypedOf("2027-03-05T09:00:00.2Z").Key() {
		t.Error("they would count as repeats")
	}
}

func TestTheIndexFindsWhatAScanFinds(t *testing.T) {
	stored, wanted := []records.Value{}, []records.Value{choices, midnight}
	for _, c := range comparisons {
		stored, wanted = append(stored, c.got), append(wanted, records.TypedOf(c.want))
	}
	property.Check(t, func(t *rapid.T) {
		// Rows of a few values make the large groups that the index narrows down.
		few := rapid.SampledFrom(rapid.SliceOfN(rapid.SampledFrom(stored), 1, 8).Draw(t, "values"))
		rows := make([]records.Row, 60)
		for i := range rows {
			rows[i].Values = map[string]records.Value{"a": few.Draw(t, "a"), "b": few.Draw(t, "b")}
		}
		comparer := records.Comparer{Zone: rapid.SampledFrom([]*time.Location{nil, shanghai}).Draw(t, "zone")}
		index, taken := records.NewIndex(rows, comparer), map[int]bool{}
		for _, want := range wanted {
			cells := []records.Cell{{Field: records.Field{Name: "a"}, Value: want}, {Field: records.Field{Name: "b"}, Value: few.Draw(t, "want")}}
			best := different
			for at, row := range rows {
				if !taken[at] {
					best = max(best, comparer.Holds(row, cells))
				}
			}
			at, answer := index.TakeOne(cells)
			if answer != best {
				t.Fatalf("for %v the index says %v, and a scan %v", cells, answer, best)
			}
			taken[at] = true
		}
	})
}

// BenchmarkIndex looks for every row of a table in which no field by itself tells the rows apart.
func BenchmarkIndex(b *testing.B) {
	rows, wanted := make([]records.Row, records.MaxRows), make([][]records.Cell, records.MaxRows)
	for i := range rows {
		rows[i].Values = map[string]records.Value{}
		for place, digit := range fmt.Sprintf("%05d", i) {
			cell := records.Cell{Field: records.Field{Name: records.ColumnName(place)}, Value: records.TypedOf(string(digit))}
			rows[i].Values[cell.Field.Name], wanted[i] = cell.Value, append(wanted[i], cell)
		}
	}
	for b.Loop() {
		index := records.NewIndex(rows, records.Comparer{})
		for _, cells := range slices.Backward(wanted) {
			if _, answer := index.TakeOne(cells); answer != same {
				b.Fatalf("%v was not found", cells)
			}
		}
	}
}

// shown writes a table as "field=value" words, with a bar between rows.
func shown(table records.Table) string {
	var rows []string
	for _, row := range table.Rows {
		var cells []string
		for _, field := range table.Fields {
			if value := field.OwnValueIn(row); !value.IsEmpty() {
				cells = append(cells, fmt.Sprintf("%s=%v", field.Name, value.Plain(nil)))
			}
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return strings.Join(rows, " | ")
}

var csvFiles = map[string]string{
	"id,sum\nA,1.50\n":                                "id=A sum=1.5",
	"id;sum\nA;1.200,50\nB, C;2\n":                    "id=A sum=1200.5 | id=B, C sum=2",
	"id\tsum\n\t1\n":                                  "sum=1",
	"sep=;\nid;note\nA;a,b,c\n":                       "id=A note=a,b,c",
	"March, by hand;\n;\nid;sum\nA;1\n;\n":            "id=A sum=1",
	"Orders\n\nid,sum\nA,1\nB,2\n":                    "id=A sum=1 | id=B sum=2",
	"note\na;b\nc\n":                                  "note=a;b | note=c",
	"id, size\nA, 5\" pipe\nB, \"a, b\"\n":            "id=A size=5\" pipe | id=B size=a, b",
	"id,note\nA,\"two\nlines\"\n":                     "id=A note=two\nlines",
	"a;b\n1,200;1,200\n2,5;3\n15.300;1.5\n1 200,5;\n": "a=1.2 b=1200 | a=2.5 b=3 | a=15300 b=1.5 | a=1200.5",
	"a;b\n1.200;2,5\n":                                "a=1200 b=2.5",
	"id,id,\nA,007,x\n":                               "id=A (B)=007 (C)=x",
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	for text, want := range csvFiles {
		if table, err := records.ParseCSV(text); err != nil || shown(table.Headed()) != want {
			t.Errorf("%q gives %q and %v, want %q", text, shown(table.Headed()), err, want)
		}
	}
}

func TestAnOpenQuoteHidesNoRows(t *testing.T) {
	if _, err := records.ParseCSV("id,note\nA,\"open\nB,x\n"); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("the error is %v", err)
	}
}

func TestJSONRows(t *testing.T) {
	const text = `{"data": {"items": [{"id": 1, "to": {"city": "Bern"}, "labels": [{"name": "a"}, {"name": "b"}]}, "x"]}}`
	var rows records.JSONRows
	if err := rows.Add(text, "data.items"); err != nil || shown(rows.Table()) != "id=1 to.city=Bern labels.name=[a b] | value=x" {
		t.Errorf("the rows are %q, with %v", shown(rows.Table()), err)
	}
	for _, at := range []string{"data.rows", "data.items.0.id"} {
		if rows.Add(text, at) == nil {
			t.Errorf("%s holds no rows, and is no error", at)
		}
	}
}

func TestPastTheLimitOfRows(t *testing.T) {
	_, ofCSV := records.ParseCSV(strings.Repeat("1\n", records.MaxRows+2))
	ofJSON := new(records.JSONRows).Add("["+strings.Repeat("1,", records.MaxRows)+"1]", "")
	if !errors.Is(ofCSV, records.ErrTooLarge) || !errors.Is(ofJSON, records.ErrTooLarge) {
		t.Errorf("the errors are %v and %v", ofCSV, ofJSON)
	}
}

func TestOneHugeRowIsRefused(t *testing.T) {
	_, ofCSV := records.ParseCSV("a,b\n1" + strings.Repeat(",", 5<<20))
	ofJSON := new(records.JSONRows).Add(`{"a": [[`+strings.Repeat("1,", records.MaxCells)+"1]]}", "")
	if ofCSV == nil || !errors.Is(ofJSON, records.ErrTooLarge) {
		t.Errorf("the errors are %v and %v", ofCSV, ofJSON)
	}
}

// FuzzRows holds every value that a file gives against itself.
func FuzzRows(f *testing.F) {
	for text := range csvFiles {
		f.Add(text)
	}
	f.Add(`[{"a": [{"b": 1e3}, {"b": [null, "2027-1-4 9:30"]}]}]`)
	f.Fuzz(func(t *testing.T, text string) {
		var fromJSON records.JSONRows
		fromCSV, _ := records.ParseCSV(text)
		_ = fromJSON.Add(text, "")
		for _, row := range append(fromCSV.Headed().Rows, fromJSON.Table().Rows...) {
			for _, value := range row.Values {
				if (records.Comparer{}).Compare(value, value, records.Field{}) != same {
					t.Errorf("%#v differs from itself", value)
				}
			}
		}
	})
}
