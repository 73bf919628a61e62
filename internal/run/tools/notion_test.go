package tools

import (
	"encoding/json"
	"strings"
	"testing"
)

const notionPage = "2a4c6e8f10b281aa8000000000000001"

// notion is a call of one of Notion's servers. In its JSON, PAGE is a page's id, DASHED the same with dashes, and T(x) the rich text x.
func notion(tool, args, result string) step {
	expand := strings.NewReplacer(
		"PAGE", notionPage, "DASHED", "2a4c6e8f-10b2-81aa-8000-000000000001", "T(", `[{"text":{"content":"`, ")T", `"}}]`).Replace
	return step{tool: "mcp__notion__" + tool, args: expand(args), result: expand(result)}
}

const (
	madePage    = `{"object":"page","id":"PAGE"}`
	notionError = `{"object":"error","status":404,"code":"object_not_found"}`
)

func TestNotionPages(t *testing.T) {
	const curl = `curl -d '{"markdown":"x"}' https://`
	for call, want := range map[step]string{
		notion("API-post-page", `{"parent":"{\"page_id\":\"P\"}","properties":{"title":{"title":T(Plan)T}},
			"children":["{\"divider\":{}}",{"quote":{"rich_text":T(a<b)T}}]}`,
			madePage): "ok create PAGE Plan P <hr/><blockquote>a&lt;b</blockquote>",
		notion("API-post-page", `{"properties":{"title":[{"mention":{}}]},"children":[{"hologram":{}}]}`, madePage): "ok create PAGE lossy",
		notion("API-post-page", `{"markdown":"x"}`, notionError):                                                    "error create x",
		notion("API-post-page", `{"markdown":"x"}`, `{"object":"async_task","id":"7","status":"queued"}`):           "pending running create x",
		notion("notion-create-pages", `{"pages":[{"properties":{"title":"\\[A\\]"},"content":"a"},{"content":"b"}]}`,
			`{"pages":[{"id":"1"},{"id":"2"}]}`): "ok create 1 [A] a | ok create 2 b",
		notion("notion-create-pages", `{"pages":[{"content":"a"},{"content":"b"}]}`, `{"pages":[{"id":"2"}]}`): "ok create a | ok create b",
		notion("notion-create-pages", `{"parent":{"data_source_id":"PAGE"},"pages":[{"properties":{}},{"properties":{},"content":"b"}]}`,
			`{"pages":[{"id":"1"},{"id":"2"}]}`): "ok change | ok create 2 b",
		notion("notion-update-page", `{"data":{"page_id":"PAGE","command":"replace_content","new_str":"x"}}`, `{}`): "ok write replace PAGE x",
		notion("API-patch-page", `{"page_id":"PAGE","in_trash":true}`, madePage):                                    "ok change delete PAGE",
		notion("API-patch-page", `{"page_id":"PAGE","icon":{}}`, madePage):                                          "ok change",
		notion("notion-fetch", `{"id":"PAGE"}`, `{"text":"<page>\n<content>\nx</content></page>"}`):                 "ok read PAGE x",
		notion("notion-fetch", `{"id":"PAGE"}`, `{"text":"<page>\n<content>\ncut off"}`):                            "ok read PAGE",
		notion("API-post-search", `{}`, `{}`):                                                                       "ok read",
		sh(curl + "api.notion.com/v1/pages").gives(`{"object":"page","id":"7"}`):                                    "ok create 7 x",
		sh(curl + "example.org/v1/pages").gives(`{"object":"page","id":"7"}`):                                       "ok change",
	} {
		if got := strings.ReplaceAll(outline(play(t, []step{call})), notionPage, "PAGE"); got != want {
			t.Errorf("%s %s\ngives %s\n want %s", call.tool, call.args, got, want)
		}
	}
}

func TestNotionEdits(t *testing.T) {
	read := notion("API-get-block-children", `{"block_id":"DASHED"}`, `{"results":[
		{"id":"h","type":"heading_2","heading_2":{"rich_text":T(H)T}},
		{"id":"t","type":"to_do","to_do":{"rich_text":T(do)T}},
		{"id":"f","type":"toggle","has_children":true,"toggle":{"rich_text":T(fold)T}}]}`)
	const children, inPage = `"children":[{"paragraph":{"rich_text":T(n)T}}]`, `{"parent":{"page_id":"PAGE"}}`
	const heading = `<h2 id="h">H</h2>`
	for edit, want := range map[step]string{
		notion("API-patch-block-children", `{"block_id":"PAGE",`+children+`}`, `{}`): "append <- <p>n</p>",
		notion("API-patch-block-children", `{"block_id":"f",`+children+`}`, `{}`):    "insert_after <- <p>n</p>",
		notion("API-patch-block-children", `{"block_id":"PAGE","after":"h",`+children+`}`,
			`{}`): "insert_after blocks=" + heading + " <- <p>n</p>",
		notion("API-update-a-block", `{"block_id":"h","type":{"heading_2":{"rich_text":T(n)T}}}`, inPage): "replace blocks=" + heading +
			` <- <h2 id="h">n</h2>`,
		notion("API-update-a-block", `{"block_id":"t","to_do":{"checked":true}}`,
			inPage): `tick blocks=<checkbox id="t" done="false">do</checkbox> lossy`,
		notion("API-update-a-block", `{"block_id":"x","to_do":{"checked":true}}`,
			`{"id":"x","parent":{"page_id":"PAGE"},"to_do":{"checked":true,"rich_text":T(do)T}}`): `tick blocks=` +
			`<checkbox id="x" done="true">do</checkbox> lossy`,
		notion("API-delete-a-block", `{"block_id":"f"}`, inPage): "delete",
		notion("API-delete-a-block", `{"block_id":"x"}`,
			`{"id":"x","parent":{"page_id":"PAGE"},"paragraph":{"rich_text":T(old)T}}`): `delete blocks=<p id="x">old</p>`,
		notion("API-update-page-markdown", `{"page_id":"PAGE","type":"update_content","update_content":{"content_updates":[
			{"old_str":"a","new_str":"b","replace_all_matches":true},{"old_str":"c","new_str":""}]}}`,
			`{}`): "replace text=a <- b everywhere | delete text=c",
		notion("notion-update-page", `{"page_id":"PAGE","command":"insert_content_after","selection_with_ellipsis":"a...b","new_str":"n"}`,
			`{}`): "insert_after text=a until=b <- n",
		notion("notion-update-page", `{"page_id":"PAGE","command":"update_properties","properties":{"title":"N"}}`, `{}`): "restyle title=N",
	} {
		if got := editsOf(play(t, []step{read, edit})); got != want {
			t.Errorf("%s %s\ngives %s\n want %s", edit.tool, edit.args, got, want)
		}
	}
}

func TestNotionRows(t *testing.T) {
	for call, want := range map[step]string{
		notion("API-post-page", `{"parent":{"data_source_id":"S"},"properties":{"A":{"title":T(x)T},"B":{"select":null},
			"C":{"date":{"start":"2027-07-01T09:30:45","time_zone":"Europe/London"}},"D":{"people":[{"object":"user","id":"7"}]},
			"E":{"multi_select":[{"name":"m"}]},"F":{"rich_text":[{"mention":{"user":{}}}]}}}`, madePage): `{"in":"notion:data_source/S",` +
			`"operation":"add","rows":[{"id":"PAGE","values":{"A":"x","B":null,"C":"2027-07-01T09:30:00+01:00","D":["7"],` +
			`"E":["m"]},"untold":["F"]}]}`,
		notion("notion-update-page", `{"page_id":"DASHED","command":"update_properties","properties":{"date:A:start":"2027-03-01",
			"date:A:is_datetime":0,"userDefined:URL":"u","B":"__NO__","C":"[\"m\"]","D":"**x**"}}`, `{}`): `{"in":"notion:page/` +
			`2a4c6e8f-10b2-81aa-8000-000000000001","operation":"update",` +
			`"rows":[{"id":"PAGE","values":{"A":"2027-03-01","B":false,"C":["m"],"URL":"u"},"untold":["D"]}]}`,
		notion("API-patch-page", `{"page_id":"PAGE","in_trash":true}`, `{"id":"DASHED","parent":{"data_source_id":"S"}}`): `{"in":` +
			`"notion:data_source/S","operation":"delete","rows":[{"id":"PAGE"}]}`,
	} {
		change, err := json.Marshal(play(t, []step{call}).Calls[0].Records)
		if got := strings.ReplaceAll(string(change), notionPage, "PAGE"); err != nil || got != want {
			t.Errorf("%s %s\ngives %s\n want %s", call.tool, call.args, got, want)
		}
	}
}
