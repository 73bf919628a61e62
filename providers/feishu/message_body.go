package feishu

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"time"

	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"
	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

var (
	linkLabel   = regexp.MustCompile(`\[[^\[\]]*\]\(|(<a\s[^<>]*>)[^<]*`)
	cardMention = regexp.MustCompile(`<at\s+(?:id|email|user_id)=["']?([^\s"'>]+)`)
)

func readMessage(m *larkim.Message) evidence.Message {
	message := evidence.Message{
		ID: value(m.MessageId), Chat: value(m.ChatId), Thread: value(m.ThreadId), Sender: value(value(m.Sender).Id),
		FromApp: value(value(m.Sender).SenderType) == "app", At: epoch(m.CreateTime, time.Millisecond), Recalled: value(m.Deleted),
	}
	for _, mention := range m.Mentions {
		message.Mentions = append(message.Mentions, value(value(mention).Id))
	}
	content := value(value(m.Body).Content)
	digest := sha256.Sum256([]byte(content + strings.Join(message.Mentions, ",")))
	message.Digest = hex.EncodeToString(digest[:8])

	body, isCard := gjson.Parse(content), value(m.MsgType) == "interactive"
	for _, text := range shownStrings(nil, body, 0) {
		for _, address := range link.Find(linkLabel.ReplaceAllString(text, "$1 (")) {
			if u, ok := link.Web(address); ok && link.IsFeishuHost(u.Hostname()) && strings.HasPrefix(u.Host, "applink.") {
				address = u.Query().Get("url") // opens the document inside the client
			}
			if ref, ok := link.Parse(address); ok && ref.MayBeDocument() && !slices.Contains(message.Links, address) {
				message.Links = append(message.Links, address)
			}
		}
		for _, mention := range cardMention.FindAllStringSubmatch(text, -1) {
			if isCard { // elsewhere a tag that reads back as a tag mentioned nobody
				message.Mentions = append(message.Mentions, mention[1])
			}
		}
	}
	summarised := body.Get("elements.0").IsArray() || body.Get("type").String() == "template" || body.Get("type").String() == "card"
	message.Stub = !message.Recalled && (isCard && summarised || value(m.MsgType) == "merge_forward" || !gjson.Valid(content))
	return message
}

// shownStrings collects every string of a message body but the labels of links, of which only the target counts.
func shownStrings(found []string, node gjson.Result, depth int) []string {
	if node.Type == gjson.String {
		return append(found, node.Str)
	}
	if node.Type != gjson.JSON || depth > document.MaxDepth {
		return found
	}
	tag := node.Get("tag").Str
	node.ForEach(func(key, child gjson.Result) bool {
		if key.Str != "text" || tag != "a" && tag != "button" {
			found = shownStrings(found, child, depth+1)
		}
		return true
	})
	return found
}
