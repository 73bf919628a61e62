package phrase

import "testing"

func TestQuotationsInChinese(t *testing.T) {
	printer := Printer{Language: Chinese}
	if got, want := printer.Sayf("there is no field %q", "due"), "没有字段“due”"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSpansAndSpacingInChinese(t *testing.T) {
	for want, said := range map[string]Phrase{
		"1 小时 30 分钟前编辑过":  Of("last edited %s ago", Span("1h30m")),
		"30 天前编辑过":        Of("last edited %s ago", Span("30d")),
		"把周报移到 ./drafts。": Of("Move %s to %s.", "周报", "./drafts"),
		"把 a 移到“存档”。":     Of("Move %s to %s.", "a", Of("%q", "存档")),
	} {
		if got := (Printer{Language: Chinese}).Say(said); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := Span("1h30m").String(); got != "1h30m" {
		t.Errorf("got %q in English", got)
	}
}
