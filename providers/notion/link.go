package notion

import (
	"cmp"
	"regexp"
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

const idPattern = `[0-9a-fA-F]{8}(?:-?[0-9a-fA-F]{4}){3}-?[0-9a-fA-F]{12}`

var (
	bareID = regexp.MustCompile(`^` + idPattern + `$`)
	// idInPath finds the id that ends a link's path, alone or after the words of a title.
	idInPath = regexp.MustCompile(`[/-](` + idPattern + `)/?$`)
)

// parseID returns the empty id for text that is none.
func parseID(text string) id {
	if !bareID.MatchString(text) {
		return ""
	}
	return id(strings.ToLower(strings.ReplaceAll(text, "-", "")))
}

// dashed returns the id as the API writes it.
func (i id) dashed() string {
	if i == "" {
		return ""
	}
	return string(i[:8] + "-" + i[8:12] + "-" + i[12:16] + "-" + i[16:20] + "-" + i[20:])
}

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
	var inPath id
	if found := idInPath.FindStringSubmatch(u.Path); found != nil {
		inPath = parseID(found[1])
	}
	// A page that is opened beside a database stands in the query.
	if named := cmp.Or(parseID(u.Query().Get("p")), inPath); named != "" {
		return named.ref(), true
	}
	return evidence.Ref{Provider: Name, Kind: otherPage}, true
}

func isNotionHost(host string) bool {
	host = strings.ToLower(host)
	isApp := slices.Contains([]string{"notion.so", "www.notion.so", "app.notion.com"}, host)
	return isApp || strings.HasSuffix(host, ".notion.site") && !strings.Contains(host, "@")
}

// dataSourcePrefix begins the id of a ref that is known to name a data source.
const dataSourcePrefix = "data_source/"

// parseRecords recognises what [parse] does, and the two short forms of a data source: ours, and that of Notion's hosted tools.
func parseRecords(address string) (evidence.Ref, bool) {
	for _, prefix := range []string{Name + ":" + dataSourcePrefix, "collection://"} {
		rest, isShortForm := strings.CutPrefix(strings.TrimSpace(address), prefix)
		if source := parseID(strings.TrimPrefix(rest, "collection://")); isShortForm && source != "" {
			return evidence.Ref{Provider: Name, Kind: evidence.KindTable, ID: dataSourcePrefix + string(source)}, true
		}
	}
	ref, ok := parse(address)
	return ref, ok && ref.ID != ""
}
