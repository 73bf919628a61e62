package tools

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/markup"
	"github.com/acceptcheck/acceptcheck/internal/property"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

// editsOf writes each call as its operation or mode, its place, and after "<-" its content.
func editsOf(reading Reading) string {
	var lines []string
	for _, call := range reading.Calls {
		line := string(call.Mode)
		edit := run.Edit{}
		if call.Edit != nil {
			edit, line = *call.Edit, string(call.Edit.Operation)
		}
		for _, part := range [][2]string{
			{" text=", edit.Text}, {" until=", edit.Until}, {" heading=", edit.Heading}, {" blocks=", edit.Blocks}, {" title=", call.Title},
			{" <- ", call.Content},
		} {
			if part[1] != "" {
				line += part[0] + part[1]
			}
		}
		lines = append(lines, line+map[bool]string{true: " everywhere"}[edit.Everywhere]+map[bool]string{true: " lossy"}[call.Lossy])
	}
	return strings.Join(lines, " | ")
}

func updates(flags string) step { return sh(update + flags).gives(updated) }

func fetches(flags, content string) step {
	return sh("lark-cli docs +fetch --doc DOC " + flags).gives(fmt.Sprintf(`{"ok":true,"data":{"document":{"content":%q}}}`, content))
}

func TestEditsByText(t *testing.T) {
	const selects = " --markdown n --selection-with-ellipsis "
	const inserts = "lark-cli docs +media-insert --doc DOC --file a.png"
	for edit, want := range map[step]string{
		updates("--mode replace_range" + selects + "a...b"):                  "replace text=a until=b <- n",
		updates("--mode replace_all" + selects + `'a\.\.\.b'`):               "replace text=a...b <- n everywhere",
		updates("--mode insert_before" + selects + "a"):                      "insert_before text=a <- n",
		updates("--mode insert_after" + selects + "a...b...c"):               "insert_after <- n",
		updates("--mode replace_range" + selects + `"$(head -1 f)"`):         "replace <- n",
		updates("--mode replace_range" + selects + "a $MORE"):                "replace lossy",
		updates("--mode delete_range --selection-by-title '## A'"):           "delete heading=## A",
		updates("--mode replace_range --selection-by-title A --markdown @f"): "replace heading=A lossy",
		updates(`--mode "$MODE" --markdown n`):                               "edit <- n",

		updates("--command str_replace --pattern a...b --content n"):                       "replace text=a...b <- n everywhere",
		updates("--command str_replace --pattern a...b --content n --doc-format markdown"): "replace text=a until=b <- n everywhere",
		updates("--command str_replace --pattern a --content ''"):                          "delete text=a everywhere",
		updates("--command str_replace --pattern a --content __b__"):                       "replace text=a <- <p>__b__</p> everywhere",
		updates("--command block_move_after --block-id a --src-block-ids b"):               "edit",
		updates("--command block_delete --block-id unseen"):                                "delete",

		sh(inserts): `append <- <img src="image"/>`,
		sh(inserts + " --before --selection-with-ellipsis a"): `insert_before text=a <- <img src="image"/>`,

		sh(`lark-cli drive files patch --params '{"file_token":"DOC","type":"docx"}' --data '{"new_title":"T"}'`): "restyle title=T",

		{tool: "feishu_doc_media", args: `{"action":"insert","type":"file"}`}:                      `append <- <file name="attachment"/>`,
		{tool: "feishu_doc", args: `{"action":"upload_image","doc_token":"***"}`}:                  `append <- <img src="image"/>`,
		{tool: "feishu_update_doc", args: `{"mode":"delete_range","selection_with_ellipsis":"a"}`}: "delete text=a",
		{tool: "feishu.update_document", args: `{"command":"replace_text","pattern":"a"}`}:         "delete text=a everywhere",
	} {
		if got := editsOf(play(t, []step{edit})); got != want {
			t.Errorf("%+v\n got %s\nwant %s", edit, got, want)
		}
	}
}

func TestEditsByBlockIDs(t *testing.T) {
	const (
		a, b = `<h2 id="a">A</h2>`, `<p id="b">B <b>bold</b></p>`
		list = `<ol><li id="c">C</li></ol>`
		grid = `<table id="t"><tr><td><p id="d">D</p></td></tr></table>`
	)
	whole := fetches("--detail with-ids", "<title>T</title>"+a+b+list+grid+`<p id="e"></p>`)
	deletes := func(ids string) step { return updates("--command block_delete --block-id " + ids) }
	stretch := updates("--command block_delete --start-block-id a --end-block-id c")
	replacesB := updates("--command block_replace --block-id b --content '<p>N</p>'")
	renames := func(old string) step { return updates("--command str_replace --content N --pattern '" + old + "'") }
	for _, c := range []struct {
		steps []step
		want  string
	}{
		{[]step{whole, replacesB}, "replace blocks=" + b + " <- <p>N</p>"},
		{[]step{whole, deletes("a,b")}, "delete blocks=" + a + b},
		{[]step{whole, deletes("a,c,unseen")}, "delete blocks=" + a + " | delete blocks=" + list + " | delete"},
		{[]step{whole, stretch}, "delete blocks=" + a + b + list},
		{[]step{whole, deletes("d")}, `delete text=<p id="d">D</p>`},
		{[]step{whole, deletes("e")}, "restyle"},
		{[]step{whole, updates("--command block_insert_after --block-id c --content '<li>N</li>'")},
			"insert_after blocks=" + list + " <- <ol><li>N</li></ol>"},
		{[]step{whole, updates("--command block_insert_after --block-id 0 --content N")}, "insert_before blocks=" + a + " <- N"},

		// The text stays current.
		{[]step{whole, replacesB, stretch}, "delete blocks=" + a + "<p>N</p>" + list},
		{[]step{whole, replacesB.gives(refused), deletes("b")}, "delete blocks=" + b},
		{[]step{whole, replacesB.fails("Exit code 124"), replacesB}, "replace blocks=" + b + " <- <p>N</p>"},
		{[]step{whole, renames("bold"), deletes("b")}, `delete blocks=<p id="b">B <b>N</b></p>`},
		{[]step{whole, deletes("d"), deletes("t")}, `delete blocks=<table id="t"><tr><td></td></tr></table>`},
		{[]step{whole, fetches("--scope keyword", `<fragment><p id="b">new</p></fragment>`), deletes("b")}, `delete blocks=<p id="b">new</p>`},
		{[]step{fetches("--scope section", "<fragment>"+a+list+"</fragment>"), stretch}, "delete blocks=" + a + list},

		// Or it is not known.
		{[]step{whole, deletes("b"), deletes("b")}, "delete"},
		{[]step{whole, replacesB.gives(`{"ok":true,"data":{"result":"partial_success"}}`), deletes("b")}, "delete"},
		{[]step{whole, renames("B bold"), deletes("b")}, "delete"},
		{[]step{whole, updates("--command overwrite --content N"), deletes("b")}, "delete"},
		{[]step{whole, updates("--command block_insert_after --block-id a --content @f"), stretch}, "delete"},
		{[]step{whole, updates("--command block_insert_after --block-id unseen --content '<p>N</p>'"), stretch}, "delete"},
		{[]step{whole, sh("lark-cli docs +update --doc Other --command overwrite --content N"), deletes("b")}, "delete"},
		{[]step{fetches("--scope outline", "<fragment>"+a+list+"</fragment>"), stretch}, "delete"},
		{[]step{fetches("--scope keyword", "<fragment><excerpt>"+grid+"</excerpt></fragment>"), deletes("t")}, "delete"},
		{[]step{fetches("--revision-id 3", b), deletes("b")}, "delete"},
	} {
		if got := editsOf(play(t, c.steps)); got != c.want {
			t.Errorf("%+v\n got %s\nwant %s", c.steps[1:], got, c.want)
		}
	}
}

func block(id string, kind int, key, text string) string {
	return fmt.Sprintf(`{"block_id":%q,"block_type":%d,%q:{"elements":[{"text_run":{"content":%q}}]}}`, id, kind, key, text)
}

func api(request, data string) step {
	method, path, _ := strings.Cut(request, " ")
	return sh("lark-cli api " + method + " /open-apis/docx/v1/documents/DOC" + path + " --data '" + data + "'").gives(`{"code":0}`)
}

var listing = `[{"block_id":"DOC","block_type":1,"children":["a","b"],"page":{"elements":[{"text_run":{"content":"T"}}]}},` +
	block("a", 4, "heading2", "A") + "," + block("b", 2, "text", "B") + "]"

func TestEditsOfTheBlockAPI(t *testing.T) {
	const a, b, words = `<h2 id="a">A</h2>`, `<p id="b">B</p>`, `"update_text_elements":{"elements":[{"text_run":{"content":"N"}}]}`
	lists := api("GET /blocks", "").gives(`{"code":0,"data":{"items":` + listing + `}}`)
	creates := step{tool: "docx_v1_document_create", args: "{}", result: `{"document":{"document_id":"DOC"}}`}
	adds := func(parent string, index int) step {
		body := fmt.Sprintf(`{"index":%d,"children":[%s]}`, index, block("", 12, "bullet", "a<b"))
		return api("POST /blocks/"+parent+"/children", body)
	}
	const item = "<ul><li>a&lt;b</li></ul>"
	added := adds("DOC", 0).gives(`{"code":0,"data":{"children":[` + block("n", 2, "text", "N") + `]}}`)
	clawLists := step{tool: "feishu_doc", args: `{"action":"list_blocks","doc_token":"***"}`, result: `{"blocks":` + listing + `}`}
	clawUpdates := step{tool: "feishu_doc", args: `{"action":"update_block","doc_token":"***","block_id":"a","content":"x & y"}`}
	for _, c := range []struct {
		steps []step
		want  string
	}{
		{[]step{adds("DOC", -1)}, "append <- " + item},
		{[]step{adds("DOC", 0)}, "insert_before <- " + item},
		{[]step{creates, added, adds("DOC", 1)}, "append <- " + item},
		{[]step{creates, added, adds("DOC", 0)}, `insert_before blocks=<p id="n">N</p> <- ` + item},
		{[]step{lists, adds("b", -1)}, "insert_before <- " + item},
		{[]step{api("POST /blocks/DOC/children", `{"children":[{"block_type":31}]}`)}, "append lossy"},
		{[]step{api("POST /blocks/DOC/descendant", `{"children_id":["a"],"descendants":[{"block_id":"a","block_type":19,"children":["a"]}]}`)},
			"append lossy"},
		{[]step{api("POST /blocks/DOC/descendant", `{"children_id":["a","b"],"descendants":[`+
			block("b", 2, "text", "B")+","+block("a", 4, "heading2", "A")+"]}")}, "append <- " + a + b},
		{[]step{lists, api("DELETE /blocks/DOC/children/batch_delete", `{"start_index":0,"end_index":2}`)}, "delete blocks=" + a + b},
		{[]step{lists, api("PATCH /blocks/a", "{"+words+"}")}, "replace blocks=" + a + ` <- <h2 id="a">N</h2>`},
		{[]step{api("PATCH /blocks/DOC", "{"+words+"}")}, "restyle title=N"},
		{[]step{lists, api("PATCH /blocks/batch_update", `{"requests":[{"block_id":"b",`+words+`},{"replace_image":{"token":"i"}}]}`)},
			"replace blocks=" + b + ` <- <p id="b">N</p> | restyle`},
		{[]step{clawLists, clawUpdates, {tool: "feishu_doc", args: `{"action":"delete_block","block_id":"a"}`}},
			`delete blocks=<h2 id="a">x &amp; y</h2>`},
	} {
		if got := editsOf(play(t, c.steps)); got != c.want {
			t.Errorf("%+v\n got %s\nwant %s", c.steps[len(c.steps)-1], got, c.want)
		}
	}
}

func TestBlocksReadAsTheSameDraftAsMarkdown(t *testing.T) {
	const blocks = `{"children_id":["p","l","k","x","t"],"descendants":[
		{"block_id":"p","block_type":2,"text":{"elements":[{"text_run":{"content":"See "}},
			{"text_run":{"content":"this","text_element_style":{"link":{"url":"https%3A%2F%2Fa.example%2F%3Fa%3D1%26b"}}}},
			{"text_run":{"content":"old","text_element_style":{"strikethrough":true}}}]}},
		{"block_id":"l","block_type":13,"children":["m"],"ordered":{"elements":[{"text_run":{"content":"one"}}]}},
		{"block_id":"m","block_type":12,"bullet":{"elements":[{"text_run":{"content":"f","text_element_style":{"inline_code":true}}}]}},
		{"block_id":"k","block_type":14,"code":{"elements":[{"text_run":{"content":"a < b\n  c"}}]}},
		{"block_id":"x","block_type":17,"todo":{"style":{"done":true},"elements":[{"text_run":{"content":"done"}}]}},
		{"block_id":"t","block_type":31,"children":["c","d"],"table":{"property":{"column_size":1}}},
		{"block_id":"c","block_type":32,"children":["e"]},{"block_id":"d","block_type":32,"children":["f"]},
		{"block_id":"e","block_type":2,"text":{"elements":[{"text_run":{"content":"H"}}]}},
		{"block_id":"f","block_type":2,"text":{"elements":[{"text_run":{"content":"1"}}]}}]}`
	const markdown = "See [this](https://a.example/?a=1&b)~~old~~\n\n1. one\n   - `f`\n\n" +
		"```\na < b\n  c\n```\n\n- [x] done\n\n| H |\n| - |\n| 1 |\n"
	content := play(t, []step{api("POST /blocks/DOC/descendant", blocks)}).Calls[0].Content
	if got, want := fmt.Sprint(parse(t, content)), fmt.Sprint(parse(t, markdown)); got != want {
		t.Errorf("%s\n got %s\nwant %s", content, got, want)
	}
}

func parse(t testing.TB, draft string) []document.Block {
	t.Helper()
	parsed, err := markup.Parse(draft)
	if err != nil {
		t.Fatal(err)
	}
	return parsed.Blocks
}

func TestReads(t *testing.T) {
	const fetch = "lark-cli docs +fetch --doc DOC"
	const first = `{"ok":true,"data":{"markdown":"# A","has_more":false}}`
	const second = `{"ok":true,"data":{"document":{"revision_id":7,"content":"<p>A</p>"}}}`
	for read, want := range map[step][2]string{
		sh(fetch).gives(first):                    {"# A", ""},
		sh(fetch).gives(second):                   {"<p>A</p>", "7"},
		sh(fetch + " --scope full").gives(second): {"<p>A</p>", "7"},

		sh(fetch).gives(strings.Replace(first, "false", "true", 1)):                {"", ""},
		sh(fetch).gives(strings.Replace(first, "A", "A…90 tokens truncated…B", 1)): {"", ""},
		sh(fetch + " --offset 10").gives(first):                                    {"", ""},
		sh(fetch + " --limit 10").gives(first):                                     {"", ""},
		sh(fetch + " | grep -v B").gives(second):                                   {"", "7"},
		sh(fetch + " --scope section").gives(second):                               {"", "7"},
		sh(fetch + " --doc-format text").gives(second):                             {"", "7"},
		sh(fetch + " --revision-id 7").gives(second):                               {"", ""},

		api("GET ", "").gives(`{"code":0,"data":{"document":{"revision_id":7}}}`):                   {"", "7"},
		api("GET /raw_content", "").gives(`{"code":0,"data":{"content":"A"}}`):                      {"", ""},
		api("GET /blocks", "").gives(`{"code":0,"data":{"has_more":true,"items":` + listing + `}}`): {"", ""},
		api("GET /blocks", "").gives(`{"code":0,"data":{"items":` + listing + `}}`): {
			`<title>T</title><h2 id="a">A</h2><p id="b">B</p>`, ""},

		{tool: "feishu_doc", args: `{"action":"read","doc_token":"DOC"}`, result: `{"content":"A","revision_id":7}`}: {"", "7"},
		{tool: "feishu_fetch_doc", args: `{"doc_id":"DOC"}`, result: `{"markdown":"# A"}`}:                           {"# A", ""},
	} {
		call := play(t, []step{read}).Calls[0]
		if got := [2]string{call.Content, call.Revision}; got != want || call.Document != doc || call.Lossy {
			t.Errorf("%+v\n got %q\nwant %q", read, got, want)
		}
	}
}

// After any edits by id, the place of the next is the text that those blocks have by then.
func TestBlocksStayCurrent(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		var page []string
		for n := range 6 {
			page = append(page, fmt.Sprintf(`<p id="b%d">w%d.</p>`, n, n))
		}
		catalogue, _ := New(nil)
		catalogue.Describe(fetches("", strings.Join(page, "")).use(t))
		for n := range 4 {
			at := rapid.IntRange(0, len(page)-1).Draw(r, "block")
			id := strings.Split(page[at], `"`)[1]
			content := fmt.Sprintf(`<p id="n%d">n%d.</p>`, n, n)
			command := rapid.SampledFrom([]string{"block_replace", "block_insert_after", "block_delete"}).Draw(r, "command")
			catalogue.Describe(updates("--command " + command + " --block-id " + id + " --content '" + content + "'").use(t))
			switch command {
			case "block_replace":
				page[at] = content
			case "block_insert_after":
				page = slices.Insert(page, at+1, content)
			case "block_delete":
				page = slices.Delete(page, at, at+1)
			}
		}
		all := updates("--command block_delete --start-block-id 0 --end-block-id -1")
		if got, want := catalogue.Describe(all.use(t)).Calls[0].Edit.Blocks, strings.Join(page, ""); got != want {
			r.Fatalf("got %s, want %s", got, want)
		}
	})
}

func FuzzEdits(f *testing.F) {
	f.Add(`<ul id="a"><li id="b">x<p id="c"/></li></ul><table><td><p id="d">y</p></td></table>`, "b,c", `<li id="a">z</li>`)
	f.Fuzz(func(t *testing.T, shown, ids, content string) {
		steps := []step{fetches("", shown)}
		for _, command := range []string{"insert_after", "replace_block", "replace_text", "delete_blocks", "replace_block"} {
			args := map[string]string{"documentId": doc, "command": command, "blockId": ids, "pattern": ids, "content": content}
			steps = append(steps, step{tool: "feishu.update_document", args: asArgs(t, args)})
		}
		if got := editsOf(play(t, steps)); strings.Contains(got, "\ufdd0") {
			t.Errorf("%q holds a stand-in", got)
		}
	})
}
