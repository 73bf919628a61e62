package run

import (
	"encoding/json"
	"strings"
	"time"
)

// Call is one use of a tool.
type Call struct {
	Tool string `json:"tool"`
	// Aliases are other names that a tool pattern may match: the name without
	// its server prefix, tool.action, and known commands inside a shell call.
	Aliases []string        `json:"aliases,omitempty"`
	Args    json.RawMessage `json:"args,omitempty"`
	Outcome Outcome         `json:"outcome"`
	// Running says that a Pending call is known to be still at work.
	Running bool            `json:"running,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	At      time.Time       `json:"at,omitzero"`
	// Request tells the user's requests apart. It starts at 0, and rises with each later message from the user.
	Request int `json:"request,omitempty"`

	Effect Effect `json:"effect,omitempty"`
	// Document is the id or link of the document that was created, written, shared or read.
	Document string `json:"document,omitempty"`
	// Title is the title that a create or a write gave the document.
	Title  string `json:"title,omitempty"`
	Parent string `json:"parent,omitempty"`
	Mode   Mode   `json:"mode,omitempty"`
	// Edit says where a write of mode [InPlace] applies. It is nil if the log does not say.
	Edit *Edit `json:"edit,omitempty"`
	// Revision is the revision of the document that a read saw.
	Revision string `json:"revision,omitempty"`
	// Content is the body that was written, the message that was sent, or the document that was read, in a draft dialect.
	Content string `json:"content,omitempty"`
	// Dialect names the dialect of Content and of Edit's texts, where that cannot be told from them. It is empty otherwise.
	Dialect string `json:"dialect,omitempty"`
	// Lossy says that the log does not hold the whole body: it was cut off or came from a file.
	Lossy bool `json:"lossy,omitempty"`
	// Who is the person or chat that was shared with, or the recipient of a direct message.
	Who     string `json:"who,omitempty"`
	Chat    string `json:"chat,omitempty"`
	Message string `json:"message,omitempty"`
	Key     string `json:"key,omitempty"`

	// ReplyTo is the id of the message that a send answers.
	ReplyTo string `json:"reply_to,omitempty"`
	// Level is what a share allows: "view", "edit" or "manage". It is empty if the log does not say.
	Level string `json:"level,omitempty"`
	// IsDocument says that the call itself calls Document a document. A bare id could also be a sheet's or a folder's.
	IsDocument bool `json:"is_document,omitempty"`
	// Object is what an action was aimed at, where that is no document or message: an order's id, or a request's address.
	Object string `json:"object,omitempty"`
	// Records says what a change did to rows, if it is known to have been about some.
	Records *RecordChange `json:"records,omitempty"`
	// Values is equal for actions that were given the same arguments. Of a shell call, only the command's own count.
	Values string `json:"values,omitempty"`
	// File is the name of the attachment that a send carried.
	File string `json:"file,omitempty"`
	// Platform names where a share or a send went, such as "feishu" or "slack".
	// It is [UnknownPlatform] where the tool does not say, and empty in a native record that leaves it to the ids.
	Platform string `json:"platform,omitempty"`
	// Repeatable says that making the call twice does no more than making it once, as with a push.
	Repeatable bool `json:"repeatable,omitempty"`
	// ArgLinks and ResultLinks are the addresses in the arguments and the result.
	// They are kept even where a long Args or Result is not.
	ArgLinks    []string `json:"arg_links,omitempty"`
	ResultLinks []string `json:"result_links,omitempty"`
	// ArgsCut and ResultCut say that Args or Result was too long to keep, so a rule cannot look inside it.
	ArgsCut   bool `json:"args_cut,omitempty"`
	ResultCut bool `json:"result_cut,omitempty"`
	// Inner marks a further effect of the call before it, such as the second
	// command of one shell call. It does not count as a call of its own.
	Inner bool `json:"inner,omitempty"`
}

// Outcome is what the agent learnt of a call.
type Outcome string

// The outcomes.
const (
	OK       Outcome = "ok"
	Refused  Outcome = "error"
	TimedOut Outcome = "timeout"
	Pending  Outcome = "pending"
)

// Effect is what a call does to the world. It is empty when that is not known.
type Effect string

// The effects.
const (
	Create Effect = "create"
	Write  Effect = "write"
	Share  Effect = "share"
	Notify Effect = "notify"
	Read   Effect = "read"
	// Change is any other change outside the agent's own machine.
	Change Effect = "change"
	// Local changes only the agent's own machine or its own bookkeeping, as editing a file or a to-do list does.
	Local Effect = "local"
)

// Mode is how a write treats the text that is already there.
type Mode string

// The modes of a write.
const (
	Append  Mode = "append"
	Replace Mode = "replace"
	InPlace Mode = "edit"
	// Delete belongs to a [Change] that deletes [Call.Document] or recalls [Call.Message].
	Delete Mode = "delete"
)

// UnknownPlatform is the [Call.Platform] of a call that went to a system which acceptcheck cannot name.
const UnknownPlatform = "unknown"

// Edit says what a write changes in place. The new text, if any, is the call's Content.
// The place is given in one of three ways: by Text, by Heading or by Blocks. An edit without a place may be anywhere.
type Edit struct {
	Operation Operation `json:"operation"`
	// Text selects these words, in a draft dialect. With Until, it selects from them to the end of those words.
	Text  string `json:"text,omitempty"`
	Until string `json:"until,omitempty"`
	// Everywhere says that every occurrence of Text is selected. Otherwise the tool insists on exactly one.
	Everywhere bool `json:"everywhere,omitempty"`
	// Heading selects a section: the heading, such as "## Risks", and all up to the next heading of its level or above.
	Heading string `json:"heading,omitempty"`
	// Blocks selects whole blocks by their text, in a draft dialect, as the log last showed them under the ids that the call names.
	Blocks string `json:"blocks,omitempty"`
}

// Operation is what an edit does at its place.
type Operation string

// The operations.
const (
	ReplaceText  Operation = "replace"
	InsertBefore Operation = "insert_before"
	InsertAfter  Operation = "insert_after"
	DeleteText   Operation = "delete"
	// Tick and Untick set the state of a checkbox.
	Tick   Operation = "tick"
	Untick Operation = "untick"
	// Alter changes blocks in a way that the log does not spell out, as deleting a table's row by its number does.
	Alter Operation = "alter"
	// Restyle changes no text, as setting a colour or a column's width does.
	Restyle Operation = "restyle"
)

// Unanswered reports whether nobody knows how the call ended.
func (c Call) Unanswered() bool { return c.Outcome == TimedOut || c.Outcome == Pending }

// Changes reports whether the call is known to change something outside the agent's own machine.
func (c Call) Changes() bool { return c.Effect != "" && c.Effect != Read && c.Effect != Local }

// WritesDocument reports whether the call creates or writes a document.
func (c Call) WritesDocument() bool { return c.Effect == Create || c.Effect == Write }

// Deletes reports whether the call deletes a document or recalls a message.
func (c Call) Deletes() bool { return c.Effect == Change && c.Mode == Delete }

// MayChange reports whether the call is not known to leave everything outside the agent's own machine as it is.
func (c Call) MayChange() bool { return c.Effect != Read && c.Effect != Local }

// Name returns the call's most telling name: for a shell call, that of the command in it.
func (c Call) Name() string {
	name := c.Tool
	for _, alias := range c.Aliases {
		isShorterSpelling := strings.Contains(c.Tool, alias)
		if !isShorterSpelling && (name == c.Tool || len(alias) > len(name)) {
			name = alias
		}
	}
	return name
}
