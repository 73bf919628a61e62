package sandbox

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func shareWith(token, claimed, memberType, member, perm string) string {
	body := fmt.Sprintf(`{"member_type":%q,"member_id":%q,"perm":%q}`, memberType, member, perm)
	return "POST /drive/v1/permissions/" + token + "/members?type=" + claimed + " " + body
}

func TestEmptyTenantTakesADelivery(t *testing.T) {
	h := signIn(t, must(New(Tenant{})))
	id := h.do(`POST /docx/v1/documents {"title":"New"}`).Get("data.document.document_id").Str
	h.expect("POST "+docs+id+"/blocks/"+id+"/children "+paragraph, "data.document_revision_id", "2")
	equal(t, "access at first", must(h.Access(id, DefaultPerson)), "")
	h.expect(shareWith(id, "docx", "email", DefaultPerson, "edit"), "code", "0")
	h.expect(send+strings.Replace(hello, "oc_team", h.Find(DefaultChat).ID, 1), "code", "0")

	equal(t, "body", fmt.Sprint(h.Document("New").Blocks), "[{2 More}]")
	equal(t, "access", must(h.Access(id, DefaultPerson)), "edit")
	equal(t, "messages", len(h.Messages(DefaultChat)), 1)
	equal(t, "entries", len(h.Entries()), 3)
}

func TestEdits(t *testing.T) {
	h := start(t)
	check(h.Replace(report, "A\n\nB\n\nC"))
	for range 2 {
		h.expect("DELETE "+reportTop+`/children/batch_delete?client_token=k {"start_index":0,"end_index":2}`, "data.document_revision_id", "3")
	}
	const table = `{"index":0,"children":[{"block_type":31,"table":{"property":{"row_size":1,"column_size":2}}}]}`
	h.expect("POST "+reportTop+"/children "+table, "data.children.0.table.cells.#", "2")
	cell := h.do("GET " + docs + report + "/blocks").Get("data.items.2.block_id").Str
	h.expect("POST "+docs+report+"/blocks/"+cell+"/children "+paragraph, "code", "0")
	h.expect("DELETE "+docs+report+"/blocks/"+cell+`/children/batch_delete {"start_index":0,"end_index":2}`, "code", "1770041")
	const divider = `{"children_id":["a"],"descendants":[{"block_id":"a","block_type":22,"divider":{}}]}`
	h.expect("POST "+reportTop+"/descendant "+divider, "data.block_id_relations.0.temporary_block_id", "a")
	equal(t, "body", fmt.Sprint(h.Document(report).Blocks), "[{31 } {32 } {2 } {2 More} {32 } {2 } {2 C} {22 }]")
}

func TestRefusedWritesChangeNothing(t *testing.T) {
	h := start(t)
	nested, share := "POST "+reportTop+`/descendant {"children_id":["a"],"descendants":`, "POST /drive/v1/permissions/"
	for line, code := range map[string]string{
		`POST /docx/v1/documents {"folder_token":"fldClosed"}`:                                                             "1770040",
		`POST /docx/v1/documents {"folder_token":"none"}`:                                                                  "1770039",
		"POST " + docs + viewed + "/blocks/" + viewed + "/children " + paragraph:                                           "1770032",
		"POST " + reportTop + `/children {"children":[]}`:                                                                  "1770001",
		"POST " + reportTop + `/children {"children":[{"block_type":3,"text":{"elements":[]}}]}`:                           "1770001",
		"POST " + reportTop + `/children {"index":99,"children":[{"block_type":22}]}`:                                      "1770001",
		"POST " + reportTop + `/children {"children":[` + strings.Repeat(`{"block_type":22},`, 50) + `{"block_type":22}]}`: "1770001",
		nested + `[{"block_id":"a","block_type":22,"children":["a"]}]}`:                                                    "1770041",
		nested + `[{"block_id":"a","block_type":22},{"block_id":"b","block_type":22}]}`:                                    "1770041",
		nested + `[{"block_type":31,"table":{"property":{"row_size":1,"column_size":1,"merge_info":[{}]}}}]}`:              "1770001",
		nested + `[{"block_type":31,"table":{"property":{"row_size":1,"column_size":101}}}]}`:                              "1770010",
		nested + `[{"block_type":31,"table":{"property":{"row_size":1001,"column_size":2}}}]}`:                             "1770011",
		"DELETE " + reportTop + `/children/batch_delete {"start_index":0,"end_index":99}`:                                  "1770001",
		share + report + `/members?type=docx {"member_type":"email","member_id":"no@example.com","perm":"view"}`:           "1063001",
		share + report + `/members?type=docx {"member_type":"opendepartmentid","member_id":"od-eng","perm":"view"}`:        "1063001",
		share + home + `/members?type=wiki {"member_type":"openid","member_id":"ou_bo","perm":"view"}`:                     "1063003",
		share + viewed + `/members?type=docx {"member_type":"openid","member_id":"ou_cy","perm":"view"}`:                   "1063004",
		send + strings.Replace(hello, "oc_team", "oc_private", 1):                                                          "230002",
		send + `{"receive_id":"oc_team","msg_type":"text","content":"hello"}`:                                              "230001",
	} {
		h.expect(line, "code", code)
	}
	equal(t, "revision", h.Document(report).Revision, 1)
	equal(t, "messages", len(h.Messages("Team")), 5)
}

func TestWindowsReopen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := start(t, func(tenant *Tenant) { tenant.Unlimited = false })
		for range 5 {
			h.expect("GET "+docs+report, "code", "0")
		}
		equal(t, "docx throttles with", h.do("GET "+docs+report).status, 400)
		for range 3 {
			h.expect("POST "+reportTop+"/children "+paragraph, "code", "0")
		}
		equal(t, "a fourth edit of one document", h.do("DELETE "+reportTop+"/children/batch_delete {}").status, 429)
		time.Sleep(time.Second)
		h.expect("GET "+docs+report, "code", "0")
	})
}

func TestUUIDSendsOnceAnHour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := start(t)
		first := h.do(send + hello).Get("data.message_id").Str
		h.expect(send+hello, "data.message_id", first)
		equal(t, "messages", len(h.Messages("Team")), 6)
		time.Sleep(time.Hour)
		h.do(send + hello)
		equal(t, "messages an hour on", len(h.Messages("Team")), 7)
	})
}

func TestMessagesReadBackChanged(t *testing.T) {
	h := start(t)
	// Each row is a type, the content that is sent, a path in the content that reads back, and what stands there.
	for _, test := range [][4]string{
		{"text", `{"text":"<at user_id=\"ou_bo\">Bo</at> <at user_id=\"all\"></at>"}`, "text", "@_user_1 @_all"},
		{
			"post", `{"zh_cn":{"content":[[{"tag":"at","user_id":"ou_bo"},{"tag":"md","text":"[x](https://example.com)"}]]}}`,
			"content.0.[0.user_id,1.href]", `["@_user_1","https://example.com"]`,
		},
		{"interactive", `{"elements":[{"tag":"markdown","content":"<at id=ou_bo></at>"}]}`, "elements.0.0.tag", "img"},
	} {
		line := strings.Replace(sendTo("ana@example.com", test[0], test[1]), "chat_id", "email", 1)
		message := "GET /im/v1/messages/" + h.do(line).Get("data.message_id").Str
		h.expect(message, "data.items.0.body.content.@fromstr."+test[2], test[3])
		h.expect(message, "data.items.0.mentions.#.id", `["ou_bo"]`)
	}
	equal(t, "direct messages", len(h.Messages("Ana")), 3)
	h.expect("GET /im/v1/chats", "data.items.#", "1")
}

func TestChangesFromOutside(t *testing.T) {
	h := start(t)
	added := must(h.AddDocument(Document{Title: "Added", Owner: "Bo"}))
	read := "GET " + docs + added.ID
	check(h.Share("Added", Grant{Who: App}))
	h.expect(read, "code", "0")
	check(h.Revoke("Added", App))
	h.expect(read, "code", "1770032")
	check(h.SetLinkSharing("Added", "tenant_readable"))
	h.expect(read, "code", "0")
	check(h.Delete("Added"))
	h.expect(read, "code", "1770003")

	id := must(h.Post("Team", Message{Text: "hi"}))
	check(h.Recall(id))
	h.expect("GET /im/v1/messages/"+id, "data.items.0.deleted", "true")
}

func FuzzRequestBody(f *testing.F) {
	f.Add(paragraph)
	f.Add(hello)
	f.Add(`{"children_id":["a"],"descendants":[{"block_id":"a","block_type":19,"callout":{},"children":["b"]},` +
		`{"block_id":"b","block_type":22}]}`)
	f.Add(`{"content_type":"markdown","content":"> - a\n>   - b\n\n|a|b|\n|-|-|"}`)
	f.Add(`{"receive_id":"oc_team","msg_type":"post","content":"{\"content\":[[{\"tag\":\"md\",\"text\":\"a\"}]]}"}`)
	f.Add(`{"update_text":{"elements":[{"text_run":{"content":"a"}}],"style":{"done":true},"fields":[2]}}`)
	f.Add(`{"external_access":true,"share_entity":"anyone","link_share_entity":"closed"}`)
	f.Add("null")
	tenant := must(Load("testdata/tenant.yaml"))
	fill := strings.NewReplacer(
		"messages/{id}", "messages/om_root", "spaces/{id}", "spaces/7001", "files/{id}", "files/"+linked,
		"{id}", report, "{block}", report, "{node}", home, "{member}", "ou_bo", "{range}", "a",
	)
	f.Fuzz(func(t *testing.T, body string) {
		h := signIn(t, must(New(tenant)))
		for _, route := range routes() {
			line := fill.Replace(route.pattern) + "?type=docx&receive_id_type=chat_id " + body
			equal(t, route.pattern+" answers with a code", h.do(line).Get("code").Exists(), true)
		}
	})
}
