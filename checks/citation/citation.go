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
	// URL is the address as it was first written. For a mention in a draft it may be a bare id.
	URL string
}

// Identify returns the id of the platform's object that a link or a bare id leads to, and "" for any other address.
// Links to one object are one source, however each is written. Nil knows no platform.
type Identify = func(address string) (id string)

// Find returns the distinct links, written-out addresses and document mentions outside code, in order.
func Find(blocks []document.Block, identify Identify) []Citation {
	return findSources(blocks, identify).citations
}

// sourceList holds a document's distinct sources.
type sourceList struct {
	identify  Identify
	citations []Citation
	// firstAddress holds, by [identity], the address that first led to each.
	firstAddress map[string]string
}

func findSources(blocks []document.Block, identify Identify) *sourceList {
	sources := &sourceList{identify: identify, firstAddress: map[string]string{}}
	for _, block := range blocks {
		if block.Kind == document.Code {
			continue
		}
		for text := range block.Texts() {
			for _, address := range urlsIn(text) {
				sources.add(address)
			}
		}
	}
	return sources
}

// add lists the source that an address leads to, if it is new, and returns the address that first led to it.
func (s *sourceList) add(address string) (first string) {
	key := identity(address, s.identify, func(*url.URL) {})
	if first, known := s.firstAddress[key]; known {
		return first
	}
	s.firstAddress[key] = address
	s.citations = append(s.citations, Citation{URL: address})
	return address
}

// Key is equal for addresses that a writer would take for the same page. It ignores the scheme, "www.",
// a closing slash, tracking and the order of parameters. The key of a platform's object is its id.
func Key(address string, identify Identify) string {
	return identity(strings.ReplaceAll(address, "&amp;", "&"), identify, func(u *url.URL) {
		u.Scheme = ""
		u.Host = strings.TrimPrefix(u.Host, "www.")
		u.Path = strings.TrimSuffix(u.Path, "/")
		parameters := slices.DeleteFunc(strings.Split(u.RawQuery, "&"), func(p string) bool { return strings.HasPrefix(p, "utm_") })
		slices.Sort(parameters)
		u.RawQuery = strings.Join(parameters, "&")
	})
}

// identity returns an object's id, or else the address without the differences that no server sees, and those that simplify removes.
func identity(address string, identify Identify, simplify func(*url.URL)) string {
	if identify != nil {
		if id := identify(address); id != "" {
			return id
		}
	}
	u, ok := link.Web(address)
	if !ok {
		return address
	}
	u.Host = strings.ToLower(u.Host)
	u.RawPath, u.RawFragment = "", "" // so that each is escaped in one way
	if u.Path == "" {
		u.Path = "/"
	}
	namesScriptedPage := strings.HasPrefix(u.Fragment, "/") || strings.HasPrefix(u.Fragment, "!")
	if !namesScriptedPage {
		u.Fragment = ""
	}
	simplify(u)
	if query, err := url.QueryUnescape(u.RawQuery); err == nil {
		u.RawQuery = query
	}
	return u.String()
}
