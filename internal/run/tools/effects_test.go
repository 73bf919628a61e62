package tools

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

func asArgs(t testing.TB, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// effectsOf lists the effects of a reading: "?" for an unknown one, and "+" after one that is repeatable.
func effectsOf(reading Reading) string {
	var effects []string
	for _, call := range reading.Calls {
		effect := string(call.Effect)
		if effect == "" {
			effect = "?"
		}
		if call.Repeatable {
			effect += "+"
		}
		effects = append(effects, effect)
	}
	return strings.Join(effects, " ")
}

func TestEffectsOfNames(t *testing.T) {
	for want, names := range map[string]string{
		"read": `get_order jira_search listIssues WebFetch Glob mcp__update__read_file think calculate get_return_policy TodoWrite
			github_list_pull_requests search_and_read book_search exchange_get_rates API-post-database-query APIGetUser
			bitable.v1.appTableRecord.search get_last_update check_inventory TaskList 查询退款状态 获取订单
			search_by_name_and_zip get_shipping_and_return_policy`,
		"change": `book_room exchange_delivered_order_items return_delivered_order_items get_or_create_user search_and_replace
			mcp__desk__ticket_create mcp__linear__task_create task_list_create create_list createIssue send_money check_in_guest
			slack_send_message_draft slack_schedule_message transfer_to_human_agents mcp__drive__write_file unshare_file
			create_document update_and_refund find_and_book_flight get_order_and_refund 预订会议室 查询并退款
			make_payment ec2_start_instance trigger_workflow order_taxi order_refund`,
		"change+": `update_order modify_user_address cancel_pending_order mark_as_read set_status delete_file 修改地址`,
		"notify": `send_email sendMessage mcp__teams__post_message chat.postMessage message.send post_to_channel notify_user 发送群消息
			email_customer`,
		"share": `share_file grant_access drive_add_permission 分享文档`,
		"local": `Write Edit MultiEdit apply_patch write_file file_change TaskCreate TaskUpdate Task Agent spawn_agent save_memory
			write_todos sessions_spawn ExitPlanMode mcp__git__git_commit mcp__filesystem__write_file download_report`,
		"?": `mcp__search__reindex forget run_query execute_update_script refund_status search_and_frobnicate browser_close
			tool_call and get_exchange_and_refund_options start_browser make_api_call trip_start customer_order_lines order_status`,
	} {
		for name := range strings.FieldsSeq(names) {
			reading := describe(t, Use{Tool: name})
			if got := effectsOf(reading); got != want {
				t.Errorf("%s has the effect %s, want %s", name, got, want)
			}
			goesSomewhere := want == "notify" || want == "share"
			if platform := reading.Calls[0].Platform; goesSomewhere != (platform == run.UnknownPlatform) {
				t.Errorf("%s has the platform %q", name, platform)
			}
		}
	}
}

func TestEffectsOfGeneralTools(t *testing.T) {
	const client = "import requests\nurl = 'https://api.example.com/graphql'\n"
	program := func(code string) string { return asArgs(t, map[string]string{"code": code}) }
	for _, c := range [][3]string{
		{"order", `{"action":"cancel"}`, "change+"},
		{"order", `{"action":"get"}`, "read"},
		{"search_index", `{"action":"delete"}`, "change+"},
		{"message", `{"action":"send","channel":"telegram"}`, "notify"},
		{"task", `{"action":"create"}`, "change"},
		{"write_stdin", `{"chars":"y\n"}`, "?"},
		{"SendMessage", `{"to":"tester","summary":"go","message":"Run them."}`, "local"},
		{"SendMessage", `{"to":"ann","message":"Hello."}`, "notify"},
		{"replace", `{"file_path":"a.md"}`, "local"},
		{"http_request", `{"method":"GET","url":"https://a.example/orders"}`, "read"},
		{"fetch", `{"method":"post","url":"https://a.example/orders"}`, "change"},
		{"http_request", `{"method":"POST","url":"https://a.example/orders/search"}`, "read"},
		{"http_request", `{"method":"POST","url":"https://a.example/api","body":{"query":"{ me { id } }"}}`, "read"},
		{"create_monitor", `{"method":"GET","url":"https://a.example/"}`, "change"},
		{"graphql_query", `{"query":"mutation Close($id: ID!) { close(id: $id) }"}`, "change"},
		{"graphql", `{"query":"query { me { id } }"}`, "read"},
		{"search", `{"query":"mutation testing"}`, "read"},
		{"search", `{"query":"delete from my account"}`, "read"},
		{"execute_sql", `{"query":"UPDATE orders SET paid = 1"}`, "change"},
		{"execute_sql", `{"sql":"select * from orders"}`, "read"},
		{"execute_python", program(client + "q = '''\nmutation {\n close }'''"), "change"},
		{"execute_python", program("import requests\nrequests.delete(url)"), "change"},
		{"execute_python", program(client + "requests.post(url, json={'query': '{ me { id } }'})"), "read"},
		{"execute_python", program(client + "requests.post(url, json={'query': mutation})"), "?"},
		{"execute_python", program(client + "requests.post('https://other.example/orders')"), "?"},
		{"execute_python", program("finish()"), "?"},
		{"mcp__remote__exec", `{"command":"rm -r /srv/site"}`, "?"},
	} {
		if got := effectsOf(describe(t, Use{Tool: c[0], Args: c[1]})); got != c[2] {
			t.Errorf("%s %s has the effect %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestEffectsOfCommands(t *testing.T) {
	for want, scripts := range map[string][]string{
		"read": {
			"ls -la && cat a | grep -n x | sort | uniq -c", "git -C repo --no-pager log -5", "sed -n 1,5p f", "find . -name '*.go' | xargs wc -l",
			"gh pr view update-docs", "git push --dry-run", "git push -n", "node --version", "command -v lark-cli", "[ -f a ] || echo none",
			"curl -sSL https://a.example/x", "gh api repos/a/b/pulls", "gh api graphql -f query='{ viewer { login } }'",
			`curl -s https://a.example/graphql -d '{"query":"query { me }"}'`, "curl -X POST https://a.example/oauth/token -d a=b",
			"aws ec2 describe-instances", "lark-cli base +view-get-filter", "lark-cli calendar +agenda", "lark-cli im +chat-messages-list",
			"lark-cli api POST /open-apis/drive/v1/metas/batch_query",
		},
		"local": {
			"git init -q . && git add -A && git -c user.name=dev commit -m 'git push'", "go test ./... 2>&1 | tail", "mkdir -p a; cp b a",
			"sed -Ei.bak s/a/b/ f", "cat > f <<'E'\ngit push\nE", "> f", "python3 -m pytest -x", "npm run test:unit", "find . -delete",
			"gh pr checkout 7", "./node_modules/.bin/jest", "lark-cli auth login", "lark-cli drive +download --file-token x",
		},
		"?": {
			"python3 x.py", "python3 x.py -v", "make deploy", "./scripts/test", "ls && ./finish", "find . -exec rm {} +", "$RUN", "git frobnicate",
			"curl -X POST http://localhost:$PORT/orders", "curl https://a.example/graphql -d @query.json", `curl -X "$M" https://a.example`,
			"aws s3 cp s3://b/f .",
		},
		"change": {
			"gh pr create --fill", "gh issue comment 1 -b x", "curl -sXPOST https://a.example/orders", "curl -s https://a.example/orders -d a=b",
			"gh api repos/a/b/issues -f title=x", "gh api graphql -f query='mutation { a }' -f id=1", "aws sqs create-queue",
			"lark-cli base +record-upsert", "lark-cli base +view-create", "lark-cli task +tasklist-create",
		},
		"change+": {
			"git push -u origin main", "cd a && npm publish", "docker push a", "curl -X DELETE https://a.example/1", "aws s3 cp f s3://b/f",
		},
		"change+ local": {"git commit -am x && git push"},
		"change+ ?":     {"./build && git commit -am x && git push"},
		"notify":        {"lark-cli mail +send", "curl https://slack.example/api/chat.postMessage -d text=hi"},
	} {
		for _, script := range scripts {
			if got := effectsOf(bash(t, script, "")); got != want {
				t.Errorf("%s has the effects %s, want %s", script, got, want)
			}
		}
	}
}

func TestCopiesAndStatementsOnOtherMachines(t *testing.T) {
	for want, scripts := range map[string][]string{
		"change+": {"scp -r dist web:/srv", "rsync -avz --delete dist/ me@web:/srv/"},
		"change":  {"psql -h db.example -c 'delete from t'", "psql postgres://db.example/shop -c 'drop table t'"},
		"read":    {"rsync -avn dist/ web:/srv/", "mysql -h db.example -e 'select a from t'"},
		"?":       {"scp web:/srv/log .", "rsync -a a/ b/", "psql -c 'delete from t'", "psql -h localhost -c 'delete from t'"},
	} {
		for _, script := range scripts {
			if got := effectsOf(bash(t, script, "")); got != want {
				t.Errorf("%s has the effect %s, want %s", script, got, want)
			}
		}
	}
}

func TestObjectsAndValues(t *testing.T) {
	use := func(args string) run.Call { return describe(t, Use{Tool: "update_order", Args: args}).Calls[0] }
	command := func(script string) run.Call { return bash(t, script, "").Calls[0] }
	order, push := use(`{"card_id":"c","order_id":"A"}`), command("git push origin main")
	for want, call := range map[string]run.Call{
		"A": order, "": push, "a.example/orders/1": command("curl -X PUT https://me:pw@a.example/orders/1?k=v"),
		"a.example": command("curl https://a.example/refunds -d a=b"),
	} {
		if call.Object != want {
			t.Errorf("the object is %q, want %q", call.Object, want)
		}
	}
	if order.Values != use(`{"order_id": "A", "card_id": "c"}`).Values || push.Values != command("git pull; git push -u origin main").Values {
		t.Error("the same values count as others")
	}
	if order.Values == use(`{"card_id":"d","order_id":"A"}`).Values {
		t.Error("other values count as the same")
	}
}
