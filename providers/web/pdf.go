package web

import (
	"bytes"
	"context"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/ledongthuc/pdf"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/input"
)

// Limits on pages, and on one page's drawing instructions once they are unpacked.
const (
	maxPDFPages   = 500
	maxPDFDrawing = 2 * input.MiB
)

var errBadPDF = &evidence.Problem{Cause: evidence.Unsupported, Detail: "a damaged or encrypted PDF"}

// parsePDF reads a paragraph for each page. The library reports damage by panicking.
func parsePDF(ctx context.Context, file []byte) (parsed content, err error) {
	defer func() {
		if recover() != nil || err != nil {
			parsed, err = content{}, errBadPDF
		}
		if ctx.Err() != nil {
			parsed, err = content{}, networkProblem(ctx.Err())
		}
	}()
	reader, err := pdf.NewReader(untilDone{ctx, bytes.NewReader(file)}, int64(len(file)))
	if err != nil {
		return content{}, err
	}
	info := reader.Trailer().Key("Info")
	parsed.Title = info.Key("Title").Text()
	if created := strings.TrimPrefix(info.Key("CreationDate").Text(), "D:"); len(created) >= len("20060102") {
		parsed.published = parseDay("20060102", created[:len("20060102")])
	}
	for number, length := 1, 0; number <= reader.NumPage(); number++ {
		if number > maxPDFPages || length > maxText {
			parsed.partial = true
			break
		}
		var text string
		if page := reader.Page(number); isLight(page.V.Key("Contents")) {
			text = joinGlyphs(page.Content().Text)
		}
		length += len(text)
		// A scanned page has no text, and a font without a character map gives replacement characters.
		parsed.partial = parsed.partial || text == "" || strings.Count(text, string(utf8.RuneError)) > len(text)/50
		parsed.add(text)
	}
	return parsed, nil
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

// joinGlyphs puts a space wherever the glyphs leave a gap or start a line: many PDFs draw no spaces.
func joinGlyphs(glyphs []pdf.Text) string {
	var text []byte
	var last pdf.Text
	for _, glyph := range glyphs {
		if glyph.S == "\n" {
			continue
		}
		size := math.Abs(last.FontSize)
		newLine := math.Abs(glyph.Y-last.Y) > size/2
		switch {
		case newLine && last.S == "-":
			text = text[:len(text)-1]
		case newLine || last.W > 0 && glyph.X-last.X-last.W > size/7:
			text = append(text, ' ')
		}
		text, last = append(text, glyph.S...), glyph
	}
	return strings.Join(strings.Fields(string(text)), " ")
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
