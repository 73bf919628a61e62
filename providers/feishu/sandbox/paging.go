package sandbox

import (
	"cmp"
	"encoding/base64"
	"strconv"
)

// paging is how one endpoint cuts up its list.
type paging struct {
	// key is the field that holds the entries.
	key           string
	size, maxSize int
	// tokenKey is the field that holds the next page's token. The default is page_token.
	tokenKey string
	// badToken is the refusal of a token that was never given out. The default is errValidation.
	badToken *refusal
}

// page answers with the part of all that the call asks for.
func page[T, Shown any](s *Server, c *call, p paging, all []T, show func(T) Shown) (object, *refusal) {
	size, ok := c.number("page_size", p.size)
	if !ok || size < 1 || size > p.maxSize {
		return nil, errValidation
	}
	offset, ok := offsetOf(c.query.Get("page_token"))
	if !ok {
		return nil, cmp.Or(p.badToken, errValidation)
	}
	start := min(offset, len(all))
	hasMore := start+size < len(all)
	if c.fault.Do == PageForEver { // the entries come round again, under ever new tokens
		start = offset % max(len(all), 1)
		hasMore = true
	}
	end := min(start+size, len(all))
	answer := object{p.key: mapped(all[start:end], show), "has_more": hasMore}

	tokenKey := cmp.Or(p.tokenKey, "page_token")
	if hasMore {
		answer[tokenKey] = pageToken(offset + size)
	} else if s.hasQuirk(EmptyLastToken) {
		answer[tokenKey] = ""
	}
	return answer, nil
}

// pageToken hides an offset, so that a client cannot work out the next token by itself.
func pageToken(offset int) string {
	return base64.RawURLEncoding.EncodeToString([]byte(strconv.Itoa(offset)))
}

func offsetOf(token string) (offset int, ok bool) {
	if token == "" {
		return 0, true
	}
	digits, err := base64.RawURLEncoding.DecodeString(token)
	if err != nil {
		return 0, false
	}
	number, err := strconv.ParseUint(string(digits), 10, 31)
	return int(number), err == nil
}
