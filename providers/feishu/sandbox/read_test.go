package sandbox

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

const (
	permissions = "GET /drive/v1/permissions/"
	history     = "GET /im/v1/messages?container_id_type=chat&container_id="
)

func TestReads(t *testing.T) {
	h := start(t)
	lately := seconds(time.Now().Add(-150 * time.Minute))
	// Each row is a request, a path in its answer, and what stands there.
	for _, test := range [][3]string{
		{"GET /bot/v3/info", "bot.open_id", AppOpenID},
		{"GET " + docs + report, "data.document.[title,revision_id]", `["Report",1]`},
		{"GET " + docs + report + "/blocks", "data.items.#.block_type", "[1,4,30,2,50,50,43]"},
		{"GET " + reportTop + "/children?page_size=2", "data.items.#.block_type", "[4,30]"},
		{"GET " + reportTop + "/children?page_size=2&with_descendants=true", "data.items.#.block_type", "[1,4]"},

		{permissions + report + "/members?type=docx", "data.items", "[]"},
		{permissions + home + "/members?type=wiki", "data.items", "[]"},
		{permissions + home + "/members?type=wiki&perm_type=single_page&fields=*", "data.items.0.[name,perm]", `["Bo","edit"]`},
		{permissions + "fldReports/members?type=folder", "data.items.#.member_type", `["openid","opendepartmentid"]`},
		{permissions + viewed + "/members/auth?type=docx&action=view", "data.auth_result", "true"},
		{permissions + viewed + "/members/auth?type=docx&action=edit", "data.auth_result", "false"},
		{permissions + linked + "/public?type=docx", "data.permission_public.[link_share_entity,external_access]", `["anyone_editable",true]`},
		{"GET /drive/v2/permissions/" + report + "/public?type=docx", "data.permission_public.external_access_entity", "closed"},
		{
			fmt.Sprintf(`POST /drive/v1/metas/batch_query {"request_docs":[{"doc_token":%q,"doc_type":"wiki"},`+
				`{"doc_token":%q,"doc_type":"docx"},{"doc_token":%q,"doc_type":"docx"}]}`, home, secret, gone),
			"data.[metas.#.title,failed_list.#.code]", `[["Home"],[970005,970003]]`,
		},
		{"GET /drive/v1/files", "data.files.#.name", `["Linked"]`},
		{"GET /drive/v1/files?folder_token=fldReports", "data.files.#.token", `["` + report + `"]`},

		{"GET /wiki/v2/spaces/get_node?token=" + child, "data.node.[space_id,parent_node_token]", `["7001","` + home + `"]`},
		{"GET /wiki/v2/spaces/get_node?obj_type=docx&token=Child0000000000000000000001", "data.node.node_token", child},
		{"GET /wiki/v2/spaces/7001", "data.space.visibility", "private"},
		{"GET /wiki/v2/spaces/7001/members", "data.members.#.member_role", `["member","member","admin"]`},
		{"GET /wiki/v2/spaces/7001/nodes", "data.items.#.[title,has_child]", `[["Home",true]]`},
		{"GET /wiki/v2/spaces/7001/nodes?parent_node_token=" + home, "data.items.#.title", `["Child","Locked"]`},

		{
			`POST /contact/v3/users/batch_get_id {"emails":["ANA@example.com","cy@example.com","no@example.com"],"mobiles":["+8613800000001"]}`,
			"data.user_list.[#,#.user_id]", `[4,["ou_ana","ou_ana"]]`,
		},
		{"GET /contact/v3/users/ou_ana", "data.user.department_ids", `["od-search"]`},
		{"GET /contact/v3/users/find_by_department?department_id=od-search", "data.items.#.name", `["Ana"]`},
		{"GET /contact/v3/users/find_by_department?department_id=od-eng", "data.items", "[]"},
		{"GET /contact/v3/users/find_by_department?department_id=0", "data.items.#.name", `["Bo"]`},
		{"GET /contact/v3/departments/parent?department_id=od-search", "data.items.#.name", `["Engineering"]`},
		{"GET /contact/v3/group/g1/member/simplelist", "data.memberlist.#.member_id", `["ou_bo"]`},
		{"GET /contact/v3/group/g1/member/simplelist?member_type=department", "data.memberlist.#.member_id", `["od-search"]`},

		{"GET /im/v1/chats", "data.items.#.name", `["Team"]`},
		{"GET /im/v1/chats/search?query=other", "data.items", "[]"},
		{"GET /im/v1/chats/oc_team", "data.[name,user_count]", `["Team","2"]`},
		{"GET /im/v1/chats/oc_team/members?page_size=1", "data.[items.#.name,member_total,has_more]", `[["Ana"],2,true]`},
		{history + "oc_team", "data.items.#.message_id", `["om_old","om_root","om_gone","om_card"]`},
		{history + "oc_team&sort_type=ByCreateTimeDesc&start_time=" + lately, "data.items.#.message_id", `["om_card","om_gone"]`},
		{history + "oc_team", "data.items.2.[deleted,body.content]", `[true,"This message was recalled"]`},
		{"GET /im/v1/messages/om_root", "data.items.0.body.content.@fromstr.text", "@_user_1 see this"},
		{"GET /im/v1/messages/om_root", "data.items.0.[mentions.0.id,sender.id]", `["ou_ana","cli_sandbox"]`},
		{"GET /im/v1/messages/om_card", "data.items.0.body.content", cardPlaceholder},
		{"GET /im/v1/messages/om_card?card_msg_content_type=user_card_content", "data.items.0.body.content.@fromstr.schema", "2.0"},
		{"GET /im/v1/messages/om_root/read_users?user_id_type=open_id", "data.items.#.user_id", `["ou_bo"]`},
	} {
		h.expect(test[0], test[1], test[2])
	}
	h.as("u-ana").expect("GET /authen/v1/user_info", "data.open_id", "ou_ana")
	thread := h.do("GET /im/v1/messages/om_root").Get("data.items.0.thread_id").Str
	h.expect("GET /im/v1/messages?container_id_type=thread&container_id="+thread, "data.items.#.message_id", `["om_root","om_reply"]`)
}

func TestOrderOfAFolder(t *testing.T) {
	h := start(t)
	must(h.AddDocument(Document{Title: "Later", Under: "Reports", Age: input.Duration(time.Hour)}))
	check(h.Append(report, "Edited"))
	for order, want := range map[string]string{
		"":                                    `["Report","Later"]`,
		"&order_by=CreatedTime":               `["Later","Report"]`,
		"&order_by=CreatedTime&direction=ASC": `["Report","Later"]`,
	} {
		h.expect("GET /drive/v1/files?folder_token=fldReports"+order, "data.files.#.name", want)
	}
}

func TestOtherFormsOfAUsersID(t *testing.T) {
	h := start(t)
	for _, form := range []string{"union_id", "user_id"} {
		id := h.do("GET /contact/v3/users/ou_ana").Get("data.user." + form).Str
		h.expect("GET /contact/v3/users/"+id+"?user_id_type="+form, "data.user.name", "Ana")
		h.expect("GET /contact/v3/users/"+id, "code", "99992351")
	}
}

func TestRefusals(t *testing.T) {
	h := start(t)
	for line, want := range map[string]string{
		`POST /auth/v3/tenant_access_token/internal {"app_id":"cli_sandbox","app_secret":"x"}`: "200 10014",

		"GET /authen/v1/user_info":                                     "400 99991663",
		"GET " + docs + "short":                                        "400 99992402",
		"GET " + docs + home:                                           "404 1770002",
		"GET " + docs + gone:                                           "400 1770003",
		"GET " + docs + secret + "/blocks":                             "403 1770032",
		"GET " + docs + report + "/blocks?page_token=x":                "400 1770022",
		"GET " + docs + report + "/blocks?page_size=501":               "400 99992402",
		"GET " + docs + report + "/blocks?document_revision_id=2":      "400 1770001",
		permissions + report + "/members?type=wiki":                    "400 1063001",
		permissions + viewed + "/members?type=docx":                    "403 1063002",
		permissions + gone + "/public?type=docx":                       "404 1063005",
		"GET /drive/v1/files?folder_token=fldClosed":                   "403 1061004",
		"GET /drive/v1/files?folder_token=none":                        "404 1061003",
		"GET /wiki/v2/spaces/get_node?obj_type=docx&token=" + report:   "400 131005",
		"GET /wiki/v2/spaces/7002/members":                             "400 131006",
		"GET /contact/v3/users/ou_cy":                                  "400 41050",
		"GET /contact/v3/departments/parent?department_id=od-secret":   "403 40004",
		"GET /im/v1/chats/oc_private/members":                          "400 232011",
		history + "oc_private":                                         "400 230002",
		"GET /im/v1/messages/om_none":                                  "400 99992354",
		"GET /im/v1/messages/om_reply/read_users?user_id_type=open_id": "400 230012",
		"GET /im/v1/messages/om_old/read_users?user_id_type=open_id":   "400 230033",
	} {
		got := h.do(line)
		equal(t, line, fmt.Sprint(got.status, got.Get("code").Int()), want)
	}
	equal(t, "a wrong method", h.do("PUT "+docs+report).body, "404 page not found\n")
}

func TestTokens(t *testing.T) {
	h := start(t)
	h.as("").expect("GET "+docs+report, "code", "99991661")
	h.as("u-nobody").expect("GET "+docs+report, "code", "99991668")
	h.as("u-bo").expect("GET "+docs+secret, "code", "0")
	h.ExpireToken()
	h.expect("GET "+docs+report, "code", "99991663")
	signIn(t, h.Server).expect("GET "+docs+report, "code", "0")
}

func TestMissingScopes(t *testing.T) {
	h := start(t, func(tenant *Tenant) {
		tenant.MissingScopes = []string{"docx:document:readonly", scopeGroupMessages, scopeUserDepartments}
	})
	h.expect("GET "+docs+"unknown", "[code,error.permission_violations.0.subject]", `[99991672,"docx:document:readonly"]`)
	h.expect(history+"oc_team", "code", "230027")
	h.expect("GET /contact/v3/users/ou_ana", "data.user.[name,department_ids]", `["Ana"]`)
}

func TestAccess(t *testing.T) {
	h := start(t)
	for _, test := range [][3]string{
		{"Report", "Ana", "view"}, // through the folder, to a department two levels up
		{"Report", "Bo", "manage"},
		{"Report", "Cy", ""},
		{"Viewed", "Ana", "view"},
		{"Secret", "Ana", "view"}, // through a department in a group
		{"Secret", App, ""},
		{"Linked", "Cy", "edit"},
		{"Home", "Bo", "edit"},
		{"Child", "Bo", ""},
		{"Child", "Ana", "view"},
		{"Locked", "Ana", ""},
		{"Locked", "Cy", "manage"},
	} {
		equal(t, test[1]+" on "+test[0], must(h.Access(test[0], test[1])), test[2])
	}
}

func TestQuirks(t *testing.T) {
	h := start(t, func(tenant *Tenant) {
		tenant.Quirks = []Quirk{ListsOwner, ListsInherited, NoFolderMembers, ShallowDepartments, EmptyLastToken}
	})
	h.expect(permissions+report+"/members?type=docx", "data.items.#.perm", `["full_access","full_access","edit","view"]`)
	h.expect(permissions+"fldReports/members?type=folder", "code", "99992402")
	h.expect("GET /im/v1/chats", "data.[has_more,page_token]", `[false,""]`)
	equal(t, "access through a sub-department", must(h.Access("Report", "Ana")), "")
}

func TestEmbeds(t *testing.T) {
	h := start(t)
	listing := h.do("GET " + docs + report + "/blocks").Get("data.items")
	spreadsheet, sheet, _ := strings.Cut(listing.Get("2.sheet.token").Str, "_")
	h.expect("GET /sheets/v2/spreadsheets/"+spreadsheet+"/values/"+sheet, "data.valueRange.values", `[["Item","Count"],["Bugs","3"]]`)
	source := func(index string) string {
		synced := listing.Get(index + ".reference_synced")
		document, block := synced.Get("source_document_id").Str, synced.Get("source_block_id").Str
		return "GET " + docs + document + "/blocks/" + block + "/children?with_descendants=true"
	}
	h.expect(source("4"), "data.items.#.block_type", "[49,2]")
	h.expect(source("5"), "code", "1770032")
}

func TestPaging(t *testing.T) {
	h := start(t)
	check(h.Replace(report, strings.Repeat("Line\n\n", 1200)))
	seen, token := map[string]bool{}, ""
	for more := true; more; {
		data := h.do("GET " + docs + report + "/blocks?page_token=" + token).Get("data")
		for _, id := range data.Get("items.#.block_id").Array() {
			seen[id.Str] = true
		}
		more, token = data.Get("has_more").Bool(), data.Get("page_token").Str
	}
	equal(t, "blocks", len(seen), 1201)
	equal(t, "requests", h.Requests(ListBlocks), 3)
}

func TestOldRevisionsAreForEditors(t *testing.T) {
	h := start(t)
	check(h.Append(viewed, "Two"))
	pinned := "GET " + docs + viewed + "/blocks?document_revision_id="
	h.expect(pinned+"2", "data.items.#", "3")
	h.expect(pinned+"1", "code", "1770032")
	h.as("u-bo").expect(pinned+"1", "data.items.#", "2")
	for range maxRevisionsBack {
		check(h.Replace(viewed, ""))
	}
	h.as("u-bo").expect(pinned+"1", "code", "1770021")
}

func TestRateLimits(t *testing.T) {
	h := start(t, func(tenant *Tenant) { tenant.Unlimited = false })
	node := "GET /wiki/v2/spaces/get_node?token=" + home
	for range 100 {
		h.expect(node, "code", "0")
	}
	over := h.do(node)
	equal(t, "status", over.status, http.StatusTooManyRequests)
	equal(t, "limit", over.header.Get("x-ogw-ratelimit-limit"), "100")
	equal(t, "says how long to wait", over.header.Get("x-ogw-ratelimit-reset") > "0", true)
	h.expect("GET /wiki/v2/spaces/7001", "code", "0")
}
