package hook

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

const (
	docID  = "Note00000000000000000000001"
	docURL = "https://example.feishu.cn/docx/" + docID
	chatID = "oc_00000000000000000000000000000001"
	done   = "I created the document: " + docURL

	send    = "lark-cli im +messages-send --chat-id " + chatID + " --text Hello"
	refusal = `{"ok": false, "error": {"code": 230002, "message": "the bot is not in the chat"}}`
	timeout = `{"ok": false, "error": {"type": "network", "message": "context deadline exceeded"}}`
)

// paragraphs are the note that the agent sends.
var paragraphs = []string{"Alpha comes first.", "Bravo follows.", "Charlie is third.", "Delta is next.", "Echo ends it."}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// session is a conversation with Claude Code, the hook that it runs, and a tenant that holds the note.
type session struct {
	testing.TB
	hook   *Hook
	tenant *sandbox.Server
	event  Event
	rows   []string
}

func newSession(t testing.TB) *session {
	folder := t.TempDir()
	const description = `
people: [{name: Lead, email: lead@example.com}]
documents: [{id: ` + docID + `, title: Note, collaborators: [Lead]}]
chats: [{id: ` + chatID + `, name: Team}]`
	check(t, os.WriteFile(filepath.Join(folder, "tenant.yaml"), []byte(description), 0o600))
	tenant, err := sandbox.Load(filepath.Join(folder, "tenant.yaml"))
	check(t, err)
	server, err := sandbox.New(tenant)
	check(t, err)
	baseURL, err := server.Listen("127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = server.Close() })

	id, secret := server.Credentials()
	platform := feishu.New(feishu.Config{BaseURL: baseURL, AppID: id, AppSecret: secret})
	verifier := &verify.Verifier{Providers: providers.Set{Platforms: []providers.Provider{platform}}}
	s := &session{
		TB: t, tenant: server,
		hook:  &Hook{Verifier: verifier, Verify: verifier.Verify, Count: Count{Folder: filepath.Join(folder, "count")}},
		event: Event{Name: "Stop", Session: "s", Transcript: filepath.Join(folder, "session.jsonl")},
	}
	return s.ask("Write the note.")
}

type object = map[string]any

func (s *session) add(role string, content any) *session {
	row, err := json.Marshal(object{
		"type": role, "uuid": fmt.Sprint(len(s.rows)), "sessionId": "s", "isSidechain": false, "timestamp": time.Now(),
		"message": object{"role": role, "content": content},
	})
	check(s, err)
	s.rows = append(s.rows, string(row)+"\n")
	return s
}

func (s *session) ask(prompt string) *session { return s.add("user", prompt) }

func (s *session) call(tool string, input object, output string) *session {
	id := fmt.Sprint("call", len(s.rows))
	s.add("assistant", []object{{"type": "tool_use", "id": id, "name": tool, "input": input}})
	return s.add("user", []object{{"type": "tool_result", "tool_use_id": id, "content": output}})
}

func (s *session) shell(command, output string) *session {
	return s.call("Bash", object{"command": command}, output)
}

// create sends the whole note, of which the tenant keeps so many paragraphs.
func (s *session) create(kept int) *session {
	command := "lark-cli docs +create --title Note --markdown '" + strings.Join(paragraphs, "\n\n") + "'"
	return s.shell(command, `{"ok": true, "data": {"doc_id": "`+docID+`", "doc_url": "`+docURL+`"}}`).keep(kept)
}

func (s *session) keep(kept int) *session {
	check(s, s.tenant.Replace(docID, strings.Join(paragraphs[:kept], "\n\n")))
	return s
}

func (s *session) save() {
	if s.event.Transcript != "" {
		check(s, os.WriteFile(s.event.Transcript, []byte(strings.Join(s.rows, "")), 0o600))
	}
}

// stop ends the turn, and returns the hook's words. As in a terminal, the transcript gets the reply only afterwards.
// want is "silent", "told" or "back", and the words must hold each of the parts.
func (s *session) stop(reply, want string, parts ...string) string {
	s.Helper()
	s.save()
	s.event.LastMessage = reply
	answer, err := s.hook.Answer(s.Context(), s.event)
	check(s, err)
	s.add("assistant", []object{{"type": "text", "text": reply}})

	got, words := "silent", answer.Reason+answer.SystemMessage
	if answer.Decision == "block" {
		got = "back"
		s.add("user", "Stop hook feedback:\n"+answer.Reason)
	} else if words != "" {
		got = "told"
	}
	if got != want {
		s.Fatalf("after %q the outcome is %s, want %s\n%s", reply, got, want, words)
	}
	for _, part := range parts {
		if !strings.Contains(words, part) {
			s.Errorf("the words lack %q:\n%s", part, words)
		}
	}
	return words
}
