package render

import (
	"encoding/json"
	"encoding/xml"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/document/compare"
	"github.com/acceptcheck/acceptcheck/internal/receipt"
	"github.com/acceptcheck/acceptcheck/internal/run"
)

const hostile = "\x1b[2J\u202e<script>x</script> [a](https://evil.example) @all\n::error::x"

func show(t *testing.T, format string, style Style) string {
	paragraph := func(text string) document.Document {
		return document.Document{Blocks: []document.Block{{Kind: document.Paragraph, Text: document.Plain(text)}}}
	}
	r := receipt.New(receipt.Rejected, hostile, "v0", time.Time{})
	r.Document = &receipt.Document{Title: hostile}
	comparison := compare.Documents(paragraph("300 ms "+hostile), paragraph("800 ms "+hostile), compare.Options{})
	r.Deliverables = []receipt.Deliverable{{Kind: receipt.KindDocument, Title: hostile, Comparison: &comparison}}
	r.Checks = []receipt.Check{
		{ID: "draft", Status: receipt.Fail, Findings: []receipt.Finding{{Status: receipt.Fail, Message: hostile, Observed: hostile}}},
		{ID: "access", Status: receipt.Unknown},
		{ID: "notify", Status: receipt.Fail, Advisory: true},
	}
	var out strings.Builder
	if err := formats[format](&out, style, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextStaysText(t *testing.T) {
	for format, dangers := range map[string][]string{
		"text":     {"\x1b", "\u202e", "\n::error"},
		"markdown": {"\x1b", "<script", "[a](", "https://evil", "@all", "\n::error"},
		"junit":    {"\x1b", "<script"},
		"html":     {"\x1b", "\u202e", "<script", ">a</a>"},
		"json":     {"\x1b"},
	} {
		out := show(t, format, Style{})
		for _, danger := range dangers {
			if strings.Contains(out, danger) {
				t.Errorf("%s lets %q through:\n%s", format, danger, out)
			}
		}
	}
}

func TestJUnitKeepsUnknownApartFromFailure(t *testing.T) {
	var report struct {
		Suite JUnitSuite `xml:"testsuite"`
	}
	err := xml.Unmarshal([]byte(show(t, "junit", Style{})), &report)
	cases := report.Suite.Cases
	if err != nil || len(cases) != 3 {
		t.Fatalf("got %+v, %v", cases, err)
	}
	failed, unknown, advisory := cases[0], cases[1], cases[2]
	if failed.Failure == nil || unknown.Error == nil || advisory.Skipped == nil {
		t.Errorf("got %+v", cases)
	}
}

func TestPageMarksTheDifference(t *testing.T) {
	page := show(t, "html", Style{})
	if !strings.Contains(page, "<mark>3</mark>00 ms") || !strings.Contains(page, "<mark>8</mark>00 ms") {
		t.Error(page)
	}
}

func TestColorIsOptional(t *testing.T) {
	if !strings.Contains(show(t, "text", Style{Color: true}), "\x1b[31mREJECTED") {
		t.Error("no colour on a terminal")
	}
}

func TestTableAlignsAndFoldsWideText(t *testing.T) {
	table := Table{Style: Style{Width: 40}}
	table.Line("未执行", strings.Repeat("文档", 10))
	table.Line("ok", "see https://example.feishu.cn/docx/Doc000000000000000000000001")
	want := "未执行  文档文档文档文档文档文档文档文档\n        文档文档\nok      see\n        https://example.feishu.cn/docx/Doc000000000000000000000001\n"
	if got := table.String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestRunRecordHidesCredentialsAndKeepsIDs(t *testing.T) {
	const id = "Doc000000000000000000000001"
	args := `{"app_secret": "abcdefghij", "token": "` + id + `", "command": "NPM_TOKEN=klmnopqrst npm publish"}`
	record := &run.Record{Calls: []run.Call{{Tool: "share", Document: id, Args: json.RawMessage(args)}}}
	var out strings.Builder
	if err := (Style{}).RunRecord(&out, record); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); strings.Count(got, "[secret]") != 2 || strings.Count(got, id) != 2 {
		t.Errorf("got %s", got)
	}
}
