package sandbox

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// importOf uploads Markdown, and returns the request that imports it into a folder.
func (h harness) importOf(markdown, folder string) string {
	token := h.uploadMedia("ccm_import_open", "", "notes.md", markdown).Get("data.file_token").Str
	const body = `{"file_extension":"md","file_token":%q,"type":"docx","point":{"mount_type":1,"mount_key":%q}}`
	return "POST /drive/v1/import_tasks " + fmt.Sprintf(body, token, folder)
}

func (h harness) resultOf(request string) reply {
	return h.do("GET /drive/v1/import_tasks/" + h.do(request).Get("data.ticket").Str)
}

func TestImportMakesADocument(t *testing.T) {
	h := start(t)
	request := h.importOf("# A\n\nB", "fldReports")
	result := h.resultOf(request).Get("data.result")
	imported := h.Document(result.Get("token").Str)
	equal(t, "result", result.Get("[job_status,url,extra]").Raw, `[0,"`+imported.URL+`"]`)
	equal(t, "document", fmt.Sprintln(imported.Title, imported.Revision, imported.Blocks), "notes 1 [{3 A} {2 B}]\n")
	equal(t, "access through the folder", must(h.Access(imported.ID, "Ana")), "view")

	h.do(strings.Replace(request, `"type"`, `"file_name":"Named","type"`, 1))
	equal(t, "blocks under the given name", len(h.Document("Named").Blocks), 2)
}

func TestImportThatIsCutShortSucceeds(t *testing.T) {
	h := start(t)
	result := h.resultOf(h.importOf(strings.Repeat("a\n\n", maxImportedBlocks+1), "")).Get("data.result")
	equal(t, "result", result.Get("[job_status,extra]").Raw, `[0,["1000"]]`)
	equal(t, "blocks", len(h.Document("notes").Blocks), maxImportedBlocks)
}

func TestDroppedImportNamesADocumentThatIsNotThere(t *testing.T) {
	h := start(t)
	check(h.AddFault(Fault{Endpoint: StartImport, Do: Drop}))
	h.expect("GET "+docs+h.resultOf(h.importOf("A", "")).Get("data.result.token").Str, "code", "1770002")
}

func TestRefusedImports(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := start(t)
		request := h.importOf("A", "")
		h.expect(strings.Replace(request, `"md"`, `"markdown"`, 1), "code", "1069910")
		h.expect(strings.Replace(request, `"docx"`, `"sheet"`, 1), "code", "1069904")
		h.expect(strings.Replace(request, "Sbx0", "None", 1), "code", "1069907")
		h.expect(h.importOf("A", "fldClosed"), "code", "1069908")
		h.expect(h.importOf("A", "none"), "code", "1069908")
		h.as("u-bo").expect(request, "code", "1069902")
		h.expect("GET /drive/v1/import_tasks/1", "code", "1069904")
		time.Sleep(6 * time.Minute)
		h.expect(request, "code", "1069913")
		equal(t, "document", h.Document("notes").ID, "")
	})
}

func TestWikiPageIsCreatedAndRenamed(t *testing.T) {
	h := start(t)
	create := func(space, parent string) string {
		const body = `{"obj_type":"docx","node_type":"origin","title":"New","parent_node_token":%q}`
		return "POST /wiki/v2/spaces/" + space + "/nodes " + fmt.Sprintf(body, parent)
	}
	h.expect(create("7001", ""), "code", "131006") // the app may only view the space
	h.expect(create("7002", home), "code", "131005")
	h.expect(strings.Replace(create("7001", home), "origin", "shortcut", 1), "code", "131002")

	node := h.do(create("7001", home)).Get("data.node")
	page, document := node.Get("node_token").Str, node.Get("obj_token").Str
	h.expect("POST "+docs+document+"/blocks/"+document+"/children "+paragraph, "code", "0")
	h.expect("POST /wiki/v2/spaces/7001/nodes/"+page+`/update_title {"title":"Renamed"}`, "code", "0")
	h.as("u-ana").expect("POST /wiki/v2/spaces/7001/nodes/"+page+`/update_title {"title":"Hers"}`, "code", "131006")
	h.as("u-ana").expect("GET /wiki/v2/spaces/get_node?token="+page, "data.node.[title,parent_node_token]", `["Renamed","`+home+`"]`)
	equal(t, "body", fmt.Sprint(h.Document(page).Blocks), "[{2 More}]")
}
