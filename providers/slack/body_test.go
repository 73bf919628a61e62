package slack

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// bodies holds, for a message's members, its words, links, mentions and files.
var bodies = map[string]string{
	`"text": "Q&amp;A &lt;@U1&gt; <@U2|kim> <!here> <!subteam^S1|@ops>"`: "Q&A <@U1>||!here S1 U2|",
	`"text": "<#C1|team> <!date^1^{date}|Friday> <mailto:a@b.c|a@b.c>"`:  "#team Friday a@b.c|||",

	`"text": "<https://a.example/?a=1&amp;b=2|https://b.example>"`:           "https://b.example|https://a.example/?a=1&b=2||",
	`"text": "See https://a.example/:x:/y."`:                                 "See https://a.example/:x:/y.|https://a.example/:x:/y||",
	`"text": "Done\n*Sent using* <@U1|Agent>"`:                               "Done|||",
	`"text": "Up::tada::+1::skin-tone-2: :flag-de: :own_logo: 12:30:x:"`:     "Up:🎉👍🏻 🇩🇪 :own_logo: 12:30❌|||",
	`"text": "10:100:20 std::thread::spawn"`:                                 "10:100:20 std::thread::spawn|||",
	`"files": [{"name": "a.csv"}, {"mode": "tombstone"}, {"name": "b.png"}]`: "|||a.csv b.png",

	`"text": "1. *Up* :tada: <@U1>", "blocks": [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [
		{"type": "text", "text": "U"}, {"type": "text", "text": "p "}, {"type": "emoji", "name": "tada"},
		{"type": "user", "user_id": "U1"}]}]}]`: "1. *Up* 🎉||U1|",
	`"text": "Ready", "blocks": [{"type": "of_tomorrow", "parts": [{"type": "button", "url": "https://a.example",
		"text": {"type": "plain_text", "text": "https://b.example <@U1>"}}]}]`: "Ready\nhttps://b.example <@U1>|https://a.example||",
	`"text": "<https://a.example|Open>", "blocks": [{"type": "plain_text", "text": "Ready"}]`: "Open\nReady|||",
	`"text": "<https://a.example|Open>", "blocks": [{"type": "divider"}]`:                     "Open|https://a.example||",
	`"blocks": [{"type": "markdown", "text": "[https://b.example](https://a.example)"}]`: "[https://b.example](https://a.example)" +
		"|https://a.example||",
	`"attachments": [{"title": "Build", "title_link": "https://a.example", "fallback": "Hidden",
		"fields": [{"title": "By", "value": "<@U1>"}]},
		{"from_url": "https://b.example", "text": "TODO <@U2> <https://c.example>"}]`: "Build\nBy|https://a.example https://b.example|U1|",
}

func TestWhatAMessageShows(t *testing.T) {
	for members, want := range bodies {
		p := readPost(team, gjson.Parse(`{"ts": "`+first+`", `+members+"}"))
		got := strings.Join([]string{p.Words.Value, strings.Join(p.Links, " "), strings.Join(p.Mentions, " "), strings.Join(p.Files(), " ")}, "|")
		if got != want {
			t.Errorf("%s\n got %q\nwant %q", members, got, want)
		}
	}
}

func TestCopiesHaveOneDigest(t *testing.T) {
	digest := func(blockID, words string) string {
		return readPost(team, gjson.Parse(`{"blocks": [{"block_id": "`+blockID+`", "text": {"type": "mrkdwn", "text": "`+words+`"}}]}`)).Digest
	}
	if digest("a", "Up") != digest("b", "Up") || digest("a", "Up") == digest("a", "Down") {
		t.Error("the digest does not follow the words alone")
	}
}

func TestSentTextAsMarkdown(t *testing.T) {
	for sent, want := range map[string]string{
		"**Up** [a](https://a.example) a < b":       "**Up** [a](https://a.example) a < b",
		"<https://a.example/?a&amp;b|[a]> :tada:":   "[ a ](<https://a.example/?a&b>) 🎉",
		"<@U1> @kim #team #12 a@b.c <mailto:a@b.c>": "<at >@U1</at> <at >@kim</at> <at >#team</at> #12 a@b.c a@b.c",
		"new\U0001FAFFone":                          "new\none",
	} {
		if got := New(Config{}).Markdown(sent); got != want {
			t.Errorf("%s\n got %q\nwant %q", sent, got, want)
		}
	}
}

func TestLinksAndNames(t *testing.T) {
	p := New(Config{})
	for address, want := range map[string]string{
		"https://acme.slack.com/archives/C0123ABCD":                                     "chat C0123ABCD",
		"https://app.slack.com/client/T0123ABCD/D0123ABCD":                              "chat D0123ABCD",
		"https://acme.enterprise.slack.com/archives/C0123ABCD/p1800000001000100?cid=C1": "message C0123ABCD/1800000001.000100",
		"https://slack.com/":                                  "other ",
		"https://notslack.com/archives/C0123ABCD":             " ",
		"https://acme.slack.com@a.example/archives/C0123ABCD": " ",
		"#heading": " ",
	} {
		if ref, _ := p.Parse(address); string(ref.Kind)+" "+ref.ID != want {
			t.Errorf("%s is %+v, want %s", address, ref, want)
		}
	}
	for name, want := range map[string]bool{
		"#team": true, "G0123ABCD": true, "https://acme.slack.com/archives/C0123ABCD": true,
		"team": false, "DEPLOYMENTS": false, "C0123": false, "U0123ABCD": false,
	} {
		if p.OwnsChat(name) != want {
			t.Errorf("OwnsChat(%s) is not %v", name, want)
		}
	}
}

func FuzzMessage(f *testing.F) {
	for members := range bodies {
		f.Add("{" + members + "}")
	}
	p := New(Config{})
	f.Fuzz(func(t *testing.T, text string) {
		readPost(team, gjson.Parse(text))
		splitID(text)
		if utf8.ValidString(text) && !utf8.ValidString(p.Markdown(text)) {
			t.Errorf("%q was cut inside a character", text)
		}
	})
}
