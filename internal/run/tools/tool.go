package tools

import (
	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/run"
	"github.com/acceptcheck/acceptcheck/internal/run/tools/files"
)

// Tool is one entry of the catalogue, as a file or the settings write it.
//
// An entry matches a call by Name, ExactName, Command or Endpoint, if When holds too. The first entry that matches describes the call:
// most other fields say where in the call's arguments or result to find the field of [run.Call] that has the same name.
type Tool struct {
	// Name holds patterns for the tool's name or one of its aliases. Letter case and the separators _ - . do not count.
	Name input.List[string] `yaml:"name"`
	// ExactName holds patterns for the tool's whole name, in which separators count.
	ExactName input.List[string] `yaml:"exact_name"`
	// Command holds patterns for the first words of a command inside a shell call. Its flags are its args.
	Command input.List[string] `yaml:"command"`
	// Endpoint holds the HTTP requests that it describes, such as "PUT /pages/{id}", whichever tool makes them.
	Endpoint input.List[string] `yaml:"endpoint"`
	When     Conditions         `yaml:"when"`

	// Effect, if empty, is guessed from the name, from Request or from Code. "unknown" keeps it from being guessed.
	Effect  run.Effect `yaml:"effect"`
	Request *Request   `yaml:"request"`
	// Code is the program, the SQL or the GraphQL that the tool runs.
	Code       Paths `yaml:"code"`
	Repeatable bool  `yaml:"repeatable"`
	// Platform defaults to that of the entry's file. For a user's entry it defaults to the one whose ids the call holds.
	Platform string `yaml:"platform"`
	// Mode is that of a write for which neither AppendWhen nor ReplaceWhen holds. The default is edit.
	// For a change it may be delete.
	Mode        run.Mode   `yaml:"mode"`
	AppendWhen  Conditions `yaml:"append_when"`
	ReplaceWhen Conditions `yaml:"replace_when"`

	Document Paths `yaml:"document"`
	Title    Paths `yaml:"title"`
	Parent   Paths `yaml:"parent"`
	Who      Paths `yaml:"who"`
	Chat     Paths `yaml:"chat"`
	// To is a recipient that may be a chat or a person.
	To      Paths  `yaml:"to"`
	Message Paths  `yaml:"message"`
	Key     Paths  `yaml:"key"`
	Grant   *Grant `yaml:"grant"`
	ReplyTo Paths  `yaml:"reply_to"`
	// MessageChat is the chat of a message whose id is unique only within it. The call's ids are then CHAT/ID.
	MessageChat Paths `yaml:"message_chat"`
	// Level is what a share allows, in any of the usual words.
	Level      Paths      `yaml:"level"`
	IsDocument Conditions `yaml:"is_document"`
	// Object, if empty, is guessed from the arguments.
	Object Paths `yaml:"object"`

	Content Paths `yaml:"content"`
	// JSON is a body in one of a platform's own formats, which Format names. It counts if there is no Content.
	JSON   Paths  `yaml:"json"`
	Format string `yaml:"format"`
	// Dialect names the dialect of Content, Title and the edits' texts, where that cannot be told from them.
	Dialect string `yaml:"dialect"`
	// TitleFormat is the format of a Title that is JSON.
	TitleFormat string `yaml:"title_format"`
	// ContentTag names the element of a read's Content that holds the document, where other text stands around it.
	// EmptyTag names the one that stands there instead for an empty document.
	ContentTag string `yaml:"content_tag"`
	EmptyTag   string `yaml:"empty_tag"`
	// File is the attachment of a send, or the local file that a read opens.
	File Paths `yaml:"file"`
	// ContentFile is the path of a local file whose text is the content.
	ContentFile Paths `yaml:"content_file"`
	// Lossy holds if the log does not have the real content.
	Lossy Conditions `yaml:"lossy"`

	Edits []EditRule `yaml:"edits"`
	// Each is a list of edits, grants, documents or tables in one call. Other paths call the one that they look at "item".
	Each Paths `yaml:"each"`
	// EachResult is the list of answers of a create that makes one document for each item. Other paths call each of them "result".
	EachResult Paths `yaml:"each_result"`
	// Block is the id of a block that a write goes to. If the log has shown the block, its document outranks Document.
	Block Paths `yaml:"block"`
	// OldBlock is that block as it was before the write, in Format, if the answer shows it.
	OldBlock Paths `yaml:"old_block"`
	// NewBlocks are the blocks that a write's answer shows with their ids, in Format.
	NewBlocks Paths `yaml:"new_blocks"`

	// Records says what a change did to the rows of a table. Format names the rules for the platform's own shapes of values.
	Records RecordRules `yaml:"records"`
	// ReadBack says where to look for the result of a change to any other system.
	ReadBack *ReadBack `yaml:"read_back"`

	Revision Paths `yaml:"revision"`
	// Partial holds if a read shows only some of the document, and Contiguous if that part is one unbroken stretch.
	Partial    Conditions `yaml:"partial"`
	Contiguous Conditions `yaml:"contiguous"`
	// Excerpt names the element with which a partial read marks a block that it shows in part.
	Excerpt string `yaml:"excerpt"`

	Saves *Saves `yaml:"saves"`
	// Touches says which local files the call may change besides. By default a local or unknown call may change any.
	Touches files.Reach `yaml:"touches"`

	// Failed, Unanswered and Running tell of outcomes that the result shows in a way of this tool's own.
	Failed     Conditions `yaml:"failed"`
	Unanswered Conditions `yaml:"unanswered"`
	Running    Conditions `yaml:"running"`
	// Succeeded holds for a result that is a success although it speaks of an error.
	// For a command it says that the command prints plain text, and holds for a line that only a success prints.
	Succeeded Conditions `yaml:"succeeded"`
	// Expects is what every success answers with, such as a new id. An object that lacks it and claims no success is a refusal.
	Expects Paths `yaml:"expects"`
	// Task is the id of the task that a running call started or, for a read, that it polls.
	Task Paths `yaml:"task"`

	// Shell is the script or argument list of a tool that runs commands.
	Shell      Paths `yaml:"shell"`
	PowerShell bool  `yaml:"powershell"`
	// Directory is the folder in which the script starts. KeepsDirectory says that it is otherwise where the last one ended.
	Directory      Paths `yaml:"directory"`
	KeepsDirectory bool  `yaml:"keeps_directory"`

	Wraps *Wrapped `yaml:"wraps"`

	// Unknown collects misspelt keys, so that they are refused and not ignored.
	Unknown map[string]any `yaml:",inline"`
}

// unknownEffect is the effect of a tool that may do anything, whatever its name suggests.
const unknownEffect run.Effect = "unknown"

// Grant describes the share that a tool tries by itself after it has made a document or a table.
type Grant struct {
	// Granted and Failed tell how it ended. If neither holds, the tool did not try.
	Granted Conditions `yaml:"granted"`
	Failed  Conditions `yaml:"failed"`
	Who     Paths      `yaml:"who"`
	// Of is the id of what was made, where that is not the call's document.
	Of Paths `yaml:"of"`
}

// Wrapped says which other tool a tool calls, for one that only passes calls on.
type Wrapped struct {
	Tool Paths `yaml:"tool"`
	Args Paths `yaml:"args"`
}
