package sandbox

import (
	"fmt"
	"testing"
)

const texts = "data.items.#.[page,text].0.elements.0.text_run.content"

func TestEveryRevisionCanBeListed(t *testing.T) {
	h := start(t)
	id := h.do(`POST /docx/v1/documents {"title":"New"}`).Get("data.document.document_id").Str
	top := docs + id + "/blocks/" + id
	check(h.Append(id, "One"))
	h.do("POST " + top + "/children " + paragraph)
	h.do("DELETE " + top + `/children/batch_delete {"start_index":0,"end_index":1}`)
	check(h.Rename(id, "Old"))
	check(h.Replace(id, "Last"))
	want := []string{`["New"]`, `["New","One"]`, `["New","One","More"]`, `["New","More"]`, `["Old","More"]`, `["Old","Last"]`}
	for i, listing := range want {
		h.expect(fmt.Sprint("GET ", docs, id, "/blocks?document_revision_id=", i+1), texts, listing)
	}
	equal(t, "found by its new title", h.Document("Old").Revision, len(want))
	equal(t, "not by its old one", h.Document("New").ID, "")
}

func TestEditByAnotherPerson(t *testing.T) {
	h := start(t)
	metas := `POST /drive/v1/metas/batch_query {"request_docs":[{"doc_token":"` + report + `","doc_type":"docx"}]}`
	check(h.AppendAs("Ana", report, "Hers"))
	h.expect(metas, "data.metas.0.latest_modify_user", "ou_ana")
	check(h.ReplaceAs("Bo", report, "His"))
	h.expect(metas, "data.metas.0.latest_modify_user", "ou_bo")
	equal(t, "nobody", h.AppendAs("Nobody", report, "x") != nil, true)
	equal(t, "a folder", h.Append("Reports", "x") != nil, true)
	equal(t, "revision", h.Document(report).Revision, 3)
}

func TestDelete(t *testing.T) {
	h := start(t)
	const files = "DELETE /drive/v1/files/"
	h.expect(files+linked, "code", "1061002")
	h.expect(files+linked+"?type=folder", "code", "1061003")
	h.expect(files+viewed+"?type=docx", "code", "1061004")
	h.expect(files+"Home00000000000000000000001?type=docx", "code", "1061004")
	h.expect(files+"fldReports?type=folder", "code", "1061004")
	h.expect(files+linked+"?type=docx", "code", "0")
	h.expect(files+linked+"?type=docx", "code", "1061007")
	h.expect("GET "+docs+linked, "code", "1770003")

	task := h.as("u-bo").do(files + "fldReports?type=folder").Get("data.task_id").Str
	h.expect("GET /drive/v1/files/task_check?task_id="+task, "data.status", "success")
	h.expect("GET /drive/v1/files/task_check?task_id=1", "code", "1061002")
	h.expect("GET "+docs+report, "code", "1770003")
}
