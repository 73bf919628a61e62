package feishu

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

func TestChatIsInternalOnlyIfTheServiceSaysSo(t *testing.T) {
	for data, want := range map[string]evidence.Fact[bool]{
		`{"external":false}`: {State: evidence.Present, Value: true},
		`{"external":true}`:  {State: evidence.Present},
		`{"name":"Team"}`:    {State: evidence.Unreadable},
	} {
		client, _ := serve(always(http.StatusOK, `{"code":0,"data":`+data+`}`))
		if got := evidence.Of(client.isInternal(t.Context(), "oc_1")); got.State != want.State || got.Value != want.Value {
			t.Errorf("%s is %+v", data, got)
		}
	}
}

func TestGrantToPartOfAWikiSpaceIsNotCertain(t *testing.T) {
	grant := func(group, perm string) string {
		return fmt.Sprintf(`{"member_type":"wikispaceid","member_id":"7","perm":%q,"type":"wiki_space_%s"}`, perm, group)
	}
	for items, certain := range map[string]evidence.Level{
		grant("member", "edit"):                                 evidence.Edit,
		grant("editor", "edit"):                                 evidence.NoAccess,
		grant("editor", "edit") + "," + grant("viewer", "view"): evidence.View,
	} {
		client, _ := serve(func(r *http.Request) (int, string) {
			if r.URL.Query().Get("fields") != "type" {
				t.Error("the type was not asked for")
			}
			return http.StatusOK, `{"code":0,"data":{"items":[` + items + `]}}`
		})
		grants, err := client.grants(t.Context(), refTo(evidence.KindDocument, docID), "")
		if err != nil || grants[0].Level != certain || max(grants[0].Level, grants[0].AtMost) != evidence.Edit {
			t.Errorf("%s: %+v, %v", items, grants, err)
		}
	}
}

func TestContactThatTheDirectoryDoesNotFindIsExplained(t *testing.T) {
	// An enterprise email, and a person outside the contact range, both come back without an id.
	client, _ := serve(always(http.StatusOK, `{"code":0,"data":{"user_list":[{"email":"kim@example.com"}]}}`))
	found := client.identify(t.Context(), []string{"kim@example.com"})["kim@example.com"]
	if found.State != evidence.Unreadable {
		t.Fatalf("got %+v, as if there certainly were no such person", found)
	}
	said := found.Why().Error()
	if !strings.Contains(said, "enterprise email") || !strings.Contains(said, "contact range") {
		t.Errorf("got %q", said)
	}
}
