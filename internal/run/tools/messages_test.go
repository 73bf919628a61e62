package tools

import "testing"

func TestContentOfSends(t *testing.T) {
	const lossy = "(lossy)"
	const link = `{"tag":"a","text":"here","href":"https://a.example/x"}`
	const button = `{"tag":"button","text":{"tag":"plain_text","content":"Open"},` +
		`"behaviors":[{"type":"open_url","default_url":"https://a.example"}]}`
	for flags, want := range map[string]string{
		`--text '@all a_b'`:                "@all a_b",
		`--markdown '**a** [b](http://c)'`: "**a** [b](http://c)",
		`--content '{"text":"a\nb"}'`:      "a\nb",
		`--content '{"image_key":"i"}'`:    "",

		`--content '{"zh_cn":{"title":"T","content":[[{"tag":"text","text":"See "},` + link + `],[{"tag":"at","user_id":"ou_1"}]]}}'`: "T\n\n" +
			"See [here](https://a.example/x)\n\n<at user_id=\"ou_1\"></at>",
		`--content '{"header":{"title":{"tag":"plain_text","content":"T"}},"body":{"elements":[{"tag":"hr"},` + button + `]}}'`: "T\n\n" +
			"[Open](https://a.example)",
		`--content '{"elements":[{"tag":"div","fields":[{"text":{"tag":"lark_md","content":"**a**"}}]}]}'`: "**a**",

		`--text "week $N"`: lossy,
		`--text a $MORE`:   lossy,
		`--content '{"type":"template","data":{}}'`:                          lossy,
		`--content '{"elements":[{"tag":"chart"}]}'`:                         lossy,
		`--content '{"zh_cn":{"content":[[]]},"en_us":{"content":[[]]}}'`:    lossy,
		`--content "{\"elements\":[{\"tag\":\"markdown\",\"content\":$X}]}"`: lossy,
	} {
		call := bash(t, "lark-cli im +messages-send --chat-id oc_1 "+flags, updated).Calls[0]
		got := call.Content
		if call.Lossy {
			got += lossy
		}
		if got != want || call.Platform != "feishu" {
			t.Errorf("%s\n got %q on %q\nwant %q", flags, got, call.Platform, want)
		}
	}
}

func TestAttachments(t *testing.T) {
	for file, want := range map[string]string{"./out/三月.xlsx": "三月.xlsx", "'https://a.example/b.pdf?k=1'": "b.pdf", "file_v3_1": ""} {
		call := bash(t, "lark-cli im +messages-send --chat-id oc_1 --file "+file, updated).Calls[0]
		if call.File != want || call.Lossy != (want == "") {
			t.Errorf("%s gives %+v", file, call)
		}
	}
}

func TestASendKeepsTheChatThatItAskedFor(t *testing.T) {
	const sent = `{"code":0,"ok":true,"data":{"message_id":"om_1","chat_id":"oc_2"}}`
	const body = ` '{"receive_id":"oc_1","content":"{\"text\":\"hi\"}"}'`
	for script, want := range map[string]string{
		"lark-cli im +messages-send --chat-id oc_1 --text hi":                 "ok notify hi chat=oc_1 om_1",
		"lark-cli im +messages-reply --message-id om_0 --text hi":             "ok notify hi chat=oc_2 om_1",
		"lark-cli api POST /open-apis/im/v1/messages --data" + body:           "ok notify hi chat=oc_1 om_1",
		"curl -s 'https://open.example/open-apis/im/v1/messages?a' -d" + body: "ok notify hi chat=oc_1 om_1",
	} {
		if got := outline(bash(t, script, sent)); got != want {
			t.Errorf("%s\n got %s\nwant %s", script, got, want)
		}
	}
}

func TestFurtherSendsAndShares(t *testing.T) {
	const api, grants = "lark-cli api ", "/open-apis/drive/v1/permissions/DOC/"
	for script, want := range map[string]string{
		`curl https://open.example/open-apis/bot/v2/hook/k -d '{"content":{"text":"hi"}}'`:  "error notify hi",
		api + `PUT /open-apis/im/v1/messages/om_1 --data '{"content":"{\"text\":\"hi\"}"}'`: "error change hi om_1",
		api + "PATCH " + grants + `public --data '{"link_share_entity":"tenant_readable"}'`: "error share DOC",
		api + "POST " + grants + `members/batch_create --data '{"members":[{"member_id":"a"},{"member_id":"b"}]}'`: "error share DOC who=a | " +
			"error share DOC who=b",
	} {
		if got := outline(bash(t, script, `{"code":9,"msg":"no"}`)); got != want {
			t.Errorf("%s\n got %s\nwant %s", script, got, want)
		}
	}
	share := bash(t, api+"POST "+grants+`members --params '{"type":"docx"}' --data '{"member_id":"a","perm":"full_access"}'`, updated).Calls[0]
	reply := bash(t, "lark-cli im +messages-reply --message-id om_0 --text hi", updated).Calls[0]
	if share.Level != "manage" || !share.IsDocument || reply.ReplyTo != "om_0" {
		t.Errorf("got %+v and %+v", share, reply)
	}
}

func TestAnUnlistedSendBelongsToThePlatformOfItsIDs(t *testing.T) {
	for args, want := range map[string]string{`{"chat_id":"oc_1","text":"hi"}`: "feishu", `{"to":"ou_1","text":"hi"}`: "unknown"} {
		if got := describe(t, Use{Tool: "send_message", Args: args}).Calls[0].Platform; got != want {
			t.Errorf("%s goes to %s, want %s", args, got, want)
		}
	}
}
