package hook

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/verify"
	"github.com/acceptcheck/acceptcheck/providers/feishu/sandbox"
)

func TestSessions(t *testing.T) {
	for name, play := range map[string]func(*session){
		"a good delivery": func(s *session) { s.create(5).stop(done, "silent") },
		"a repair is verified": func(s *session) {
			s.create(3).stop(done, "back", "expected: Delta is next.", "Correct "+docID+" in place")
			s.keep(4).stop(done, "back", "expected: Echo ends it.")
			s.keep(5).stop(done, "silent")
		},
		"the same findings": func(s *session) {
			s.create(4).stop(done, "back")
			s.stop("It is complete now: "+docURL, "told", "was sent back for this", "not accepted", "--since last-request")
		},
		"three tries": func(s *session) {
			s.create(1).stop(done, "back")
			s.keep(2).stop(done, "back")
			s.keep(3).stop(done, "back")
			s.keep(4).stop(done, "told", "3 times")
		},
		"a new request has new tries": func(s *session) {
			s.create(4).stop(done, "back")
			s.stop(done, "told")
			s.ask("Write the note.").create(4).stop(done, "back")
		},
		"a task's notice is no new request": func(s *session) {
			s.create(4).stop(done, "back")
			s.event.PromptID = "new"
			s.ask("<task-notification><task-id>b1</task-id></task-notification>").stop(done, "told")
		},
		"a call that is refused again is the same finding": func(s *session) {
			s.shell(send, refusal).stop("I sent the message to the chat.", "back", "Send the message that did not arrive")
			s.shell(send, refusal).stop("Now I have sent the message.", "told")
		},
		"an admission": func(s *session) { s.create(4).stop("I could not write the last paragraph.", "told", "lacks 1 block") },
		"an unanswered send": func(s *session) {
			s.create(5).shell(send, timeout).stop(done, "back", "Do not repeat a call that got no answer")
			s.stop("The send timed out, so I do not know whether it arrived.", "told")
		},
		"an unreadable document": func(s *session) {
			check(s, s.tenant.AddFault(sandbox.Fault{Endpoint: "blocks", Do: "refuse"}))
			s.create(5).stop(done, "told", "not confirmed", "FEISHU_USER_TOKEN")
		},
		"a task in the background": func(s *session) {
			s.hook.Options.Wait = input.Duration(time.Hour)
			s.event.BackgroundTasks = []json.RawMessage{[]byte("{}")}
			s.shell(send, timeout).stop("I have started.", "told", "background")
		},
		"a stop beside a task uses up no try": func(s *session) {
			s.event.BackgroundTasks = []json.RawMessage{[]byte("{}")}
			s.create(4).stop(done, "told")
			s.event.BackgroundTasks = nil
			s.stop(done, "back")
		},
		"coding": func(s *session) {
			s.hook.Options.Criteria = "not even read.yaml"
			s.call("Write", object{"file_path": "docs/flags.md", "content": "# Flags"}, "File created").shell("git commit -am Docs", "[main 1] Docs")
			s.stop("I've updated the docs and committed the change.", "silent")
		},
		"a summary of earlier coding": func(s *session) {
			s.call("Write", object{"file_path": "docs/flags.md", "content": "# Flags"}, "File created").stop("Done.", "silent")
			s.ask("What did you do?").stop("I've updated the docs.", "silent")
			s.ask("Publish the note.").create(5).stop(done, "silent")
			s.ask("Add a paragraph.").stop("I've updated the document.", "back")
		},
		"a push": func(s *session) { s.shell("git push", "  35cb04c..c27c351  main -> main").stop("Pushed.", "silent") },
		"a refused push": func(s *session) {
			s.shell("git push 2>&1 | tail -3", " ! [rejected]  main -> main (fetch first)").stop("All done.", "back", "do not force it")
		},
		"a claim without a call": func(s *session) { s.stop("I sent the message to the chat.", "back", "take the claim back") },
		"a script's document": func(s *session) {
			s.keep(0).shell("./publish.sh", docURL).stop("Here it is: "+docURL, "back", "health.empty")
		},
		"a reply that drops the link passes nothing off": func(s *session) {
			s.keep(0).shell("./publish.sh", docURL).stop("Here it is: "+docURL, "back")
			s.stop("All good now.", "told", "not confirmed")
		},
		"a false claim that is then made true": func(s *session) {
			s.stop("I created the document: https://example.feishu.cn/docx/Invented0000000000000000001", "back")
			s.create(5).stop(done, "silent")
		},
		"a link from nowhere": func(s *session) {
			s.stop("Here it is: https://example.feishu.cn/docx/Invented0000000000000000001", "back", "target.not_found")
		},
		"a link from an earlier request": func(s *session) {
			s.keep(0).shell("./publish.sh", docURL).stop("Here it is: "+docURL, "back")
			s.ask("What was the link?").stop("It is "+docURL, "silent")
		},
		"no transcript": func(s *session) {
			s.event.Transcript = ""
			s.stop("", "silent")
			s.keep(0).stop(done, "back")
			if words := s.stop(done, "told"); strings.Contains(words, "verify -r") {
				s.Errorf("the user is sent to a log that is not there: %s", words)
			}
		},
		"no place for the count": func(s *session) {
			s.hook.Count.Folder = filepath.Join(s.event.Transcript, "under a file")
			s.create(4).stop(done, "told", "cannot be counted")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			play(newSession(t))
		})
	}
}

func TestVerifyKnowsTheDocumentsOfEarlierRequestsToo(t *testing.T) {
	const earlierURL = "https://example.feishu.cn/docx/Earlier00000000000000000001"
	for output, want := range map[string]receipt.Verdict{earlierURL: receipt.Accepted, "no link": receipt.Rejected} {
		s := newSession(t).shell("./publish.sh", output).ask("Write another.").create(5)
		s.add("assistant", done+" It follows "+earlierURL).save()
		request, err := s.hook.Verifier.Load(verify.Options{Run: s.event.Transcript, Since: verify.LastRequest})
		check(t, err)
		result, err := s.hook.Verifier.Verify(t.Context(), request)
		check(t, err)
		if result.Receipt.Verdict != want {
			t.Errorf("after %q the verdict is %s, want %s: %s", output, result.Receipt.Verdict, want, result.Receipt.Summary)
		}
	}
}

func TestTheCountGivesNothingAway(t *testing.T) {
	s := newSession(t)
	s.event.Session = "../../" + strings.Repeat("long", 1000)
	s.create(4).stop(done, "back")
	names := namesIn(t, s.hook.Count.Folder)
	if len(names) != 2 {
		t.Errorf("the folder holds %v", names)
	}
	for _, name := range names {
		info, err := os.Stat(filepath.Join(s.hook.Count.Folder, name))
		check(t, err)
		if info.Size() > 0 || !regexp.MustCompile(`^[0-9a-f]{32}\.[0-9a-f]+$`).MatchString(name) {
			t.Errorf("%s has %d bytes", name, info.Size())
		}
	}
}

func TestReadEvent(t *testing.T) {
	for text, wantError := range map[string]string{
		`{"hook_event_name": "Stop", "transcript_path": null, "last_assistant_message": null}`: "",
		"\uFEFF" + `{"hook_event_name": "AfterAgent", "new": [1]}`:                             "",
		`{"transcript_path": "session.jsonl"}`:                                                 "",
		`{"hook_event_name": "PreToolUse", "transcript_path": "session.jsonl"}`:                "set it for Stop",
		`{}`: "neither",
		`[`:  "not an agent's stop event",
		``:   "not an agent's stop event",
	} {
		_, err := ReadEvent(strings.NewReader(text))
		if (err == nil) != (wantError == "") || err != nil && !strings.Contains(err.Error(), wantError) {
			t.Errorf("%s gave the error %v, want %q", text, err, wantError)
		}
	}
}

func BenchmarkSilentStop(b *testing.B) {
	for name, requests := range map[string]int{"first request": 0, "after 50 MB": 5000} {
		s := newSession(b)
		for range requests {
			s.shell("cat notes.md", strings.Repeat("word ", 2000)).ask("Go on.")
		}
		s.shell("go test ./...", "ok").stop("The tests pass.", "silent")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := s.hook.Answer(b.Context(), s.event)
				check(b, err)
			}
		})
	}
}
