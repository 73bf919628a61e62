package sandbox

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"math/big"
	"strconv"
	"strings"
)

const tokenLength = 27

// Token returns a well-formed id for a document, folder or wiki page: the same for the same seed.
func Token(seed string) string {
	sum := sha256.Sum256([]byte(seed))
	// The digit tells a wiki token from a word in a link.
	return "Sbx0" + new(big.Int).SetBytes(sum[:]).Text(62)[1:tokenLength-3]
}

// idStyle turns a seed into an id of one kind.
type idStyle func(seed string) string

// hexStyle is the style of the ids of people, chats and messages: a prefix, and so many hexadecimal digits.
func hexStyle(prefix string, digits int) idStyle {
	return func(seed string) string {
		sum := sha256.Sum256([]byte(prefix + seed))
		return prefix + hex.EncodeToString(sum[:])[:digits]
	}
}

// numberStyle is the style of the ids of wiki spaces and of tasks.
func numberStyle(seed string) string {
	return fmt.Sprintf("7%018d", crc32.ChecksumIEEE([]byte(Token(seed))))
}

// idMaker makes up ids. They are the same on every start, and never equal to one that is taken.
//
// Users copy the ids that a sandbox has printed into their tenant files, so a tenant's own id is often one that would be made up.
type idMaker struct {
	taken  map[string]bool
	serial int
}

// reserve keeps ids from being made up. Letter case does not count, since some look-ups ignore it.
func (m *idMaker) reserve(ids ...string) {
	for _, id := range ids {
		m.taken[strings.ToLower(id)] = true
	}
}

// from returns a free id that depends on the seed, and on nothing else unless that id is taken.
func (m *idMaker) from(style idStyle, seed string) string {
	for m.taken[strings.ToLower(style(seed))] {
		seed += "+"
	}
	id := style(seed)
	m.reserve(id)
	return id
}

// orFrom returns the given id or, if that is empty, makes one up.
func (m *idMaker) orFrom(given string, style idStyle, seed string) string {
	if given == "" {
		return m.from(style, seed)
	}
	m.reserve(given)
	return given
}

// next returns a free id for something that has no name to derive one from.
func (m *idMaker) next(style idStyle) string {
	m.serial++
	return m.from(style, "#"+strconv.Itoa(m.serial))
}

// reserveTenant reserves every id that the tenant gives, also those that come late in the file.
func (m *idMaker) reserveTenant(t Tenant) {
	for _, department := range t.Departments {
		m.reserve(department.ID)
	}
	for _, person := range t.People {
		m.reserve(person.ID, person.Token, person.Mobile)
	}
	for _, group := range t.Groups {
		m.reserve(group.ID)
	}
	for _, chat := range t.Chats {
		m.reserve(chat.ID)
		m.reserveMessages(chat.Messages)
	}
	for _, folder := range t.Folders {
		m.reserve(folder.ID)
	}
	for _, space := range t.Spaces {
		m.reserve(space.ID)
	}
	for _, b := range t.Bases {
		m.reserve(b.ID, b.Page)
	}
	for _, document := range t.Documents {
		m.reserve(document.ID, document.Page)
	}
}

func (m *idMaker) reserveMessages(messages []Message) {
	for _, message := range messages {
		m.reserve(message.ID)
		m.reserveMessages(message.Replies)
	}
}

// The styles of ids, other than [Token].
var (
	openIDStyle     = hexStyle("ou_", 32)
	unionIDStyle    = hexStyle("on_", 32)
	userIDStyle     = hexStyle("", 8)
	userTokenStyle  = hexStyle("u-", 32)
	departmentStyle = hexStyle("od-", 32)
	groupStyle      = hexStyle("g", 15)
	chatStyle       = hexStyle("oc_", 32)
	fileKeyStyle    = hexStyle("file_v3_", 32)
	imageKeyStyle   = hexStyle("img_v3_", 32)
	boardNodeStyle  = hexStyle("n", 8)
	threadStyle     = hexStyle("omt_", 16)
)

func messageStyle(seed string) string    { return hexStyle("om_", 32)(Token(seed)) }
func directChatStyle(seed string) string { return chatStyle(Token(seed)) }
func appTokenStyle(seed string) string   { return "t-" + Token(seed) }
