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
	"github.com/acceptcheck/acceptcheck/providers/internal/rest"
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
			parsed, err = content{}, rest.NetworkProblem(ctx.Err())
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
		if page := reader.Page(number); !page.V.Key("Contents").IsNull() && isLight(page.V.Key("Contents")) {
			text = pageText(page)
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

// Stand-ins for white space that is not drawn. A kern wider than wordGap, in thousandths of the font size,
// parts words. A move along the line does so only in files that draw no spaces, such as TeX's.
const (
	move, kern = "\uFDD0", "\uFDD1"
	wordGap    = -150
)

// pageText follows a page's text operators. The library's own readers of
// text either lose the spaces between words or take a fifth of a second a page.
func pageText(page pdf.Page) string {
	var text strings.Builder
	var y, shownY float64
	encodings := map[string]pdf.TextEncoding{}
	encoding := new(pdf.Font).Encoder()
	show := func(glyphs pdf.Value) {
		if math.Abs(y-shownY) > 0.01 {
			text.WriteString("\n")
		}
		shownY = y
		text.WriteString(encoding.Decode(glyphs.RawString()))
	}
	pdf.Interpret(page.V.Key("Contents"), func(stack *pdf.Stack, operator string) {
		last, beforeLast := stack.Pop(), stack.Pop()
		for stack.Len() > 0 {
			stack.Pop()
		}
		switch operator {
		case "Tf":
			name := beforeLast.Name()
			if encodings[name] == nil {
				font := page.Font(name)
				encodings[name] = font.Encoder()
			}
			encoding = encodings[name]
		case "BT":
			y = 0
		case "Tm":
			y = 0
			fallthrough
		case "Td", "TD":
			y += last.Float64()
			text.WriteString(move)
		case "T*", "'", `"`:
			text.WriteString("\n")
			show(last)
		case "Tj":
			show(last)
		case "TJ":
			for i := range last.Len() {
				if last.Index(i).Float64() < wordGap {
					text.WriteString(kern)
				}
				show(last.Index(i))
			}
		}
	})
	return joinLines(text.String())
}

// joinLines makes one paragraph of a page, and mends the words that were broken across lines.
func joinLines(text string) string {
	gap := " "
	if strings.Contains(text, " ") {
		gap = ""
	}
	text = strings.NewReplacer("-"+move+"\n", "", "-\n", "", move, gap, kern, " ").Replace(text)
	return strings.Join(strings.Fields(text), " ")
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
