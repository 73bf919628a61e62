package notion

import (
	"os"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

// live returns a session with the real service, and the object whose link a variable holds. docs/untested.md says how to run these tests.
func live(t *testing.T, variable string) (*session, evidence.Ref) {
	token, address := os.Getenv(tokenVariable), os.Getenv(variable)
	if token == "" || address == "" {
		t.Skipf("%s or %s is not set", tokenVariable, variable)
	}
	ref, _ := parse(address)
	if ref.ID == "" {
		t.Fatalf("%s is not the link of a page or a database", address)
	}
	return New(Config{Token: token, BaseURL: os.Getenv(baseURLVariable)}).newSession(), ref
}

func TestLivePage(t *testing.T) {
	s, ref := live(t, "ACCEPTCHECK_LIVE_NOTION_PAGE")
	d := s.Read(t.Context(), ref, providers.Want{Under: nothing.ref(), Exposure: new(evidence.Tenant)})
	if len(d.Content.Value.Blocks) == 0 || d.Meta.Value.Created.IsZero() || !d.Node.Known() {
		t.Fatalf("%d blocks: %v; its place: %v", len(d.Content.Value.Blocks), d.Content.Problem, d.Node.Problem)
	}
	if again := s.Provider.Read(t.Context(), ref, providers.Want{}).Content.Value; again.Revision != d.Content.Value.Revision {
		t.Errorf("a second read gives the revision %s, not %s", again.Revision, d.Content.Value.Revision)
	}
	if _, err := s.Children(t.Context(), ref); err != nil {
		t.Errorf("its subpages: %v", err)
	}
	if got := stateOf(s.Read(t.Context(), nothing.ref(), providers.Want{}).Content); got != "unseen" {
		t.Errorf("a made-up id is %s, want unseen", got)
	}
	root, err := s.client().tree(t.Context(), id(ref.ID))
	if err != nil {
		t.Fatal(err)
	}
	if byBlock := s.Read(t.Context(), root.children[0].ID.ref(), providers.Want{}); !root.children[0].isOwnObject() && byBlock.ID != ref.ID {
		t.Errorf("its first block leads to %q: %v", byBlock.ID, byBlock.Content.Problem)
	}
}

func TestLiveTrash(t *testing.T) {
	s, ref := live(t, "ACCEPTCHECK_LIVE_NOTION_TRASHED")
	if got := stateOf(s.Read(t.Context(), ref, providers.Want{}).Content); got != "absent" {
		t.Errorf("a page in the trash is %s, want absent", got)
	}
}

func TestLiveDatabase(t *testing.T) {
	s, ref := live(t, "ACCEPTCHECK_LIVE_NOTION_DATABASE")
	if d := s.Read(t.Context(), ref, providers.Want{}); !d.HoldsRecords {
		t.Errorf("it is not taken for a database: %v", d.Content.Problem)
	}
	all, err := s.ReadRecords(t.Context(), ref, providers.RecordsWant{All: true})
	if err != nil || len(all.Rows) == 0 {
		t.Fatalf("no rows: %v", err)
	}
	one, err := s.ReadRecords(t.Context(), ref, providers.RecordsWant{IDs: []string{all.Rows[0].ID}})
	if err != nil || len(one.Rows) != 1 {
		t.Errorf("a row by its id: %v, %v", err, one.Unread)
	}
}

func TestLiveUsers(t *testing.T) {
	s, _ := live(t, "ACCEPTCHECK_LIVE_NOTION_PAGE")
	if self, err := s.self(t.Context()); self.ID == "" {
		t.Errorf("who reads: %v", err)
	}
	if members, err := s.members(t.Context()); len(members) == 0 {
		t.Errorf("no members: %v", err)
	}
}
