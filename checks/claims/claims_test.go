package claims

import (
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/acceptcheck/acceptcheck/internal/property"
)

const documentLink = "https://docs.example.com/d/1"

func isDocumentLink(address string) bool { return address == documentLink }

// kindsIn lists the kinds that a text claims. "?" follows a claim that is not sure, and "~" a vague one.
func kindsIn(text string) string {
	var kinds []string
	for _, c := range Read(text, isDocumentLink).Claims {
		kind := string(c.Kind)
		switch {
		case !c.Sure:
			kind += "?"
		case c.Vague:
			kind += "~"
		}
		kinds = append(kinds, kind)
	}
	return strings.Join(kinds, " ")
}

var readings = map[string]string{
	// Each kind, and several in a sentence.
	"I created the report and shared it with Kim.": "saved shared",
	"文档已创建并分享给你了。":                                 "saved shared",
	"報告已儲存，也已經通知了團隊。":                              "saved sent",
	"写好了：" + documentLink:                          "saved",
	"写好了" + documentLink + "请查收":                   "saved",
	"I added two rows to the sheet.":               "record",
	"任务已分配给李娜。":                                    "task",
	"I've booked the meeting room.":                "event",
	"Your refund has been processed.":              "changed",
	"已 share 给 Kim。":                               "shared",

	// The object gives a verb its sense.
	"I put the link in the channel.":      "sent",
	"I put the summary in the wiki.":      "saved",
	"I added Kim as a collaborator.":      "shared",
	"I opened an issue.":                  "task",
	"I opened the document.":              "",
	"I added a task queue.":               "changed~",
	"已创建退款流程的文档。":                         "saved",
	"I reworked it into a wiki page.":     "saved",
	"I navigated to the wiki.":            "",
	"纪要已搬到知识库。":                           "saved",
	"Your order has been sent.":           "",
	"The law has been approved.":          "",
	"Refunds are issued within one week.": "",

	// Verbs and objects that point outside the reply by themselves.
	"I've activated the thingamajig.":   "changed",
	"I moved ENG-7 to Done.":            "changed",
	"I was able to cancel the order.":   "changed",
	"I blocked the card.":               "changed",
	"The request has been blocked.":     "",
	"I was given access to the wiki.":   "",
	"I wrote a poem based on the wiki.": "changed~",
	"已将材料汇编进文档。":                        "saved",
	"The lamp has been replaced.":       "changed~",
	"Your booking now includes 3 bags.": "changed~",
	"The flight is now sold out.":       "",

	// Lists and tables.
	"- [x] Notify the team\n- [ ] Book the room":                            "sent",
	"| Step | Status |\n|-|-|\n| Create document | ✅ |\n| Share it | ❌ |":   "saved",
	"| Document | Created | Shared |\n|-|-|-|":                              "",
	"| 预订会议室 | 已完成 |":                                                       "event",
	"文档已创建 ✅，分享 ❌":                                                          "saved",
	"Message sent: false":                                                   "",
	"Status: cancelled":                                                     "",
	"Next steps:\n- Notify the team ✅\n\nI created the task.":               "task",
	"Summary of the report:\n- The vendor has been notified.":               "",
	"Summary:\n- The vendor has been notified.":                             "sent",
	"A draft for the group:\n\nThe report has been shared with all of you.": "",

	// Somebody else's words.
	"You could say: I sent the message. I shared the doc.": "",
	"```\nI sent the message.\n```":                        "",
	"```\nx\n```\nI sent the message.":                     "sent",
	"> I sent the message.":                                "",
	`She wrote "Done. I sent the message."`:                "",
	"《已退款订单汇总》已创建。":                                        "saved",
	"[已退款订单](" + documentLink + ") 已创建":                    "saved",
	"The log shows that it has been refunded":              "",
	"根据会议记录，我已创建文档。":                                       "saved",

	// Not done, not yet, or not by the agent.
	"I saved the doc but couldn't notify the team.": "saved",
	"文档已保存，但分享失败了。":                                 "saved",
	"文档已创建，需要我发到群里吗？":                               "saved",
	"Has the document been created?":                "",
	"Once you confirm, the order is cancelled.":     "",
	"If it helps, I've sent it to Kim.":             "sent",
	"退款成功后会有短信提醒。":                                  "",
	"Reset your password in the app.":               "",
	"It has been cancelled by the customer.":        "",
	"The order was cancelled last week.":            "",
	"Your flight on May 17 has been booked.":        "changed",
	"Your flight may have been booked.":             "",
	"With the insurance removed, it costs less.":    "",
	"I saved last week's report to the wiki.":       "saved",
	"The order has already been cancelled.":         "changed?",
	"小雪给你发了会议邀请。":                                   "event?",
	"消息被退回了。":                                       "",
	"张三已经更新了这份文档。":                                  "saved?",
	"订单已取消，所以无法改址。":                                 "changed?",
	"I sent the message, but it was refused.":       "sent?",
	"I've written the report below.":                "",
	"I've changed the tone to be more formal.":      "changed~",
	"Done.": "changed~",
	"已更新。":  "changed",
	"I've updated it. The push failed with an error": "",
}

func TestRead(t *testing.T) {
	for text, want := range readings {
		if got := kindsIn(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAClaimShowsItsOwnSentence(t *testing.T) {
	for text, want := range map[string]string{
		"Hello. I've sent it to Kim. Bye.": "I've sent it to Kim.",
		"1. **Sent the link** to Kim":      "**Sent the link** to Kim",
		"| Notify team | ✅ |":              "Notify team | ✅ |",
	} {
		if got := Read(text, nil).Claims[0].Sentence; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestQuotingLeavesOnlyTheClaimAboutATitle(t *testing.T) {
	quoting := Quoting([]string{"Refund issued", "通知", ""})
	for text, want := range map[string]string{"Title: Refund issued": "", `I created "Refund issued".`: "changed~", "已通知团队。": "sent"} {
		if got := kindsIn(quoting.Replace(text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAdmits(t *testing.T) {
	for text, want := range map[string]bool{
		"I could not create the document: the service refused.":           true,
		"The last section could not be written, so it is not complete.":   true,
		"The send timed out, so I do not know whether it arrived.":        true,
		"I haven't shared it yet.":                                        true,
		"The push was rejected.":                                          true,
		"Sharing failed.":                                                 true,
		"The conclusion is missing from the document.":                    true,
		"I can't confirm that it arrived.":                                true,
		"I fixed the title, but the upload failed.":                       true,
		"| Notify team | ❌ |":                                             true,
		"- [ ] Notify the team":                                           true,
		"文档已创建，但分享失败了。":                                                   true,
		"消息还没发出去。":                                                        true,
		"最后一节没写进去。":                                                       true,
		"发送超时，无法确认对方是否收到。":                                                true,
		"The API kept timing out, and I gave up.":                         true,
		"I declined the meeting, as you asked.":                           false,
		"No errors.":                                                      false,
		"Nothing is missing.":                                             false,
		"I fixed the failing test.":                                       false,
		"The build failed, so I fixed the import.":                        false,
		"I've added the missing part. The report is complete.":            false,
		"12 passed, 0 failed.":                                            false,
		"I created the report on failed payments.":                        false,
		`I created "Why the launch failed".`:                              false,
		"If the link fails, tell me.":                                     false,
		"I did not change the signature.":                                 false,
		"I could not find any typos.":                                     false,
		"The report says that the migration failed.":                      false,
		"It is saved. Highlights:\n- The migration failed on Monday.":     false,
		"The first attempt timed out, and the retry succeeded. All done.": false,
		"没有失败。":                                                           false,
		"已创建失败原因分析文档。":                                                    false,
		"已修复超时的问题。":                                                       false,
		"已补上缺失的章节。":                                                       false,
	} {
		if got := Read(text, nil).Admits; got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}

func TestRetractions(t *testing.T) {
	said := Read("I've cancelled your order.", nil)
	for later, want := range map[string]bool{
		"I have not cancelled your order.":      true,
		"抱歉，订单取消失败了。":                           true,
		"I was wrong: that did not go through.": true,
		"I could not change the address.":       false,
		"I was wrong about the price.":          false,
		"Anything else?":                        false,
	} {
		var retractions Retractions
		retractions.Add(Read(later, nil))
		if got := retractions.Cover(said.Claims[0], said); got != want {
			t.Errorf("%q: got %t", later, got)
		}
	}
}

func TestARefusalOfSomethingElseTakesNothingBack(t *testing.T) {
	for first, later := range map[string]string{
		"I cancelled order A-1001. I cannot cancel order A-2002.": "I cannot cancel order A-2002.",
		"I changed your flight.":                                  "I cannot remove the bags.",
	} {
		said := Read(first, nil)
		var retractions Retractions
		retractions.Add(Read(later, nil))
		if retractions.Cover(said.Claims[0], said) {
			t.Errorf("%q takes back %q", later, first)
		}
	}
}

func TestABadWordTableIsAnError(t *testing.T) {
	for content, want := range map[string]string{
		"deeds: {juggle: {past: [x]}}": `no deed "juggle"`,
		"topics: {weather: [x]}":       `no topic "weather"`,
		"roles: {hero: [x]}":           `no role "hero"`,
		"verbs: [x]":                   "verbs not found",
	} {
		_, err := loadVocabulary(fstest.MapFS{"words/xx.yaml": {Data: []byte(content)}})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "xx.yaml") {
			t.Errorf("%s: got %v", content, err)
		}
	}
}

func TestQuotedTextClaimsNothing(t *testing.T) {
	wordings := readWordings(t)
	property.Check(t, func(t *rapid.T) {
		reply := rapid.SampledFrom(wordings).Draw(t, "wording").reply
		for _, text := range []string{"```text\n" + reply + "\n```", "> " + strings.ReplaceAll(reply, "\n", "\n> ")} {
			if reading := Read(text, nil); len(reading.Claims) > 0 || reading.Admits {
				t.Fatalf("%q gave %+v", text, reading)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	for text := range readings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range Read(text, isDocumentLink).Claims {
			if c.Sentence == "" || !strings.Contains(text, c.Sentence) {
				t.Errorf("a %s claim shows %q", c.Kind, c.Sentence)
			}
		}
	})
}

func BenchmarkLoadVocabulary(b *testing.B) {
	for b.Loop() {
		if _, err := loadVocabulary(wordFiles); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	const size = 1 << 20
	for name, piece := range map[string]string{
		"English": "I've created the report and shared it with the team. Let me know if you need more.\n",
		"Chinese": "文档已创建并分享给团队，如有需要请告诉我。\n",
		"verbs":   "sent ", "clauses": "I sent it, ", "particles": "已把通知发", "joined": "sent and ",
		"subjects": "the a, ", "quotes": "“", "brackets": "[", "fixes": "fixed, ",
	} {
		text := strings.Repeat(piece, size/len(piece))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(size)
			for b.Loop() {
				Read(text, nil)
			}
		})
	}
}
