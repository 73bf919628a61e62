package tools

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/acceptcheck/acceptcheck/internal/run"
)

// describe returns the call that an entry makes of its facts, and then the call's further effects.
func (c *Catalogue) describe(m match) []run.Call {
	m.args = m.entry.section.Arguments.plain(m.args)
	call, e := m.judge(), m.entry
	call.Document, call.Title, call.Parent = cmp.Or(m.name(e.Document), m.document), c.title(m), m.name(e.Parent)
	call.Message, call.Key = m.messageID(e.Message), m.name(e.Key)
	call.IsDocument, call.Dialect = m.holds(e.IsDocument), fold(e.Dialect)
	if e.isGeneral() && call.Effect != run.Notify {
		call.Message = "" // only of a send is it known what an id in the answer stands for
	}
	switch call.Effect {
	case run.Create:
		return c.describeCreates(m, call)
	case run.Write:
		return c.describeWrite(m, call)
	case run.Read:
		call = c.describeRead(m, call)
	case run.Notify:
		call = c.describeSend(m, call)
	case run.Share:
		return c.describeShares(m, call)
	case run.Change:
		changes := c.describeRecords(m, c.describeChange(m, call))
		return slices.Concat(changes, c.describeBodiesOfRows(m, changes[0]), c.describeGrant(m, call))
	}
	return []run.Call{call}
}

// messageID returns the id of a message, with its chat where the id needs that.
func (m match) messageID(paths Paths) string {
	id, chat := m.name(paths), withoutKind(m.name(m.entry.MessageChat))
	if id == "" || chat == "" {
		return id
	}
	return chat + "/" + id
}

func (c *Catalogue) describeSend(m match, send run.Call) run.Call {
	send = c.address(m, send)
	send.ReplyTo, send.File, send.Values = m.messageID(m.entry.ReplyTo), m.attachment(), m.values()
	send.Content, send.Lossy = c.content(m, send.File == "")
	// A tool that is not listed may take a body in a format of its own, which is not what the reader sees.
	if m.entry.isGeneral() && objectOf(asString(send.Content)).Exists() {
		send.Content, send.Lossy = "", true
	}
	return send
}

// levels holds the words in which platforms say what a share allows.
var levels = map[string]string{
	"view": "view", "read": "view", "reader": "view", "viewer": "view",
	"edit": "edit", "write": "edit", "writer": "edit", "editor": "edit",
	"manage": "manage", "full_access": "manage",
}

// describeShares returns a call for each grant.
func (c *Catalogue) describeShares(m match, share run.Call) []run.Call {
	share.Object, share.Values = m.object(), m.values()
	grants := m.first(m.entry.Each).Array()
	if len(grants) == 0 {
		grants = []gjson.Result{m.args}
	}
	calls := make([]run.Call, len(grants))
	for i, grant := range grants {
		m.item = grant
		calls[i] = c.address(m, share)
		calls[i].Level, calls[i].Inner = levels[fold(m.name(m.entry.Level))], i > 0
	}
	return calls
}

func (c *Catalogue) describeChange(m match, change run.Call) run.Call {
	change.Object, change.Values = m.object(), m.values()
	if m.entry.ReadBack != nil {
		change.Records = m.readBack()
	}
	if change.Message != "" {
		change.Platform = c.platformOf(m.entry, change)
	}
	switch {
	case m.entry.Mode == run.Delete && change.Document+change.Message != "":
		change.Mode, change.Repeatable = run.Delete, true
	case change.Message != "": // it may give the message new words
		change.Content, change.Lossy = c.content(m, false)
	}
	return change
}

func (c *Catalogue) describeCreate(m match, create run.Call) []run.Call {
	create.Content, create.Lossy = c.content(m, false)
	create.Title = cmp.Or(create.Title, titleIn(create.Content), titleIn(m.first(m.entry.Content).Str))
	if create.Document != "" {
		c.blocks.Start(create.Document, create.Content != "" || create.Lossy)
	}
	return append([]run.Call{create}, c.describeGrant(m, create)...)
}

// describeGrant returns the share that a call tried by itself, of what it had made. It returns nothing if the call did not try.
func (c *Catalogue) describeGrant(m match, create run.Call) []run.Call {
	grant := m.entry.Grant
	if grant == nil {
		return nil
	}
	share := run.Call{Tool: create.Tool, Aliases: create.Aliases, Inner: true, Effect: run.Share}
	share.Document, share.Who = cmp.Or(m.name(grant.Of), create.Document), m.name(grant.Who)
	share.Platform = c.platformOf(m.entry, share)
	switch {
	case m.holds(grant.Granted):
		share.Outcome = run.OK
	case m.holds(grant.Failed):
		share.Outcome = run.Refused // which does not fail the create
	default:
		return nil
	}
	return []run.Call{share}
}

// address says where a send or a share went. A chat that the call asked for outranks one in its result.
func (c *Catalogue) address(m match, call run.Call) run.Call {
	call.Who, call.Chat = m.name(m.entry.Who), m.name(m.entry.Chat)
	to := withoutKind(m.name(m.entry.To))
	if c.isChat(to) || m.entry.section.IDs.ChatName.fits(to) {
		call.Chat = to
	} else {
		call.Who = cmp.Or(call.Who, to)
	}
	call.Platform = c.platformOf(m.entry, call)
	return call
}

// withoutKind returns the id alone, where a tool writes user:ID or chat:ID.
func withoutKind(address string) string { return address[strings.LastIndex(address, ":")+1:] }

// platformOf names the platform of a send or a share. A user's entry that does not name one leaves it to the ids.
func (c *Catalogue) platformOf(e *entry, call run.Call) string {
	switch {
	case e.Platform != "":
		return fold(e.Platform)
	case e.isOwn():
		return c.platformByIDs(call)
	case e.isGeneral() && e.Effect == "" && call.Effect == run.Notify:
		return c.platformByIDs(run.Call{Chat: call.Chat, Message: call.Message}) // a person's id may stand in a mail too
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
