package sandbox

import (
	"fmt"
	"strings"
	"testing"
)

const messages = "/im/v1/messages/"

func sendTo(chat, kind, content string) string {
	return send + fmt.Sprintf(`{"receive_id":%q,"msg_type":%q,"content":%q}`, chat, kind, content)
}

func replyTo(id string, inThread bool) string {
	return fmt.Sprintf(`POST %s%s/reply {"msg_type":"text","content":"{\"text\":\"yes\"}","reply_in_thread":%v}`, messages, id, inThread)
}

func withPartners(tenant *Tenant) {
	tenant.Chats = append(tenant.Chats, Chat{ID: "oc_partners", Name: "Partners", Members: []string{"Ana"}, External: true})
}

func TestOnlyAMemberIsToldWhetherAChatIsExternal(t *testing.T) {
	h := start(t, withPartners)
	h.expect("GET /im/v1/chats/oc_team", "data.external", "false")
	h.expect("GET /im/v1/chats/oc_partners", "data.external", "true")
	h.expect("GET /im/v1/chats", "data.items.#.external", "[false,true]")
	h.expect("GET /im/v1/chats/oc_private", "data", `{"bot_count":"0","chat_status":"normal","name":"Private","user_count":"1"}`)
	h.as("u-bo").expect("GET /im/v1/chats/oc_private", "data.external", "false")
	h.expect("GET /im/v1/chats/oc_none", "code", "232006")
}

func TestAppThatIsKeptOutOfExternalChats(t *testing.T) {
	start(t, withPartners).expect(history+"oc_partners", "code", "0")
	h := start(t, withPartners, withQuirks(NoExternalChats))
	h.expect(history+"oc_partners", "code", "230027")
	h.expect(sendTo("oc_partners", "text", `{"text":"hi"}`), "code", "230027")
	h.expect(history+"oc_team", "code", "0")
	h.as("u-ana").expect(history+"oc_partners", "code", "0")
}

func TestUserTokenNeedsItsOwnMessageScope(t *testing.T) {
	h := start(t, func(tenant *Tenant) { tenant.MissingScopes = []string{scopeGroupMessagesAsUser} })
	h.expect(history+"oc_team", "code", "0")
	refused := h.as("u-ana").do(history + "oc_team")
	equal(t, "code", refused.Get("code").Int(), 230027)
	equal(t, refused.body, strings.HasSuffix(refused.Get("msg").Str, "im:message.group_msg:get_as_user"), true)
}

func TestCardThatMentionsSeveralPeople(t *testing.T) {
	card := sendTo("oc_team", "interactive", `{"elements":[{"tag":"markdown","content":"<at ids=ou_ana,ou_bo></at>"}]}`)
	start(t).expect(card, "[code,data.mentions]", "[0]")
	start(t, withQuirks(ListsCardMentions)).expect(card, "data.mentions.#.id", `["ou_ana","ou_bo"]`)
}

func TestRepliesFormAChainInTheChat(t *testing.T) {
	h := start(t)
	first := h.do(replyTo("om_card", false)).Get("data.message_id").Str
	h.expect(replyTo(first, false), "data.[root_id,parent_id,thread_id]", `["om_card","`+first+`"]`)
	h.expect(history+"oc_team", "data.items.#", "6")
}

func TestRepliesInAThreadAreListedOnlyThere(t *testing.T) {
	h := start(t)
	first := h.do(replyTo("om_card", true)).Get("data")
	thread := first.Get("thread_id").Str
	h.expect(replyTo(first.Get("message_id").Str, false), "data.[root_id,parent_id,thread_id]", `["om_card","om_card","`+thread+`"]`)
	h.expect(history+"oc_team", "data.items.[#,3.thread_id]", `[4,"`+thread+`"]`)
	h.expect("GET /im/v1/messages?container_id_type=thread&container_id="+thread, "data.items.#", "3")
}

func TestDroppedReplyStartsNoThread(t *testing.T) {
	h := start(t)
	check(h.AddFault(Fault{Endpoint: ReplyMessage, Do: Drop}))
	h.expect(replyTo("om_card", true), "code", "0")
	h.expect("GET "+messages+"om_card", "data.items.0.[message_id,thread_id]", `["om_card"]`)
}

func TestRecall(t *testing.T) {
	h := start(t)
	h.expect("DELETE "+messages+"om_reply", "code", "230026")
	h.expect("DELETE "+messages+"om_none", "code", "99992354")
	h.expect("DELETE "+messages+"om_root", "code", "0")
	h.expect("GET "+messages+"om_root", "data.items.0.[deleted,body.content,mentions]", `[true,""]`)
	h.expect("DELETE "+messages+"om_root", "code", "230011")
	h.expect(replyTo("om_root", false), "code", "230011")
}

func TestFileReadsBackUnderItsName(t *testing.T) {
	h := start(t)
	key := h.upload("/im/v1/files", "file_type", "pdf", "file_name", "周报.pdf", "file", "%PDF").Get("data.file_key").Str
	sendFile := sendTo("oc_team", "file", `{"file_key":"`+key+`"}`)
	sent := h.do(sendFile).Get("data.message_id").Str
	const shown = "data.items.0.[msg_type,body.content.@fromstr.file_name]"
	h.expect("GET "+messages+sent, shown, `["file","周报.pdf"]`)
	h.expect("GET "+messages+must(h.Post("Team", Message{File: "a.csv"})), shown, `["file","a.csv"]`)

	h.as("u-bo").expect(sendFile, "code", "230017")
	h.expect(sendTo("oc_team", "file", `{"file_key":"file_none"}`), "code", "230001")
	h.expect(sendTo("oc_team", "image", `{"image_key":"`+key+`"}`), "code", "230001")
}

func TestImageMessage(t *testing.T) {
	h := start(t)
	key := h.upload("/im/v1/images", "image_type", "message", "image", "PNG").Get("data.image_key").Str
	h.expect(sendTo("oc_team", "image", `{"image_key":"`+key+`"}`), "data.body.content.@fromstr.image_key", key)
}

func TestRefusedAttachments(t *testing.T) {
	h := start(t)
	tooLarge := strings.Repeat("x", maxMessageImage+1)
	equal(t, "no name", h.upload("/im/v1/files", "file_type", "pdf", "file", "x").Get("code").Int(), 234001)
	equal(t, "empty", h.upload("/im/v1/files", "file_type", "pdf", "file_name", "a.pdf").Get("code").Int(), 234010)
	equal(t, "too large", h.upload("/im/v1/images", "image_type", "message", "image", tooLarge).Get("code").Int(), 234006)
	h.expect("POST /im/v1/files {}", "code", "234001")
	h.expect(sendTo("oc_team", "text", `{"text":"`+strings.Repeat("x", maxTextSize)+`"}`), "code", "230025")
}
