package notion

import (
	"cmp"
	"encoding/hex"
	"net/url"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// id is an object's id in its one spelling: 32 hexadecimal digits in lower case. The API writes it with dashes, and links without.
type id string

// UnmarshalText reads an id as the API writes it. Text that is no id gives the empty one.
func (i *id) UnmarshalText(text []byte) error {
	*i = parseID(string(text))
	return nil
}

// parseID returns the empty id for text that is not just an id.
func parseID(text string) id {
	const idLength = 32
	digits := strings.ToLower(strings.ReplaceAll(text, "-", ""))
	if _, err := hex.DecodeString(digits); err != nil || len(digits) != idLength {
		return ""
	}
	return id(digits)
}

// dashed returns the id as the API writes it.
func (i id) dashed() string { return link.Dashed(string(i)) }

// link returns an address at which people open the object.
func (i id) link() string { return "https://www.notion.so/" + string(i) }

// ref names the object as a page, since an id does not say whether it is a page's, a database's or that of a block in a page.
func (i id) ref() evidence.Ref {
	return evidence.Ref{Provider: Name, Kind: evidence.KindPage, ID: string(i)}
}

// otherPage is the kind of a link to Notion that names no object.
const otherPage evidence.Kind = "other"

// parse recognises a link to Notion, with or without its scheme, and a bare id, as tools' arguments hold them.
func parse(address string) (evidence.Ref, bool) {
	address = strings.TrimSpace(address)
	if bare := parseID(address); bare != "" {
		return bare.ref(), true
	}
	if host, _, _ := strings.Cut(address, "/"); isNotionHost(host) {
		address = "https://" + address
	}
	u, isLink := link.Web(address)
	// No real link has a user name, and a false one uses it to look real.
	if !isLink || u.User != nil || !isNotionHost(u.Hostname()) {
		return evidence.Ref{}, false
	}
	// A page that is opened beside a database stands in the query.
	if named := cmp.Or(parseID(u.Query().Get("p")), id(link.UUID(u.Path))); named != "" {
		return named.ref(), true
	}
	return evidence.Ref{Provider: Name, Kind: otherPage}, true
}

func isNotionHost(host string) bool {
	host = strings.ToLower(host)
	isApp := slices.Contains([]string{"notion.so", "www.notion.so", "app.notion.com"}, host)
	return isApp || strings.HasSuffix(host, ".notion.site") && !strings.Contains(host, "@")
}

// The short forms of a table's address are notion:FORM/ID. A ref's id keeps the form.
const (
	byDataSource = "data_source"
	// byPage names the table by its database, or by one of its rows.
	byPage = "page"
)

// parseRecords recognises what [parse] does, the short forms, and the collection://ID by which hosted tools name a data source.
func parseRecords(address string) (evidence.Ref, bool) {
	address = strings.Replace(strings.TrimSpace(address), "collection://", Name+":"+byDataSource+"/", 1)
	for _, form := range []string{byDataSource, byPage} {
		escaped, hasForm := strings.CutPrefix(address, Name+":"+form+"/")
		named, _ := url.PathUnescape(escaped) // the id may be given as a link
		if uuid := link.UUID(named); hasForm && uuid != "" {
			return evidence.Ref{Provider: Name, Kind: evidence.KindTable, ID: form + "/" + uuid}, true
		}
	}
	ref, ok := parse(address)
	return ref, ok && ref.ID != ""
}
