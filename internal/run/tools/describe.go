package tools

import (
	"cmp"
	"html"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// describe returns the call that an entry makes of its facts, and then the call's further effects.
func (c *Catalogue) describe(m match) []run.Call {
	call, e := m.judge(), m.entry
	call.Document, call.Title, call.Parent = m.name(e.Document), m.name(e.Title), m.name(e.Parent)
	call.Message, call.Key = m.name(e.Message), m.name(e.Key)
	call.Who, call.Chat = c.recipients(m)
	if call.Effect == run.Write {
		call.Mode = m.mode()
	}
	if call.WritesDocument() {
		call.Content, call.Lossy = m.content(call)
	}
	if call.Effect != run.Create {
		return []run.Call{call}
	}
	call.Title = cmp.Or(call.Title, titleIn(m.first(e.Content).Str))
	return append([]run.Call{call}, m.grants(call)...)
}

// recipients returns the person and the chat that a call went to. A chat that the call asked for outranks one in its result.
func (c *Catalogue) recipients(m match) (who, chat string) {
	who, chat = m.name(m.entry.Who), m.name(m.entry.Chat)
	to := m.name(m.entry.To)
	to = to[strings.LastIndex(to, ":")+1:] // some tools write user:ID and chat:ID
	if c.isChat(to) {
		return who, to
	}
	return cmp.Or(who, to), chat
}

func (m match) mode() run.Mode {
	switch {
	case m.holds(m.entry.AppendWhen):
		return run.Append
	case m.holds(m.entry.ReplaceWhen):
		return run.Replace
	}
	return cmp.Or(m.entry.Mode, run.InPlace)
}

func (m match) content(call run.Call) (content string, lossy bool) {
	body := m.first(m.entry.Content)
	switch {
	case m.holds(m.entry.Lossy), !m.args.IsObject():
		return "", true
	case body.Type == gjson.Null:
		return "", call.Effect == run.Write && call.Mode != run.InPlace
	case body.Type != gjson.String, !isWhole(body.Str):
		return "", true
	}
	return strings.Clone(body.Str), false
}

// titleIn returns the title with which a body in the XML dialect begins.
func titleIn(content string) string {
	rest, opened := strings.CutPrefix(strings.TrimSpace(content), "<title>")
	title, _, closed := strings.Cut(rest, "</title>")
	if !opened || !closed || !isWhole(title) {
		return ""
	}
	return strings.Clone(html.UnescapeString(strings.TrimSpace(title)))
}

// grants returns the share that a tool tried by itself after a create, if it did. Its failure does not fail the create.
func (m match) grants(create run.Call) []run.Call {
	grant := m.entry.Grant
	if grant == nil {
		return nil
	}
	share := run.Call{Tool: create.Tool, Aliases: create.Aliases, Inner: true, Effect: run.Share}
	share.Document, share.Who = create.Document, m.name(grant.Who)
	switch {
	case m.holds(grant.Granted):
		share.Outcome = run.OK
	case m.holds(grant.Failed):
		share.Outcome = run.Refused
	default:
		return nil
	}
	return []run.Call{share}
}
