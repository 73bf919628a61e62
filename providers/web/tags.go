package web

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// tags is what a page's tags say about it.
type tags struct {
	published evidence.Date
	// interactive says that a script, a frame, a refresh or a sign-in may bring more text.
	interactive bool
	paywalled   bool
	// refreshesTo is where a <meta> tag sends a browser.
	refreshesTo string
	// A page's margins are its header, footer, menus, side bars and dialogs. The rest is its body.
	passwordInBody, passwordInMargin bool
	// ownText is the size in bytes of the body's text, without links and the controls of forms.
	ownText int
	// opening holds the first few paragraphs of that text, cut at every tag.
	opening []string
}

// The names under which Open Graph, schema.org, Dublin Core, journals and Chinese government sites give the date.
var dateNames = strings.Fields(`article:published_time og:published_time datepublished citation_publication_date citation_date
	dc.date dc.date.issued dcterms.issued pubdate publishdate publish_date publish-date date`)

var (
	linkedDataDate = lazyPattern(`"datePublished"\s*:\s*"([^"]+)"`)
	linkedDataPaid = lazyPattern(`(?i)"isAccessibleForFree"\s*:\s*"?false`)
)

// tagsOfText stands in for the tags of plain text or Markdown, all of which is its own text.
func tagsOfText(text []byte) tags {
	if len(text) >= longestNotice {
		return tags{ownText: len(text)}
	}
	return tags{ownText: len(text), opening: strings.Split(string(text), "\n")}
}

// tagReader walks through a page's tokens.
type tagReader struct {
	tags
	tokens *html.Tokenizer
	// dates holds those that are labelled as the page's, and times those of all <time> tags.
	dates, times []string
	// margins and controls count the open elements of each kind. A link cannot stand in another.
	margins, controls int
	inLink            bool
}

func readTags(page []byte) tags {
	r := tagReader{tokens: html.NewTokenizer(bytes.NewReader(page))}
	for {
		switch r.tokens.Next() {
		case html.ErrorToken:
			r.published = r.firstDate()
			return r.tags
		case html.TextToken:
			r.noteText(bytes.TrimSpace(r.tokens.Text()))
		case html.StartTagToken:
			tag := r.tokens.Token()
			r.nest(tag, +1)
			r.note(tag)
		case html.SelfClosingTagToken:
			r.note(r.tokens.Token())
		case html.EndTagToken:
			r.nest(r.tokens.Token(), -1)
		}
	}
}

// nest keeps track of the elements whose text is not the page's own. The step is +1 for a start tag and -1 for an end tag.
func (r *tagReader) nest(tag html.Token, step int) {
	switch tag.Data {
	case "header", "footer", "nav", "aside", "dialog":
		r.margins = max(r.margins+step, 0)
	case "title", "script", "style", "noscript", "template", "svg", "iframe", "label", "button", "select", "textarea":
		r.controls = max(r.controls+step, 0)
	case "a":
		r.inLink = attribute(tag, "href") != ""
	}
}

func (r *tagReader) noteText(text []byte) {
	if r.margins > 0 || r.controls > 0 || r.inLink || len(text) == 0 {
		return
	}
	r.ownText += len(text)
	if r.ownText < longestNotice {
		r.opening = append(r.opening, string(text))
	}
}

func (r *tagReader) note(tag html.Token) {
	if isDateTag(tag) {
		r.dates = append(r.dates, attribute(tag, "content")+attribute(tag, "datetime"))
		return
	}
	switch tag.Data {
	case "time":
		r.times = append(r.times, attribute(tag, "datetime"))
	case "script":
		r.noteScript(tag)
	case "iframe", "frame":
		r.interactive = true
	case "meta":
		if strings.EqualFold(attribute(tag, "http-equiv"), "refresh") {
			_, address, _ := strings.Cut(attribute(tag, "content"), "=") // as in "0; url=/next?from=here"
			address, _, _ = strings.Cut(strings.Trim(address, `'" `), "?")
			r.interactive, r.refreshesTo = true, address
		}
	case "input":
		if strings.EqualFold(attribute(tag, "type"), "password") {
			r.interactive = true
			r.passwordInBody = r.passwordInBody || r.margins == 0
			r.passwordInMargin = r.passwordInMargin || r.margins > 0
		}
	}
}

// noteScript reads schema.org's data from a script that holds it. Any other script may draw text.
func (r *tagReader) noteScript(tag html.Token) {
	if attribute(tag, "type") != "application/ld+json" {
		r.interactive = true
		return
	}
	if r.tokens.Next() != html.TextToken { // it is empty, and that was its end tag
		r.nest(tag, -1)
		return
	}
	data := r.tokens.Text()
	if date := linkedDataDate().FindSubmatch(data); date != nil {
		r.dates = append(r.dates, string(date[1]))
	}
	r.paywalled = r.paywalled || linkedDataPaid().Match(data)
}

func (r *tagReader) firstDate() evidence.Date {
	dates := r.dates
	if len(r.times) == 1 { // of several, most date comments and other articles
		dates = append(dates, r.times[0])
	}
	for _, text := range dates {
		if date := parseDate(text); !date.At.IsZero() {
			return date
		}
	}
	return evidence.Date{}
}

func isDateTag(tag html.Token) bool {
	namesDate := func(key string) bool { return slices.Contains(dateNames, strings.ToLower(attribute(tag, key))) }
	if tag.Data == "meta" && (namesDate("name") || namesDate("property")) {
		return true
	}
	return namesDate("itemprop")
}

func attribute(tag html.Token, key string) string {
	for _, a := range tag.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}
