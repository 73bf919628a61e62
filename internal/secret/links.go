package secret

import (
	"regexp"
	"strings"
	"sync"
)

// tokenNames matches the end of a name whose value lets somebody in.
const tokenNames = `token|secret|passw(?:or)?d|pwd|key|sig|signature|auth|authorization|credentials?|session_?id|jwt|ticket`

var anyLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`://[^\s<>"'` + "`" + `]+`) })

// In the patterns below, each alternative has one group: what stands before the secret, and is kept.

var userInfo = sync.OnceValue(func() *regexp.Regexp {
	const (
		password = `(://[^/:@?#]*:)[^/?#]+@`
		// A long user name with no password is a token, as in https://TOKEN@host.
		longName = `(://)[^/:@?#]{16,}@`
	)
	return regexp.MustCompile(password + "|" + longName)
})

var tokenValue = sync.OnceValue(func() *regexp.Regexp {
	const (
		value = `[\w.~%+/=:-]`
		named = `([?&#;](?i:[\w.-]*(?:` + tokenNames + `))=)` + value + `{6,}`
		// A short code is more likely a country's or a product's than one of OAuth.
		oauthCode = `([?&#;]code=)` + value + `{16,}`
		// A value that starts with eyJ is a JSON Web Token, whatever its name.
		webToken = `(=)eyJ` + value + `{16,}`
	)
	return regexp.MustCompile(named + "|" + oauthCode + "|" + webToken)
})

// hookKey matches the paths of webhooks, whose last part is all that it takes to post. A tool may be given one without its host.
var hookKey = sync.OnceValue(func() *regexp.Regexp {
	const (
		feishu  = `/bot/(?:v\d/)?hook/`
		slack   = `hooks\.slack\.com/(?:\w+/){3,4}`
		discord = `/api/webhooks/\d+/`
	)
	return regexp.MustCompile(`(` + feishu + "|" + slack + "|" + discord + `)[\w-]{12,}`)
})

// maskLinks masks the passwords, the token-like query values and the webhooks' keys of the links in text. The rest of each link stays.
func maskLinks(text string) string {
	if strings.Contains(text, "hook") {
		text = hookKey().ReplaceAllString(text, "${1}"+Mask)
	}
	if !strings.Contains(text, "://") || !strings.ContainsAny(text, "@=") {
		return text
	}
	return anyLink().ReplaceAllStringFunc(text, func(link string) string {
		link = userInfo().ReplaceAllString(link, "${1}${2}"+Mask+"@")
		return tokenValue().ReplaceAllString(link, "${1}${2}${3}"+Mask)
	})
}
