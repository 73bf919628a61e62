package claims

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// purpose is what a call set out to do, in the terms of a claim.
type purpose struct {
	effect run.Effect
	deeds  deed
	topics topic
	// onlyPrepares marks a change that drafts or schedules a message, and so sends nothing yet.
	onlyPrepares bool
}

// preparesMessage matches the words of such a tool's name. One called send_draft does send.
var preparesMessage = regexp.MustCompile(`(?i)\b(?:message draft|schedule message)$`)

// purposes works out the purposes of calls. It reads each tool's name once.
type purposes struct {
	scanner
	byName map[string]meaning
}

func (p *purposes) of(call run.Call) purpose {
	found := purpose{effect: call.Effect}
	switch call.Effect {
	case run.Create, run.Write:
		found.deeds, found.topics = general, writing
	case run.Notify:
		found.deeds, found.topics = send, talk
	case run.Share:
		found.deeds, found.topics = share, access
	case run.Read:
		// A tool such as TodoWrite changes nothing, but it keeps the agent's own list.
		if named := p.meaningOf(call.Name()); named.topics == task && named.deeds.has(compose) {
			found = purpose{effect: run.Local, topics: task}
		}
	case run.Local, "":
		found.topics = p.meaningOf(call.Name()).topics & (task | event | code)
		if p.namesSourceFile(call.Args) {
			found.topics |= code
		}
	case run.Change:
		found = p.ofChange(call)
	}
	return found
}

// ofChange goes by the tool's name and by its arguments, since update_order with status "cancelled" is a cancellation.
func (p *purposes) ofChange(call run.Call) purpose {
	const longestStatus, mostArguments = 24, 32
	named := p.meaningOf(call.Name())
	found := purpose{effect: run.Change, deeds: named.deeds, topics: named.topics &^ (suite | code | person)}
	found.onlyPrepares = preparesMessage.MatchString(spaced(call.Name()))
	movesMoney := named.deeds.has(transfer) && !named.topics.has(person) || named.deeds.has(send) && named.topics.has(money)
	if movesMoney {
		found.deeds |= pay
	}
	// Where a row is a page, the tool's name speaks of the page. A row can stand for more, such as an order.
	if call.Records != nil && named.topics.has(document) {
		found.deeds, found.topics = general, found.topics|record
	}
	if call.Deletes() {
		found.deeds |= remove
	}
	if call.Document != "" {
		found.topics |= document
	}
	if found.topics == 0 {
		return found // the arguments of a tool for anything do not narrow what it does
	}
	seen := 0
	gjson.ParseBytes(call.Args).ForEach(func(key, value gjson.Result) bool {
		if found.topics.has(business) {
			found.topics |= p.meaningOf(key.Str).topics & business
		}
		if len(value.Str) <= longestStatus && !strings.Contains(value.Str, " ") {
			found.deeds |= p.meaningOf(value.Str).deeds &^ general
		}
		seen++
		return seen < mostArguments
	})
	return found
}

// meaningOf merges the meanings of the words in a name such as cancel_order or issueCreate.
func (p *purposes) meaningOf(identifier string) meaning {
	m, ok := p.byName[identifier]
	if ok {
		return m
	}
	var asNoun deed
	for _, w := range p.scan(spaced(identifier)) {
		w.topics &^= system
		m.topics |= w.topics
		if w.topics != 0 || w.is(pastVerb) && m.deeds != 0 {
			asNoun |= w.deeds
		} else {
			m.deeds |= w.deeds
		}
	}
	// The reservation in cancel_reservation is only its object. The refund in create_refund is its deed.
	if !m.deeds.has(^(create | add | finish | store)) {
		m.deeds |= asNoun
	}
	p.byName[identifier] = m
	return m
}

// spaced puts spaces between the words of a name in any case convention.
func spaced(identifier string) string {
	var out strings.Builder
	previous := ' '
	for _, r := range identifier {
		if !unicode.IsLetter(r) {
			r = ' '
		}
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			out.WriteByte(' ')
		}
		out.WriteRune(r)
		previous = r
	}
	return out.String()
}

// namesSourceFile reports whether a call's arguments hold the name of a source file.
func (v *vocabulary) namesSourceFile(args []byte) bool {
	for {
		dot := bytes.IndexByte(args, '.')
		if dot < 0 {
			return false
		}
		end := dot + 1
		for end < len(args) && args[end] >= 'a' && args[end] <= 'z' {
			end++
		}
		if v.sourceEndings[string(args[dot:end])] {
			return true
		}
		args = args[end:]
	}
}
