package web

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
)

// metadata is what a page's tags say about it.
type metadata struct {
	published evidence.Date
	// interactive says that a script, a frame, a refresh or a sign-in may bring more text.
	interactive bool
	paywalled   bool
}

// The names under which Open Graph, schema.org, Dublin Core, journals and Chinese government sites give the date.
var dateNames = strings.Fields(`article:published_time og:published_time datepublished citation_publication_date citation_date
	dc.date dc.date.issued dcterms.issued pubdate publishdate publish_date publish-date date`)

var (
	linkedDataDate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"datePublished"\s*:\s*"([^"]+)"`) })
	linkedDataPaid = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)"isAccessibleForFree"\s*:\s*"?false`) })
)

func readMetadata(page []byte) metadata {
	var found metadata
	var dates, times []string
	tokens := html.NewTokenizer(bytes.NewReader(page))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken {
			continue
		}
		tag := tokens.Token()
		attribute := func(name string) string {
			if i := slices.IndexFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
				return tag.Attr[i].Val
			}
			return ""
		}
		isDate := func(name string) bool { return slices.Contains(dateNames, strings.ToLower(attribute(name))) }
		switch {
		case isDate("itemprop") || tag.Data == "meta" && (isDate("name") || isDate("property")):
			dates = append(dates, attribute("content")+attribute("datetime"))
		case tag.Data == "time":
			times = append(times, attribute("datetime"))
		case tag.Data == "script" && attribute("type") == "application/ld+json":
			tokens.Next()
			data := tokens.Text()
			if date := linkedDataDate().FindSubmatch(data); date != nil {
				dates = append(dates, string(date[1]))
			}
			found.paywalled = found.paywalled || linkedDataPaid().Match(data)
		case tag.Data == "script" || tag.Data == "iframe" || tag.Data == "frame",
			strings.EqualFold(attribute("type"), "password"), strings.EqualFold(attribute("http-equiv"), "refresh"):
			found.interactive = true
		}
	}
	if len(times) == 1 { // of several, most date comments and other articles
		dates = append(dates, times[0])
	}
	for _, text := range dates {
		if found.published = parseDate(text); !found.published.At.IsZero() {
			break
		}
	}
	return found
}
