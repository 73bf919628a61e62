package sandbox

import (
	"strings"
	"testing"
)

func TestMadeUpIDsAreTheSameOnEveryStart(t *testing.T) {
	first, second := start(t).Entries(), start(t).Entries()
	for i, entry := range first {
		equal(t, "entry", second[i], entry)
	}
}

func TestMadeUpLinksEndInAWellFormedToken(t *testing.T) {
	h := start(t)
	wikiPage, plain := h.Find("Locked"), must(h.AddDocument(Document{Title: "Plain"}))
	for kind, link := range map[string]string{"wiki": wikiPage.URL, "docx": plain.URL} {
		token, ok := strings.CutPrefix(link, "https://example.feishu.cn/"+kind+"/")
		equal(t, link, ok && wellFormedToken.MatchString(token), true)
	}
}

// Each tenant gives, to something late in its list, the id that an earlier entry would be given.
func TestOwnIDIsNotMadeUpForAnEarlierEntry(t *testing.T) {
	tenantWith := func(late Entry) Tenant {
		return Tenant{
			People:    []Person{{Name: "Ana"}, {Name: "Late", ID: late.ID, Token: late.Token}},
			Chats:     []Chat{{Name: "Team"}},
			Groups:    []Group{{Name: "Leads"}},
			Folders:   []Folder{{Name: "Reports"}},
			Spaces:    []Space{{Name: "Wiki"}},
			Documents: []Document{{Title: "Page", Under: "Wiki"}},
		}
	}
	plain := must(New(tenantWith(Entry{})))
	for _, name := range []string{"Ana", "Team", "Leads"} {
		copied := plain.Find(name)
		s := must(New(tenantWith(copied)))
		equal(t, "owner of the id of "+name, s.Find(copied.ID).Name, "Late")
	}
	pageToken := strings.TrimPrefix(plain.Find("Page").URL, "https://example.feishu.cn/wiki/")
	for _, id := range []string{plain.Find("Reports").ID, plain.Find("Page").ID, pageToken} {
		tenant := tenantWith(Entry{})
		tenant.Documents = append(tenant.Documents, Document{Title: "Late", ID: id})
		equal(t, "owner of "+id, must(New(tenant)).Find(id).Name, "Late")
	}
}

func TestOwnIDIsNotGivenToSomethingNew(t *testing.T) {
	deliver := func(document, message string) (harness, string, string) {
		h := signIn(t, must(New(Tenant{
			Chats:     []Chat{{ID: "oc_team", Messages: []Message{{ID: message, Text: "old"}}}},
			Documents: []Document{{ID: document, Title: "Old"}},
		})))
		created := h.do(`POST /docx/v1/documents {"title":"New"}`).Get("data.document.document_id").Str
		return h, created, h.do(send + hello).Get("data.message_id").Str
	}
	_, document, message := deliver("", "")
	h, created, sent := deliver(document, message)
	equal(t, "the tenant's document", h.Document(document).Title, "Old")
	equal(t, "the new document", h.Document(created).Title, "New")
	h.expect("GET /im/v1/messages/"+message, "data.items.0.body.content", `{"text":"old"}`)
	h.expect("GET /im/v1/messages/"+sent, "data.items.0.body.content", `{"text":"hello"}`)
}
