package tools

import (
	"encoding/json"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestReadBack(t *testing.T) {
	own := fromSettings(t, `
- {name: update_order, read_back: {in: "shop:/orders/{{ args.id }}", equals: {address: args.address, note: args.note}}}
- name: refund
  effect: change
  read_back:
    in: "shop:/refunds?order={{args.id}}"
    at: data.items
    where: {id: result.id}
    equals: {state: paid, day: 2026-03-05, code: 007, sum: 1.50, open: False, note: null, tags: [a, 1]}
- {name: create_order, read_back: {in: "shop:/orders/{{result.id}}"}}
- {name: delete_order, read_back: {in: "shop:/orders/{{args.id}}", gone: true}}`)
	const literals = `code="007" day="2026-03-05" note=null open=false state="paid" sum=1.50 tags=["a",1]`
	expectChanges(t, []recordCase{
		{tool("update_order", `{"id":"../A 1#?","address":"x"}`, `{}`), `ok update shop:/orders/..%2FA%201%23%3F [address="x"]`},
		{tool("update_order", `{"id":12345678901234567890,"address":{"city":"x"}}`, `{}`),
			`ok update shop:/orders/12345678901234567890 [address.city="x"]`},
		{tool("update_order", `{"id":1,"note":[{"by":"a","tags":[1,2]},{"by":"b"}]}`, `{}`),
			`ok update shop:/orders/1 [note.by=["a","b"] note.tags=[1,2] note?]`},
		{tool("update_order", `{"id":1}`, `{}`), `ok update shop:/orders/1 [] lossy`},
		{tool("update_order", `{"id":1,"note":"n"}`, `{}`), `ok update shop:/orders/1 [note="n"]`},
		{tool("update_order", `{"id":1,"note":"n","addrses":"x"}`, `{}`), `ok update shop:/orders/1 [note="n"] lossy`},
		{tool("update_order", `{"id":1,"note":"n","reason":"x"}`, `{}`), `ok update shop:/orders/1 [note="n"]`},
		{tool("update_order", `{"id":1,"address":"[redacted]"}`, `{}`), `ok update shop:/orders/1 [address?] lossy`},
		{tool("update_order", `{"id":"","address":"x"}`, `{}`), `ok update [address="x"]`},
		{tool("refund", `{"id":"a&b c"}`, `{"id":"R"}`), `ok update shop:/refunds?order=a%26b+c data.items [if:id="R" ` + literals + `]`},
		{tool("refund", `{"id":"a"}`, "Error: timed out"), `timeout update data.items [` + literals + `]`},
		{tool("create_order", `{}`, `{"id":1}`), `ok update shop:/orders/1 []`},
		{tool("create_order", `{}`, "Error: timed out"), `timeout update []`},
		{tool("delete_order", `{"id":1}`, `{}`), `ok delete shop:/orders/1 []`},
	}, own...)
}

func TestBadRecordEntries(t *testing.T) {
	for keys, want := range map[string]string{
		`read_back: {at: a}`:                                            "has a read_back without in",
		`read_back: {in: /orders}`:                                      "names no source",
		`read_back: {in: "a:/{{id}}"}`:                                  `"id" is not a place in a call`,
		`read_back: {in: "a:/{args.id}"}`:                               "stray brace",
		`read_back: {in: "a:/b", gone: true, equals: {c: 1}}`:           "both gone and equals",
		`read_back: {in: "a:/b", equals: {c: "{{args.c}}"}}`:            "braces in equals.c",
		`read_back: {in: "a:/b", where: {c: {{args.c}}}}`:               "braces in where.c",
		`read_back: {in: "a:/b"}, effect: write`:                        "need the effect change",
		`records: {operation: move, in: "a:/b"}`:                        `the operation "move"`,
		`records: {operation: drop}`:                                    "records without in",
		`records: {operation: drop, in: "a:/{{b}}"}`:                    "has a bad in",
		`records: {operation: update, in: "a:/b", values: args}`:        "give id or ids",
		`records: {operation: add, in: "a:/b"}`:                         "give values or set",
		`records: {operation: add, in: "a:/b", set: {c: {as: time}}}`:   `sets "c" from nothing`,
		`records: {operation: add, in: "a:/b", set: {c: {from: d}}}`:    `bad value for "c"`,
		`records: {operation: add, in: "a:/b", set: {c: {as: size}}}`:   `sets "c" as "size"`,
		`records: {operation: add, in: "a:/b", grid: {cells: values}}`:  "has a bad cells",
		`records: {operation: add, in: "a:/b", grid: {}, id: result.a}`: "both a grid and rows",
	} {
		if err := Validate(fromSettings(t, "[{name: a, "+keys+"}]")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", keys, err, want)
		}
	}
}

// FuzzOwnTool gives any entry of the settings, and then any call of that tool. The name may also be that of a built-in one.
func FuzzOwnTool(f *testing.F) {
	f.Add(`{name: t, read_back: {in: "shop:/orders/{{args.id}}", where: {id: args.id}, equals: {to: args.to, n: 1}}}`,
		"t", `{"id":"a/b","to":{"city":"x"}}`)
	f.Add(`{name: t, records: {operation: add, in: "shop:/a", rows: args.rows, set: {Due: {from: item.by, as: day}, State: New}}}`,
		"t", `{"rows":[{"by":"2027-01-08T09:00:00+08:00"}]}`)
	f.Add(`{name: t, effect: read}`, "API-post-page", `{"parent":{"data_source_id":"d"},"properties":{"Due":{"date":{"start":"2027-01-08"}}}}`)
	f.Add(`{name: t, effect: read}`, "notion-create-pages",
		`{"parent":{"data_source_id":"d"},"pages":[{"properties":{"date:Due:start":"x"}}]}`)
	f.Fuzz(func(t *testing.T, entry, name, args string) {
		var own Tool
		isValidEntry := yaml.Unmarshal([]byte(entry), &own) == nil && Validate([]Tool{own}) == nil
		if !isValidEntry || !json.Valid([]byte(args)) || !strings.HasPrefix(args, "{") {
			return
		}
		if _, err := json.Marshal(play(t, []step{tool(name, args, args)}, own).Calls); err != nil {
			t.Error(err)
		}
	})
}
