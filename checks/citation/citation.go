// Package citation finds the sources that a document cites, and the sentences that rest on them.
package citation

import (
	"net/url"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// Citation is one source, however often the document links to it.
type Citation struct {
	// URL is the address as it was first written.
	URL string
}

// Find returns the distinct links, written-out addresses and document mentions outside code, in order.
func Find(blocks []document.Block) []Citation {
	var found []Citation
	seen := firstSpellings{}
	for _, block := range blocks {
		if block.Kind == document.Code {
			continue
		}
		for text := range block.Texts() {
			for _, address := range urlsIn(text) {
				if _, isNew := seen.add(address); isNew {
					found = append(found, Citation{URL: address})
				}
			}
		}
	}
	return found
}

// firstSpellings holds, for each page, the first address that led to it.
type firstSpellings map[string]string

func (f firstSpellings) add(address string) (first string, isNew bool) {
	key := identity(address, func(*url.URL) {})
	first, known := f[key]
	if !known {
		first, f[key] = address, address
	}
	return first, !known
}

// Key is equal for addresses that a writer would take for the same page. It
// ignores the scheme, "www.", a closing slash, tracking and the order of parameters.
func Key(address string) string {
	return identity(strings.ReplaceAll(address, "&amp;", "&"), func(u *url.URL) {
		u.Scheme, u.Host, u.Path = "", strings.TrimPrefix(u.Host, "www."), strings.TrimSuffix(u.Path, "/")
		parameters := slices.DeleteFunc(strings.Split(u.RawQuery, "&"), func(p string) bool { return strings.HasPrefix(p, "utm_") })
		slices.Sort(parameters)
		u.RawQuery = strings.Join(parameters, "&")
	})
}

// identity is a Feishu object's token, or else the address without what no server tells apart.
func identity(address string, loosen func(*url.URL)) string {
	if ref, ok := link.ParseOrToken(address); ok {
		return ref.Token
	}
	u, ok := link.Web(address)
	if !ok {
		return address
	}
	u.Host, u.RawPath, u.RawFragment = strings.ToLower(u.Host), "", ""
	if u.Path == "" {
		u.Path = "/"
	}
	if !strings.HasPrefix(u.Fragment, "/") && !strings.HasPrefix(u.Fragment, "!") { // those name a page of a scripted site
		u.Fragment = ""
	}
	loosen(u)
	if query, err := url.QueryUnescape(u.RawQuery); err == nil {
		u.RawQuery = query
	}
	return u.String()
}
