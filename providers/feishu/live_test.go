package feishu

import (
	"os"
	"testing"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/providers"
)

// TestLiveTenant reads a real document. See docs/untested.md for how to run it.
func TestLiveTenant(t *testing.T) {
	address := os.Getenv("ACCEPTCHECK_LIVE_LINK")
	if address == "" {
		t.Skip("ACCEPTCHECK_LIVE_LINK is not set")
	}
	ref, ok := Parse(address)
	if !ok {
		t.Fatalf("%s is not a link to Feishu", address)
	}
	config := Config{BaseURL: os.Getenv("FEISHU_BASE_URL"), AppID: os.Getenv("FEISHU_APP_ID"), AppSecret: os.Getenv("FEISHU_APP_SECRET")}
	live := New(config).StartSession(providers.Scope{Links: []string{address}})
	d := live.Read(t.Context(), ref, providers.Want{AnybodyElse: true, Exposure: new(evidence.Anyone)})
	if len(d.Content.Value.Blocks) == 0 {
		t.Fatalf("no blocks: %v", d.Content.Problem)
	}
	if d.Meta.Value.Title != d.Content.Value.Title || d.Meta.Value.Modified.IsZero() {
		t.Errorf("the metadata is %+v: %v", d.Meta.Value, d.Meta.Problem)
	}
	if !d.Exposure.Known() || !d.AnybodyElse.Granted() {
		t.Errorf("link settings: %v; access: %+v", d.Exposure.Problem, d.AnybodyElse)
	}
	if invented := live.Read(t.Context(), refTo(evidence.KindDocument, docID), providers.Want{}).Content; invented.State != evidence.Absent {
		t.Errorf("a made-up id gives %v, want not found", invented.Problem)
	}
}
