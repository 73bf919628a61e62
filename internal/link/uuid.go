package link

import (
	"bytes"
	"regexp"
	"strings"
)

var endingUUID = regexp.MustCompile(`(?i)(?:^|[^0-9a-f])([0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12})/?$`)

// UUID returns the UUID that an id or a link's path ends in, as 32 digits in lower case, or "" if there is none.
// One object's UUID is written with dashes or without, alone or after the words of a title.
func UUID(address string) string {
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	found := endingUUID.FindStringSubmatch(address)
	if found == nil {
		return ""
	}
	return strings.ToLower(strings.ReplaceAll(found[1], "-", ""))
}

// HoldsID reports whether a text holds an id. The digits of a UUID are also found with their dashes.
func HoldsID(text []byte, id string) bool {
	if bytes.Contains(text, []byte(id)) {
		return true
	}
	return len(id) == uuidDigits && bytes.Contains(text, []byte(Dashed(id)))
}

const uuidDigits = 32

// Dashed returns a UUID's digits with their dashes, and any other text as it is.
func Dashed(digits string) string {
	if len(digits) != uuidDigits {
		return digits
	}
	return strings.Join([]string{digits[:8], digits[8:12], digits[12:16], digits[16:20], digits[20:]}, "-")
}
