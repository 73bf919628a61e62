package web

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// pdfOf returns a PDF of the given objects. The first is the root and the second the information.
func pdfOf(objects ...string) string {
	file, table := "%PDF-1.4\n", ""
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	size := len(objects) + 1
	index := fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n%s", size, table)
	trailer := fmt.Sprintf("trailer\n<</Size %d/Root 1 0 R/Info 2 0 R>>\nstartxref\n%d\n%%%%EOF\n", size, len(file))
	return file + index + trailer
}

func pdfDrawing(drawing string) string {
	return pdfOf("<</Pages 3 0 R>>", "<</CreationDate(D:20260504120000Z)>>", "<</Type/Pages/Count 1/Kids[4 0 R]>>",
		"<</Type/Page/Contents 5 0 R/Resources<</Font<</F<</FirstChar 32/LastChar 126/Widths["+strings.Repeat("500 ", 95)+"]>>>>>>>>",
		fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(drawing), drawing))
}

var samplePDF = pdfDrawing("BT /F 10 Tf 0 50 Td [(Re)-20(call)-300(is not ac-)] TJ 0 -12 Td (ceptable.) Tj ET")

func readServed(t *testing.T, contentType, body string) evidence.Page {
	t.Helper()
	return read(t, local(), serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		fmt.Fprint(w, body)
	})).Value
}

func TestText(t *testing.T) {
	const placedWords = "BT 1 0 0 1 0 50 Tm (It) Tj 1 0 0 1 20 50 Tm (is) Tj (so.) ' ET"
	padding := strings.Repeat(" ", 2000)
	for _, c := range []struct {
		name, contentType, body, want string
		partial                       bool
	}{
		{"visible", "text/html", "<style>x</style><p>One <s>old </s>two<p>Three", "One two\nThree", false},
		{"charset in the header", "text/html; charset=gbk", "<p>\xd6\xd0\xce\xc4", "中文", false},
		{"charset in a tag", "text/html", "<meta charset=big5><p>\xa4\xa4\xa4\xe5", "中文", false},
		{"table", "text/html", "<title>T</title><table><tr><td>a<td>b<tr><td>c<td>d</table>", "T\na | b | \nc | d |", false},
		{"too long", "text/plain", strings.Repeat("中", maxText), strings.Repeat("中", maxText/3), true},
		{"wrapped", "text/plain", "It is not\r\nfast.\r\n\r\nNext.", "It is not fast.\nNext.", false},
		{"markdown", "text/markdown", "It is **fast**.", "It is fast.", false},
		{"shell of a script", "text/html", "<p>Loading</p><script src=a></script>", "Loading", true},
		{"charset in a late tag", "text/html", "<style>" + padding + "</style><meta charset=gbk><p>\xd6\xd0\xce\xc4", "中文", false},
		{"charset in the old tag", "text/html", `<meta http-equiv=Content-Type content="text/html; charset=latin1"><p>é`, "Ã©", false},
		{"no charset, UTF-8", "text/html", "<style>" + padding + "</style><p>Zürich", "Zürich", false},
		{"no charset, plain UTF-8", "text/plain", padding + "中文", "中文", false},
		{"no charset, not UTF-8", "text/html", "<style>" + padding + "</style><p>Z\xfcrich", "Zürich", false},
		{"beside a sign-in box", "text/html", "<nav><input type=password></nav><p>Teaser", "Teaser", true},
		{"paywall", "text/html", `<script type="application/ld+json">{"isAccessibleForFree": false}</script><p>Teaser`, "Teaser", true},
		{"PDF", "application/octet-stream", samplePDF, "Recall is not acceptable.", false},
		{"PDF of placed words", "application/pdf", pdfDrawing(placedWords), "It is so.", false},
		{"scanned PDF", "application/pdf", pdfDrawing(""), "", true},
		{"heavy PDF", "application/pdf", pdfDrawing("BT (x) Tj ET" + strings.Repeat(" ", maxPDFDrawing)), "", true},
		{"damaged PDF", "application/pdf", samplePDF[:200], "", false},
		{"picture", "image/png", "x", "", false},
	} {
		page := readServed(t, c.contentType, c.body)
		if page.Text.Value != c.want || page.Text.Known() != (c.want != "") || page.Partial != c.partial {
			t.Errorf("%s: got %.200q, partial: %v, problem: %v", c.name, page.Text.Value, page.Partial, page.Text.Problem)
		}
	}
}

func TestPublished(t *testing.T) {
	for body, want := range map[string]string{
		`<meta property="article:published_time" content="2026-05-04T23:00:00+08:00">`: "2026-05-04 15:00:00",
		`<meta name="PubDate" content="2026-05-04 10:00">`:                             "2026-05-04 00:00:00",
		`<meta name="citation_date" content="2026/5/4">`:                               "2026-05-04 00:00:00",
		`<script type="application/ld+json">{"datePublished": "May 4, 2026"}</script>`: "2026-05-04 00:00:00",
		`<time datetime="2026-05-04"></time>`:                                          "2026-05-04 00:00:00",
		`<meta charset=utf-8><p>发布时间：2026年5月4日</p>`:                                    "2026-05-04 00:00:00",
		`<p>Published on 4 May 2026</p>`:                                               "2026-05-04 00:00:00",
		samplePDF:                                                                      "2026-05-04 00:00:00",
		`<time datetime="2026-05-04"></time><time datetime="2020-01-01"></time>`:       "0001-01-01 00:00:00",
		`<meta name="date" content="03/04/2026">`:                                      "0001-01-01 00:00:00",
		`<p>The product was launched on 2026-05-04.</p>`:                               "0001-01-01 00:00:00",
	} {
		contentType := "application/pdf"
		if body != samplePDF {
			contentType, body = "text/html", body+"<p>Text"
		}
		if got := readServed(t, contentType, body).Published.At.UTC().Format(time.DateTime); got != want {
			t.Errorf("%s: got %s", body, got)
		}
	}
}

func TestPDFThatLoops(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	looped := pdfOf("<</Pages 3 0 R>>", "<<>>", "<</Type/Pages/Count 1/Kids[3 0 R]>>")
	wantCause(t, "looped pages", evidence.Of(parsePDF(ctx, []byte(looped))), evidence.Timeout)
}

func FuzzContent(f *testing.F) {
	f.Add([]byte(samplePDF))
	f.Add([]byte(`<html><meta name=date content=2026-05-04><table><td>x`))
	f.Fuzz(func(t *testing.T, body []byte) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		parsed, err := parseContent(ctx, body, "")
		if page := PageOf(parsed.Document); err != nil && page.Text.Known() {
			t.Errorf("text beside the error %v", err)
		}
	})
}
