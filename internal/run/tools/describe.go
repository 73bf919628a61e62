package tools

import (
	"cmp"
	"strings"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// describe returns the call that an entry makes of its facts, and then the call's further effects.
func (c *Catalogue) describe(m match) []run.Call {
	call, e := m.judge(), m.entry
	call.Document, call.Title, call.Parent = cmp.Or(m.name(e.Document), m.document), m.name(e.Title), m.name(e.Parent)
	call.Message, call.Key = m.name(e.Message), m.name(e.Key)
	switch call.Effect {
	case run.Create:
		return c.describeCreate(m, call)
	case run.Write:
		return c.describeWrite(m, call)
	case run.Read:
		call = c.describeRead(m, call)
	case run.Notify:
		call = c.address(m, call)
		call.File = m.attachment()
		call.Content, call.Lossy = c.content(m, call.File == "")
	case run.Share:
		call = c.address(m, call)
	case run.Change:
		if e.Mode == run.Delete && call.Document+call.Message != "" {
			call.Mode, call.Repeatable = run.Delete, true
		}
	}
	return []run.Call{call}
}

func (c *Catalogue) describeCreate(m match, create run.Call) []run.Call {
	create.Content, create.Lossy = c.content(m, false)
	create.Title = cmp.Or(create.Title, titleIn(create.Content), titleIn(m.first(m.entry.Content).Str))
	if create.Document != "" {
		c.blocks.Start(create.Document, create.Content != "" || create.Lossy)
	}
	grant := m.entry.Grant
	if grant == nil {
		return []run.Call{create}
	}
	share := run.Call{Tool: create.Tool, Aliases: create.Aliases, Inner: true, Effect: run.Share}
	share.Document, share.Who = create.Document, m.name(grant.Who)
	share.Platform = c.platformOf(m.entry, share)
	switch {
	case m.holds(grant.Granted):
		share.Outcome = run.OK
	case m.holds(grant.Failed):
		share.Outcome = run.Refused // which does not fail the create
	default:
		return []run.Call{create}
	}
	return []run.Call{create, share}
}

// address says where a send or a share went. A chat that the call asked for outranks one in its result.
func (c *Catalogue) address(m match, call run.Call) run.Call {
	call.Who, call.Chat = m.name(m.entry.Who), m.name(m.entry.Chat)
	to := m.name(m.entry.To)
	to = to[strings.LastIndex(to, ":")+1:] // some tools write user:ID and chat:ID
	if c.isChat(to) {
		call.Chat = to
	} else {
		call.Who = cmp.Or(call.Who, to)
	}
	call.Platform = c.platformOf(m.entry, call)
	return call
}

// platformOf names the platform of a send or a share. A user's entry that does not name one leaves it to the ids.
func (c *Catalogue) platformOf(e *entry, call run.Call) string {
	switch {
	case e.Platform != "":
		return fold(e.Platform)
	case e.isOwn():
		return c.platformByIDs(call)
	case e.Effect == "": // a platform's tool that is known only by its verbs may send mail, which is not read back
		return run.UnknownPlatform
	}
	return cmp.Or(e.section.Platform, run.UnknownPlatform)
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
