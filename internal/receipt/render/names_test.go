package render

import (
	"slices"
	"testing"

	"github.com/acceptcheck/acceptcheck/checks"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
)

var inChinese = Style{Printer: phrase.Printer{Language: phrase.Chinese}}

func TestEveryCheckAndFindingHasAChineseName(t *testing.T) {
	for _, c := range checks.Table {
		if inChinese.Name("check", c.ID) == "" {
			t.Errorf("internal/phrase/zh/names.yaml lacks check:%s", c.ID)
		}
		for _, code := range c.Codes {
			if inChinese.Name("finding", code) == "" {
				t.Errorf("internal/phrase/zh/names.yaml lacks finding:%s", code)
			}
		}
	}
}

func TestIDsStayVisible(t *testing.T) {
	finding := receipt.Finding{Code: "missing", Message: "…"}
	for _, test := range []struct{ got, want string }{
		{got: Style{}.Check("draft"), want: "draft"},
		{got: Style{}.Finding(finding), want: "missing: …"},
		{got: Style{}.Action(receipt.Repair), want: "repair"},
		{got: inChinese.Check("draft"), want: "草稿比对 draft"},
		{got: inChinese.Check("of_a_later_release"), want: "of_a_later_release"},
		{got: inChinese.Finding(finding), want: "缺失 missing：…"},
		{got: inChinese.FindingOf("draft", finding), want: "draft.missing：…"},
		{got: inChinese.Action(receipt.Repair), want: "修改"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}

func TestACitationsSidesAreItsSentenceAndItsSource(t *testing.T) {
	finding := receipt.Finding{Expected: "3400", Observed: "1200"}
	if got, want := inChinese.Sides("citations", finding), []string{"文档写道：3400", "来源原文：1200"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := inChinese.Sides("draft", finding), []string{"应为：3400", "实为：1200"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
