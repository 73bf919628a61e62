package feishu

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	larkim "github.com/larksuite/oapi-sdk-go/v3/service/im/v1"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

const docURL = "https://acme.feishu.cn/docx/" + docID

var (
	bodiesThatLink = []string{
		`{"text":"见` + docURL + `的第二节"}`,
		`{"text":"[report](` + docURL + `?from=bot)"}`,
		`{"elements":[{"tag":"button","multi_url":{"pc_url":"` + docURL + `"}}]}`,
		`{"text":"https://applink.feishu.cn/client/docs/open?url=https%3A%2F%2Facme.feishu.cn%2Fdocx%2F` + docID + `"}`,
	}
	// These show the document's link, and lead elsewhere.
	bodiesThatMislead = []string{
		`{"text":"[` + docURL + `](https://example.org)"}`,
		`{"text":"<a href=\"https://example.org\">` + docURL + `</a>"}`,
		`{"content":[[{"tag":"a","text":"` + docURL + `","href":"https://example.org"}]]}`,
	}
)

// messageOf reads a card with that content.
func messageOf(content string) evidence.Message {
	client := newService(Config{}, "").client("")
	return client.readMessage(&larkim.Message{MsgType: new("interactive"), Body: &larkim.MessageBody{Content: &content}})
}

func TestOnlyALinksTargetCounts(t *testing.T) {
	for target, bodies := range map[string][]string{docURL: bodiesThatLink, "https://example.org": bodiesThatMislead} {
		for _, body := range bodies {
			links := messageOf(body).Links
			if len(links) != 1 || !strings.HasPrefix(links[0], target) {
				t.Errorf("%s has links %q, want %s", body, links, target)
			}
		}
	}
}

func TestCardMentionsSeveralPeopleInOneTag(t *testing.T) {
	mentions := messageOf(`{"body":{"elements":[{"tag":"markdown","content":"<at ids=ou_a,ou_b></at> <at id=\"ou_c\"></at>"}]}}`).Mentions
	if !slices.Equal(mentions, []string{"ou_a", "ou_b", "ou_c"}) {
		t.Errorf("got %q", mentions)
	}
}

func TestWordsOfCards(t *testing.T) {
	table := messageOf(`{"elements":[{"tag":"table","columns":[{"name":"a","display_name":"State"}],"rows":[{"a":"open"},{"a":7}]}]}`)
	if got := strings.Fields(table.Words.Value); !slices.Equal(got, []string{"State", "open", "7"}) {
		t.Errorf("a table shows %q", got)
	}
	if why := messageOf(`{"config":{"streaming_mode":true}}`).Words.Why(); why.Cause != evidence.Streamed || why.Lasting() {
		t.Errorf("a streamed card gives %v", why)
	}
}

func TestMessageScopeIsTheOneForTheIdentity(t *testing.T) {
	app, _ := serve(always(http.StatusBadRequest, `{"code":230027}`))
	for client, want := range map[*client]string{app: "group_msg (230027", app.service.client("u-token"): "group_msg:get_as_user"} {
		_, err := client.message(t.Context(), "om_1")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "external chat") {
			t.Errorf("as the %s: %v", client.identity(), err)
		}
	}
}

func FuzzMessageBody(f *testing.F) {
	for _, body := range slices.Concat(bodiesThatLink, bodiesThatMislead) {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		if message := messageOf(body); !json.Valid([]byte(body)) && message.Words.Known() {
			t.Errorf("%q was taken for a whole message", body)
		}
	})
}
