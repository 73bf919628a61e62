package secret

import (
	"regexp"
	"strings"
	"sync"
)

// tokenNames matches the end of a name whose value lets somebody in.
const tokenNames = `token|secret|passw(?:or)?d|pwd|key|sig|signature|auth|authorization|credentials?|session_?id|jwt|ticket`

var (
	anyLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`://[^\s<>"'` + "`" + `]+`) })
	// A long user name with no password is a token, as in https://TOKEN@host.
	userInfo = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(://[^/:@?#]*:)[^/?#]+@|(://)[^/:@?#]{16,}@`) })
	// A value that starts with eyJ is a JSON Web Token, whatever its name.
	tokenValue = sync.OnceValue(func() *regexp.Regexp {
		const value = `[\w.~%+/=:-]`
		return regexp.MustCompile(`([?&#;](?i:[\w.-]*(?:` + tokenNames + `))=)` + value + `{6,}|([?&#;]code=)` + value + `{16,}|(=)eyJ` + value + `{16,}`)
	})
)

// maskLinks masks the passwords and the token-like query values of the links in text. The rest of each link stays.
func maskLinks(text string) string {
	if !strings.Contains(text, "://") || !strings.ContainsAny(text, "@=") {
		return text
	}
	return anyLink().ReplaceAllStringFunc(text, func(link string) string {
		link = userInfo().ReplaceAllString(link, "${1}${2}"+Mask+"@")
		return tokenValue().ReplaceAllString(link, "${1}${2}${3}"+Mask)
	})
}
