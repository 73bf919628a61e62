package web

import (
	"bytes"
	"context"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/ledongthuc/pdf"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
)

// Limits on pages, and on one page's drawing instructions once they are unpacked.
const (
	maxPDFPages   = 500
	maxPDFDrawing = 2 * input.MiB
)

var errBadPDF = &evidence.Problem{Cause: evidence.Unsupported, Detail: "a damaged or encrypted PDF"}

// parsePDF reads a paragraph for each page.
func parsePDF(ctx context.Context, file []byte) (content, error) {
	parsed, ok := readPDF(ctx, file)
	if ctx.Err() != nil {
		return content{}, rest.NetworkProblem(ctx.Err())
	}
	if !ok {
		return content{}, errBadPDF
	}
	return parsed, nil
}

func readPDF(ctx context.Context, file []byte) (parsed content, ok bool) {
	defer func() {
		if recover() != nil { // how the library reports damage
			ok = false
		}
	}()
	reader, err := pdf.NewReader(untilDone{ctx: ctx, file: bytes.NewReader(file)}, int64(len(file)))
	if err != nil {
		return content{}, false
	}
	info := reader.Trailer().Key("Info")
	parsed.Title = info.Key("Title").Text()
	parsed.published = pdfDate(info.Key("CreationDate").Text())

	length := 0
	for number := 1; number <= reader.NumPage(); number++ {
		if number > maxPDFPages || length > maxText {
			parsed.partial = true
			break
		}
		text, whole := readPDFPage(reader.Page(number))
		parsed.add(text)
		parsed.partial = parsed.partial || !whole
		length += len(text)
	}
	return parsed, true
}

// pdfDate reads the day of a date such as "D:20260504120000Z".
func pdfDate(text string) evidence.Date {
	const layout = "20060102"
	digits := strings.TrimPrefix(text, "D:")
	return parseDay(layout, digits[:min(len(digits), len(layout))])
}

// readPDFPage returns a page's text, and whether that is all that a reader would see.
func readPDFPage(page pdf.Page) (text string, whole bool) {
	contents := page.V.Key("Contents")
	if contents.IsNull() || !isLight(contents) {
		return "", false
	}
	text = pageText(page)
	isScanned := text == ""
	isGarbled := strings.Count(text, string(utf8.RuneError)) > len(text)/50 // as by a font without a character map
	return text, !isScanned && !isGarbled
}

// isLight reports whether a page's contents, one stream or a list of them, unpack to a size that is safe to draw.
func isLight(contents pdf.Value) bool {
	size, _ := io.CopyN(io.Discard, contents.Reader(), maxPDFDrawing)
	for i := 0; i < contents.Len() && size < maxPDFDrawing; i++ {
		more, _ := io.CopyN(io.Discard, contents.Index(i).Reader(), maxPDFDrawing)
		size += more
	}
	return size < maxPDFDrawing
}

// untilDone fails every read once the context ends, which stops the library in a file whose objects form a loop.
type untilDone struct {
	ctx  context.Context
	file *bytes.Reader
}

func (u untilDone) ReadAt(p []byte, offset int64) (int, error) {
	if err := u.ctx.Err(); err != nil {
		return 0, err
	}
	return u.file.ReadAt(p, offset)
}
