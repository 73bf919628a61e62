package tools

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// object returns what a change or a share was aimed at, or "" if that cannot be told.
func (m match) object() string {
	object := cmp.Or(m.name(m.entry.Object), m.address)
	if object == "" && !m.isCommand {
		object = m.idOfSubject()
	}
	if !isName(object) {
		return ""
	}
	return strings.Clone(object)
}

// idOfSubject returns the argument "id", or one such as order_id for a tool such as update_order.
// Other ids, such as that of a payment method, say how a change is made, and a retry may correct them.
func (m match) idOfSubject() string {
	if !m.args.IsObject() {
		return ""
	}
	tool := wordsOf(m.call.Name())
	for key, value := range m.args.ForEach {
		words := wordsOf(key.Str)
		isOwnID := slices.Equal(words, []string{"id"})
		isIDOfSubject := len(words) == 2 && words[1] == "id" && slices.Contains(tool, words[0])
		if (isOwnID || isIDOfSubject) && value.Type != gjson.JSON {
			return value.String()
		}
	}
	return ""
}

// values returns a short digest of the arguments, whatever their order. A command's switches, such as -u or --quiet, are no values.
func (m match) values() string {
	if !m.args.IsObject() {
		return ""
	}
	hash, args := sha256.New(), m.args.Map()
	for _, key := range slices.Sorted(maps.Keys(args)) {
		isSwitch := m.isCommand && args[key].Type == gjson.True
		if !isSwitch {
			fmt.Fprintf(hash, "%s\x00%s\x00", key, args[key].String())
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:4])
}
