package tools

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// bareName strips a server prefix: mcp__shop__, shop__, shop/, shop: or shop.
func bareName(tool string) string {
	bare := tool
	if at := strings.LastIndex(bare, "__"); at >= 0 {
		bare = bare[at+2:]
	} else if at := strings.LastIndexAny(bare, "/:"); at >= 0 {
		bare = bare[at+1:]
	} else if strings.Count(bare, ".") == 1 { // with more, the dots are the name's own
		_, bare, _ = strings.Cut(bare, ".")
	}
	if bare == "" {
		return tool
	}
	return bare
}

// spellings lists the names of a call, the tool's own first.
func spellings(tool, action string) []string {
	names := slices.Compact([]string{tool, bareName(tool)})
	if action != "" {
		for _, name := range names {
			names = append(names, name+"."+action)
		}
	}
	return slices.Clip(names)
}

// squash makes snake, camel, kebab and dot case one.
func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == '.' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func matches(pattern, name string) bool {
	ok, _ := path.Match(pattern, name) // patterns are validated
	return ok
}

const (
	readingVerbs  = " get mget list read search fetch find lookup retrieve describe inspect "
	changingVerbs = " accept add append apply approve archive assign ban book buy cancel charge clear close commit copy create delete deploy disable" +
		" drop edit empty enable exchange exec execute forward grant import insert invite join leave lock mark merge modify move notify patch pay place" +
		" pop post publish purge push put refund reject remove rename reorder replace reply reset restore revoke rotate run save send set share" +
		" submit subscribe sync transfer truncate unsubscribe update upload upsert write and or then "
)

// effectOfName is Read for a name that says it reads and nothing else. Of any other, nothing is known.
func effectOfName(name string) run.Effect {
	var effect run.Effect
	for _, word := range words(name) {
		if strings.Contains(changingVerbs, " "+word+" ") {
			return ""
		}
		if strings.Contains(readingVerbs, " "+word+" ") {
			effect = run.Read
		}
	}
	return effect
}

// words splits a name in any case convention.
func words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}
