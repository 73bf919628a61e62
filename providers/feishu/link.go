package feishu

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/link"
)

// Name is the provider's name.
const Name = "feishu"

// kindsInLinks holds the kinds that checks know, as links spell them. Any other keeps the link's word.
var kindsInLinks = map[string]evidence.Kind{"docx": evidence.KindDocument, "wiki": evidence.KindPage, "folder": evidence.KindFolder}

// typesInAPI holds the kinds that the API spells otherwise. A bare token is most likely a document's.
var typesInAPI = map[evidence.Kind]string{
	"": "docx", evidence.KindDocument: "docx", evidence.KindPage: "wiki",
	"docs": "doc", "sheets": "sheet", "base": "bitable", "mindnotes": "mindnote",
}

// otherPage is the kind of a link to Feishu that names no object.
const otherPage evidence.Kind = "other"

// tokenLength is the length of the tokens that Feishu issues today.
const tokenLength = 27

var (
	objectPath = regexp.MustCompile(`^/(?:drive/)?(docx|wiki|folder|docs?|sheets|base|file|mindnotes|slides)/([0-9A-Za-z_-]+)/?$`)
	bareToken  = regexp.MustCompile(`^[0-9A-Za-z]{20,40}$`)
)

func refTo(kind evidence.Kind, token string) evidence.Ref {
	return evidence.Ref{Provider: Name, Kind: kind, ID: token}
}

// objectRef makes a ref from a type as a link or the API spells it.
func objectRef(spelling, token string) evidence.Ref {
	return refTo(cmp.Or(kindsInLinks[spelling], evidence.Kind(spelling)), token)
}

func apiType(ref evidence.Ref) string { return cmp.Or(typesInAPI[ref.Kind], string(ref.Kind)) }

// Parse recognises a link to Feishu, with or without its scheme, and a bare token, as tools' arguments hold them.
func Parse(address string) (evidence.Ref, bool) {
	address = strings.TrimSpace(address)
	if bareToken.MatchString(address) {
		return refTo("", address), true
	}
	u, ok := link.Web(withScheme(address))
	if !ok || u.User != nil { // no real link has a user name, and a false one uses it to look real
		return evidence.Ref{}, false
	}
	parts, isOwnHost := objectPath.FindStringSubmatch(u.Path), isFeishuHost(u.Hostname())
	if parts == nil {
		return refTo(otherPage, ""), isOwnHost
	}
	return objectRef(parts[1], parts[2]), isOwnHost || isPrivateDeployment(parts[1], parts[2])
}

// withScheme completes a link to Feishu that starts with its host.
func withScheme(address string) string {
	if host, _, _ := strings.Cut(address, "/"); isFeishuHost(host) {
		return "https://" + address
	}
	return address
}

// isPrivateDeployment reports whether a path on another host, such as /docx/TOKEN, can only be Feishu's.
func isPrivateDeployment(spelling, token string) bool {
	kind, isKnown := kindsInLinks[spelling]
	if !isKnown || len(token) != tokenLength || !bareToken.MatchString(token) {
		return false
	}
	// Other wikis have /wiki/ before a long word.
	return kind != evidence.KindPage || strings.ContainsAny(token, "0123456789")
}

func isFeishuHost(host string) bool {
	return isLarkHost(host) || inDomain(host, "feishu.cn") || inDomain(host, "larkoffice.com")
}

// isLarkHost reports whether host belongs to Lark, Feishu's international edition.
func isLarkHost(host string) bool { return inDomain(host, "larksuite.com") }

func inDomain(host, domain string) bool {
	return strings.HasSuffix("."+strings.ToLower(host), "."+domain)
}

// The base URLs of the two editions.
const (
	feishuBaseURL = "https://open.feishu.cn"
	larkBaseURL   = "https://open.larksuite.com"
)

// editionOf returns the base URL that serves the first link to either edition. It is never the link's own host.
func editionOf(links []string) string {
	for _, address := range links {
		u, ok := link.Web(address)
		if ok && isLarkHost(u.Hostname()) {
			return larkBaseURL
		}
		if ok && isFeishuHost(u.Hostname()) {
			break
		}
	}
	return feishuBaseURL
}

// decodeAddress undoes the percent-encoding that Feishu applies to a whole address.
func decodeAddress(text string) string {
	if strings.Contains(text, "://") {
		return text
	}
	decoded, err := url.PathUnescape(text)
	if err != nil {
		return text
	}
	return decoded
}

// unwrapAppLink returns the document that a link opens inside Feishu's own client. Any other address stays.
func unwrapAppLink(address string) string {
	u, ok := link.Web(address)
	if ok && isFeishuHost(u.Hostname()) && strings.HasPrefix(u.Host, "applink.") {
		return cmp.Or(u.Query().Get("url"), address)
	}
	return address
}
