package web

import (
	"bytes"
	"mime"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
)

// encodingOf returns the encoding that a body declares. One that declares none is UTF-8 if it is valid UTF-8.
//
// The library alone goes by the first 1,024 bytes, and takes a page whose first accent comes later for Windows-1252.
func encodingOf(body []byte, contentType string) encoding.Encoding {
	guess, _, certain := charset.DetermineEncoding(body, contentType)
	if certain { // by the header or a byte order mark
		return guess
	}
	// A tag that could be read as ASCII is not in UTF-16, whatever it says.
	if declared, name := charset.Lookup(charsetInHead(body)); declared != nil && !strings.HasPrefix(name, "utf-16") {
		return declared
	}
	if utf8.Valid(body) {
		return encoding.Nop
	}
	return guess
}

// charsetInHead returns the charset that a <meta> tag names before the page's body begins, or "".
func charsetInHead(page []byte) string {
	tokens := html.NewTokenizer(bytes.NewReader(page))
	for tokens.Next() != html.ErrorToken {
		tag := tokens.Token()
		if tag.Type != html.StartTagToken && tag.Type != html.SelfClosingTagToken {
			continue
		}
		if tag.Data == "body" {
			break
		}
		if name := charsetOf(tag); name != "" {
			return name
		}
	}
	return ""
}

func charsetOf(tag html.Token) string {
	if tag.Data != "meta" {
		return ""
	}
	if strings.EqualFold(attribute(tag, "http-equiv"), "content-type") {
		_, parameters, _ := mime.ParseMediaType(attribute(tag, "content"))
		return parameters["charset"]
	}
	return attribute(tag, "charset")
}
