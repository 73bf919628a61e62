package slack

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/kyokomi/emoji/v2"
)

var (
	// emojiName matches a name such as :tada: at the start of a text.
	emojiName = regexp.MustCompile(`^:[a-z0-9_+'-]{1,80}:`)
	flagName  = regexp.MustCompile(`^:flag-([a-z])([a-z]):$`)
	// addressStart matches the start of a text that is an address.
	addressStart = regexp.MustCompile(`^://[^\s<>]*`)
)

// ownMeanings holds the names that stand for another emoji on Slack than in the library's table.
var ownMeanings = map[string]string{":family:": "👪", ":m:": "Ⓜ️", ":pencil:": "📝", ":sun_behind_cloud:": "🌥️"}

// emojiAt returns the emoji whose name starts a text, and the length of that name. It returns "" if none does.
func emojiAt(text string) (characters string, length int) {
	name := emojiName.FindString(text)
	if name == "" {
		return "", 0
	}
	if letters := flagName.FindStringSubmatch(name); letters != nil {
		const fromLetter = '🇦' - 'a'
		return string([]rune{rune(letters[1][0]) + fromLetter, rune(letters[2][0]) + fromLetter}), len(name)
	}
	return cmp.Or(ownMeanings[name], emoji.CodeMap()[name]), len(name)
}

// withEmoji turns the names under which Slack stores emoji into characters. A workspace's own emoji keep their names.
func withEmoji(text string) string {
	var out strings.Builder
	for {
		at := strings.IndexByte(text, ':')
		if at < 0 {
			return out.String() + text
		}
		out.WriteString(text[:at])
		text = text[at:]
		characters, length := emojiAt(text)
		if characters == "" || isPartOfCode(out.String(), text[length:]) {
			length = max(len(addressStart.FindString(text)), 1)
			characters = text[:length]
		}
		out.WriteString(characters)
		text = text[length:]
	}
}

// isPartOfCode reports whether a name between two texts only looks like an emoji's, as in 10:100:20 and std::thread::spawn.
func isPartOfCode(before, after string) bool {
	if before == "" || after == "" {
		return false
	}
	last, next := rune(before[len(before)-1]), rune(after[0])
	if unicode.IsDigit(last) && unicode.IsDigit(next) {
		return true
	}
	following, _ := emojiAt(after)
	return last == ':' && next == ':' && following == ""
}

// namedRunes holds every character of an emoji whose name is known.
var namedRunes = sync.OnceValue(func() map[rune]bool {
	runes := map[rune]bool{}
	for _, characters := range emoji.CodeMap() {
		for _, r := range characters {
			runes[r] = true
		}
	}
	return runes
})

// withoutNewEmoji breaks a text at the emoji that are newer than the table of names. Slack stores a name that cannot be turned back.
func withoutNewEmoji(text string) string {
	const firstPictograph, lastPictograph = 0x1F300, 0x1FAFF
	return strings.Map(func(r rune) rune {
		if r >= firstPictograph && r <= lastPictograph && !namedRunes()[r] {
			return '\n'
		}
		return r
	}, text)
}
