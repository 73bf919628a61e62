package phrase

import "testing"

func TestQuotationsInChinese(t *testing.T) {
	printer := Printer{Language: Chinese}
	if got, want := printer.Sayf("there is no field %q", "due"), "没有字段“due”"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
