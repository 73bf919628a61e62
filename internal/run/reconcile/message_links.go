package reconcile

import (
	"cmp"
	"html"
	"net/url"
	"slices"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/document"
	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// namesDocument reports whether one of the links holds the id of a deliverable, on whatever host.
func (c *Chats) namesDocument(links []string) bool {
	return c.anyLink(links, c.deliverables.Names)
}

// leadsToDocument reports whether one of the links takes its reader to a deliverable.
func (c *Chats) leadsToDocument(links []string) bool {
	return c.anyLink(links, func(address string, t *Target) bool {
		return c.deliverables.Names(address, t) && c.isOnSiteOf(address, t)
	})
}

func (c *Chats) anyLink(links []string, test func(address string, t *Target) bool) bool {
	return slices.ContainsFunc(c.linkable, func(t *Target) bool {
		return slices.ContainsFunc(links, func(address string) bool { return test(address, t) })
	})
}

var errUnknownSite = &evidence.Problem{Cause: evidence.Unsupported, Detail: "a link has the document's id on an unknown host"}

// mayLeadToDocument returns why it is not known whether one of the links leads to a deliverable. It is nil if none can.
func (c *Chats) mayLeadToDocument(links []string) (why *evidence.Problem) {
	for _, t := range c.linkable {
		read := c.deliverables.Evidence(t)
		why = cmp.Or(why, c.e.MayLeadTo(links, read))
		isSiteKnown := slices.ContainsFunc(c.soundLinksOf(t), func(address string) bool { return hostOf(address) != "" })
		if !isSiteKnown && slices.ContainsFunc(links, func(address string) bool { return c.deliverables.Names(address, t) }) {
			why = cmp.Or(why, read.Meta.Problem, errUnknownSite)
		}
	}
	return why
}

// isOnSiteOf reports whether an address is on a host that serves a target.
// A platform may be installed on any host, so its provider knows a link by its path alone. Anybody can copy that path.
func (c *Chats) isOnSiteOf(address string, t *Target) bool {
	isOnSameHost := func(sound string) bool { return hostOf(sound) == hostOf(address) }
	return c.isOnPlatformsSite(address) || slices.ContainsFunc(c.soundLinksOf(t), isOnSameHost)
}

// soundLinksOf returns the addresses of a target that the service, the user or a tool gave. One that the agent only offered is not.
func (c *Chats) soundLinksOf(t *Target) []string {
	links := []string{c.deliverables.Evidence(t).Meta.Value.URL}
	if t.Origin != Offered {
		links = append(links, t.Address)
	}
	return links
}

// isOnPlatformsSite reports whether an address is on a platform's own site, where its provider recognises even the front page.
func (c *Chats) isOnPlatformsSite(address string) bool {
	ref, isOnPlatform := c.e.Parse(address)
	site, _ := c.deliverables.parseGiven("https://" + hostOf(address) + "/")
	return isOnPlatform && site.Provider == ref.Provider
}

// hostOf returns the host of a web address, and "" for anything else.
func hostOf(address string) string {
	u, isWeb := link.Web(address)
	if !isWeb {
		return ""
	}
	return strings.ToLower(u.Host)
}

// hasLink reports whether one of the links leads where an address does.
func (c *Chats) hasLink(links []string, address string) bool {
	if id := c.e.Identify(address); id != "" {
		return slices.ContainsFunc(links, func(other string) bool {
			return c.e.Identify(other) == id && (hostOf(other) == hostOf(address) || c.isOnPlatformsSite(other))
		})
	}
	plain := plainAddress(address)
	return slices.ContainsFunc(links, func(other string) bool { return plainAddress(other) == plain })
}

// plainAddress keeps the letters, digits and inner slashes of an address. Markdown and a service each escape the rest in their own way.
func plainAddress(address string) string {
	unescaped, _ := url.PathUnescape(html.UnescapeString(address))
	parts := strings.Split(cmp.Or(unescaped, address), "/")
	for i, part := range parts {
		parts[i] = document.Letters(part)
	}
	return strings.TrimRight(strings.Join(parts, "/"), "/")
}
