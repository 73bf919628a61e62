package link

import (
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
