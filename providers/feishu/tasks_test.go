package feishu

import (
	"fmt"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/providers"
)

const (
	taskAt     = "task/v2/tasks/t1"
	taskListAt = "task/v2/tasklists/List/tasks"
	taskURL    = "https://applink.feishu.cn/client/todo/detail?guid=t1"
)

var aTask = stub{
	taskAt: data(`{"task":{"guid":"t1","summary":"Budget","description":"","completed_at":"0",
		"due":{"timestamp":"1772668800000","is_all_day":true},"start":{"timestamp":"1772668800000"},
		"members":[{"id":"ou_a","type":"user","role":"assignee"},{"id":"ou_b","type":"user","role":"assignee"},
			{"id":"cli_a","type":"app","role":"follower"}]}}`),
	taskListAt:              items(`{"guid":"t1","summary":"Budget"}`),
	"contact/v3/users/ou_a": data(`{"user":{"name":"Ana"}}`),
}

func TestTaskIsARow(t *testing.T) {
	found, err := aTask.read(t, taskURL, "", allRows)
	expectCells(t, found, err, map[string]string{
		"title": "text Budget", "due": "day 2026-03-05", "start": "time 2026-03-05T00:00:00Z", "done": "bool false",
		"assignees": "list Ana, ou_b", "followers": "list cli_a",
	})
}

func TestReadOfTasks(t *testing.T) {
	one := providers.RecordsWant{IDs: []string{"t1"}}
	task, denied, deleted := aTask[taskAt], refusal(1470403), refusal(1470404)
	asAppAndUser := func(app, user answerer) stub { return stub{taskAt: byIdentity(app, user)} }
	aTask.run(t, "feishu:tasks", map[string]recordsCase{
		"deleted":                {changes: stub{taskAt: deleted}, ask: one, want: "t1:not_found"},
		"deleted, by its link":   {address: taskURL, changes: stub{taskAt: deleted}, want: "error:not_found"},
		"a malformed id":         {changes: stub{taskAt: refusal(1470400)}, ask: one, want: "t1:refused"},
		"the user's, no token":   {changes: asAppAndUser(denied, task), ask: one, want: "t1:denied+user"},
		"the user's":             {changes: asAppAndUser(denied, task), token: userToken, ask: one, want: "t1"},
		"the app's":              {changes: asAppAndUser(task, denied), token: userToken, ask: one, want: "t1"},
		"an outage for one":      {changes: asAppAndUser(refusal(1470500), denied), token: userToken, ask: one, want: "t1:outage"},
		"all, without a list":    {ask: allRows, want: "others:unsupported"},
		"all in a list":          {address: "feishu:tasks/List", ask: allRows, want: "t1"},
		"only the list shows it": {address: "feishu:tasks/List", changes: stub{taskAt: denied}, ask: allRows, want: "t1"},
		"a list that is denied":  {address: "feishu:tasks/List", changes: stub{taskListAt: denied}, ask: allRows, want: "error:denied+user"},
	})
}

func TestLongListLeavesDescriptionsUnread(t *testing.T) {
	listed := []string{`{"guid":"t1","summary":"Budget"}`}
	for i := range maxTasksInFull {
		listed = append(listed, fmt.Sprintf(`{"guid":"other%d"}`, i))
	}
	found, err := aTask.with(stub{taskListAt: items(strings.Join(listed, ","))}).read(t, "feishu:tasks/List", "", allRows)
	expectCells(t, found, err, map[string]string{"title": "text Budget", "done": "bool false", "description": "unread"})
}
