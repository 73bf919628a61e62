package sandbox

import (
	"fmt"
	"strings"
	"testing"
)

const reportBlocks = docs + report + "/blocks/"

// blockID returns the id of a block of the report. The page is block 0.
func (h harness) blockID(index int) string {
	return h.do("GET " + docs + report + "/blocks").Get(fmt.Sprint("data.items.", index, ".block_id")).Str
}

func setText(text string) string {
	return `"update_text_elements":{"elements":[{"text_run":{"content":"` + text + `"}}]}`
}

func TestOneBlockAndRawContent(t *testing.T) {
	h := start(t)
	check(h.Replace(report, "## Risks\n\n- a `b`\n  - c\n\n---\n\n| d |\n|---|\n| e |"))
	h.expect("GET "+reportBlocks+h.blockID(3), "data.block.[parent_id,block_type]", `["`+h.blockID(2)+`",12]`)
	h.expect("GET "+reportBlocks+"none", "code", "1770002")
	h.expect("GET "+reportBlocks+h.blockID(3)+"?document_revision_id=1", "code", "1770002")
	mention := `{"block_type":2,"text":{"elements":[{"text_run":{"content":"Ask "}},{"mention_user":{"user_id":"ou_bo"}}]}}`
	h.do("POST " + reportTop + `/children {"children":[` + mention + `]}`)
	h.expect("GET "+docs+report+"/raw_content", "data.content", "Report\nRisks\na b\nc\nd\ne\nAsk @Bo\n")
	h.expect("GET "+docs+secret+"/raw_content", "code", "1770032")
}

func TestUpdateKeepsTheBlockAndItsPast(t *testing.T) {
	h := start(t)
	check(h.Replace(report, "- [ ] Old\n  - Child"))
	todo := reportBlocks + h.blockID(1)
	h.expect("PATCH "+todo+" {"+setText("New")+"}", "data.[document_revision_id,block.children.#]", "[3,1]")
	h.expect("PATCH "+todo+` {"update_text_style":{"style":{"done":true,"align":3},"fields":[2]}}`, "code", "0")
	const shown = "data.block.todo.[elements.0.text_run.content,style.done,style.align]"
	h.expect("GET "+todo, shown, `["New",true,1]`)
	h.expect("GET "+todo+"?document_revision_id=3", shown, `["New",false,1]`)
	h.expect("GET "+todo+"?document_revision_id=2", shown, `["Old",false,1]`)

	both := `{"update_text":{"elements":[{"text_run":{"content":"Both"}}],"style":{"align":2},"fields":[1,2]}}`
	h.expect("PATCH "+todo+" "+both, shown, `["Both",2]`)
}

func TestUpdateOfThePageRenamesTheDocument(t *testing.T) {
	h := start(t)
	h.do("PATCH " + reportTop + " {" + setText("Final") + "}")
	h.expect("GET "+docs+report, "data.document.title", "Final")
	equal(t, "blocks", len(h.Document("Final").Blocks), 6)
}

func TestBatchOfUpdatesIsOneRevisionOrNone(t *testing.T) {
	h := start(t)
	check(h.Replace(report, "- A\n  - B\n\n---"))
	batch := func(indexes ...int) string {
		updates := mapped(indexes, func(i int) string { return `{"block_id":"` + h.blockID(i) + `",` + setText(fmt.Sprint(i)) + "}" })
		return "PATCH " + reportBlocks + `batch_update {"requests":[` + strings.Join(updates, ",") + "]}"
	}
	h.expect(batch(), "code", "1770001")
	h.expect(batch(1, 1), "code", "1770001")
	h.expect(batch(1, 3), "code", "1770025")
	equal(t, "body after refusals", fmt.Sprint(h.Document(report).Blocks), "[{12 A} {12 B} {22 }]")
	h.expect(batch(2, 1), "data.[document_revision_id,blocks.#]", "[3,2]")
	equal(t, "body", fmt.Sprint(h.Document(report).Blocks), "[{12 1} {12 2} {22 }]")
}

func TestNewCellsCanBeWrittenTo(t *testing.T) {
	h := start(t)
	check(h.Replace(report, "| a |\n|---|"))
	table := "PATCH " + reportBlocks + h.blockID(1)
	h.expect(table+` {"insert_table_row":{"row_index":-1}}`, "data.block.table.[property.row_size,cells.#]", "[2,2]")
	h.expect("PATCH "+reportBlocks+h.blockID(5)+" {"+setText("b")+"}", "code", "0")
	h.expect("GET "+docs+report+"/raw_content", "data.content", "Report\na\nb\n")
	h.expect(table+` {"insert_table_row":{"row_index":3}}`, "code", "1770026")
	h.expect(table+` {"insert_table_column":{"column_index":2}}`, "code", "1770027")
}

func (h harness) uploadMedia(purpose, parent, name, content string) reply {
	return h.upload("/drive/v1/medias/upload_all",
		"file_name", name, "parent_type", purpose, "parent_node", parent, "size", fmt.Sprint(len(content)), "file", content)
}

func TestImageIsCreatedUploadedAndAttached(t *testing.T) {
	h := start(t)
	created := h.do("POST " + reportTop + `/children {"children":[{"block_type":27,"image":{}},{"block_type":27,"image":{}}]}`)
	equal(t, "empty image", created.Get("data.children.0.image").Raw, `{"height":100,"token":"","width":100}`)
	image, other := created.Get("data.children.0.block_id").Str, created.Get("data.children.1.block_id").Str
	token := h.uploadMedia("docx_image", image, "a.png", "PNG").Get("data.file_token").Str

	attach := ` {"replace_image":{"token":"` + token + `","width":640,"caption":{"content":"Fig. 1"}}}`
	h.expect("PATCH "+reportBlocks+other+attach, "code", "1770013")
	h.expect("PATCH "+reportBlocks+image+` {"replace_image":{"token":"none"}}`, "code", "1770038")
	h.expect("PATCH "+reportBlocks+image+` {"replace_file":{"token":"`+token+`"}}`, "code", "1770025")
	h.expect("PATCH "+reportBlocks+image+attach, "code", "0")
	h.expect("GET "+reportBlocks+image, "data.block.image.[token,width,height,caption.content]", `["`+token+`",640,100,"Fig. 1"]`)
}

func TestFileStandsInAViewAndTakesItsUploadsName(t *testing.T) {
	h := start(t)
	view := h.do("POST " + reportTop + `/children {"children":[{"block_type":23,"file":{"token":""}}]}`).Get("data.children.0")
	equal(t, "type", view.Get("block_type").Int(), 33)
	file := view.Get("children.0").Str
	token := h.uploadMedia("docx_file", file, "data.csv", "a,b").Get("data.file_token").Str
	h.expect("PATCH "+reportBlocks+file+` {"replace_file":{"token":"`+token+`"}}`, "data.block.file.[token,name]", `["`+token+`","data.csv"]`)
}

func TestRefusedMedia(t *testing.T) {
	h := start(t)
	withFields := func(fields ...string) reply {
		common := []string{"file_name", "a.md", "parent_type", "ccm_import_open", "file", "abc"}
		return h.upload("/drive/v1/medias/upload_all", append(common, fields...)...)
	}
	for code, got := range map[int64]reply{
		1061002: h.uploadMedia("sheet_image", report, "a.png", "x"),
		1061004: h.uploadMedia("docx_file", viewed, "a.png", "x"),
		1061008: h.uploadMedia("docx_image", report, "", "x"),
		1061044: h.uploadMedia("docx_image", "none", "a.png", "x"),
		1062009: withFields("size", "4"),
		1062008: withFields("size", "3", "checksum", "1"),
		0:       withFields("size", "3", "checksum", "38600999"),
	} {
		equal(t, got.body, got.Get("code").Int(), code)
	}
}

func TestNewBoardHasATokenToDrawOn(t *testing.T) {
	h := start(t)
	created := h.do("POST " + reportTop + `/children {"children":[{"block_type":43,"board":{}}]}`)
	token := created.Get("data.children.0.board.token").Str
	equal(t, token, wellFormedToken.MatchString(token), true)
	const diagram = `/nodes/plantuml {"plant_uml_code":"graph TD; A-->B","syntax_type":2}`
	h.expect("POST /board/v1/whiteboards/"+token+diagram, "code", "0")
	h.expect("POST /board/v1/whiteboards/"+token+"/nodes/plantuml {}", "code", "2890002")
	h.expect("POST /board/v1/whiteboards/"+report+diagram, "code", "2890003")
	h.as("u-ana").expect("POST /board/v1/whiteboards/"+token+diagram, "code", "2890005")
}
