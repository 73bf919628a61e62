// Package providers says what a platform must offer to be read back. Each folder below it is one platform.
//
// A provider knows its platform's links, its API and its rules of access, and nothing of criteria or
// checks. It only reads. It never fails: what goes wrong becomes an unreadable [evidence.Fact].
package providers

import (
	"context"
	"time"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// Provider reads one platform's documents. It must be safe for concurrent use.
//
// These three methods are all that is required. The other interfaces of this package are abilities
// that a provider may have. Where it lacks one, the facts that it would give are "unsupported".
type Provider interface {
	// Name is how receipts and ledgers know the provider. It never changes.
	Name() string
	// Parse recognises the provider's own links and ids, and makes no request. A link to the
	// platform that names no object is recognised too, with an empty id.
	Parse(address string) (evidence.Ref, bool)
	// Read reads a document, with the further facts that are wanted.
	Read(ctx context.Context, ref evidence.Ref, want Want) evidence.Document
}

// Want says which costly facts about a document are needed. The zero value asks for its content and metadata.
type Want struct {
	// Content, if set, is known to be the document's content, which then need not be read.
	Content *evidence.Snapshot
	// Node asks for the page that shows the document.
	Node bool
	// Editor asks whether somebody else made the last edit.
	Editor bool
	// Under asks for what shows whether the document stands under this parent.
	Under evidence.Ref
	// Folders are where the run put documents. They help a provider that cannot ask where a document stands.
	Folders []evidence.Ref

	// Readers asks whether each of them has access, and AnybodyElse whether anybody at all does.
	Readers     []evidence.Reader
	AnybodyElse bool
	// Owner asks who the person with this name is.
	Owner string
	// Exposure, if set, asks whether the document is open more widely than this.
	Exposure *evidence.Reach
}

// Scope is what a session is told of the verifications that it will serve.
type Scope struct {
	// Links are the links that they were given or found. A platform with several sites tells from them which one is meant.
	Links []string
	// AllowHosts names the private hosts that may be reached.
	AllowHosts []string
	// Batch says that very many documents will be read, so that one listing is cheaper than a read for each.
	Batch bool
}

// SessionStarter is a provider that gains from knowing which reads belong together.
type SessionStarter interface {
	// StartSession returns the provider for one round of reads. It may remember its answers, and is then thrown away.
	StartSession(scope Scope) Provider
}

// Lister lists the documents directly under a page or a folder.
type Lister interface {
	Children(ctx context.Context, parent evidence.Ref) ([]evidence.Entry, error)
}

// Resolver finds the object that a page shows.
type Resolver interface {
	Resolve(ctx context.Context, page evidence.Ref) (evidence.Ref, error)
}

// MetaReader reads the metadata of many objects in few calls. The answers are by id.
//
// It is also a promise that every edit moves an object's time of last edit within a minute, since a watched
// body is not read again while that time stands. A provider that cannot promise this must not have the method.
type MetaReader interface {
	Metas(ctx context.Context, refs []evidence.Ref) map[string]evidence.Fact[evidence.Meta]
}

// Historian reads a document as it was at an earlier revision.
type Historian interface {
	ReadRevision(ctx context.Context, ref evidence.Ref, revision string) (evidence.Snapshot, error)
}

// RecordReader reads rows.
type RecordReader interface {
	// ParseRecords recognises an address that could hold records, and makes no request. The ref names one table.
	// Its kind is [evidence.KindPage] if only a read can tell the address from a document's.
	ParseRecords(address string) (evidence.Ref, bool)
	// ReadRecords reads what is wanted of a table. A listing that broke off is an error, and gives no rows.
	ReadRecords(ctx context.Context, ref evidence.Ref, want RecordsWant) (evidence.Records, error)
}

// RecordsWant says which rows of a table are needed. The zero value asks only for its title and its fields.
// A provider may give more rows than were asked for, as it does where it can only read them all.
type RecordsWant struct {
	// All asks for every row. Where rows cannot be listed, [evidence.Records.Hidden] says so.
	All bool
	// IDs asks for these rows. Each ends up among the rows or in [evidence.Records.Unread], but for a grid's blank rows.
	IDs []string
	// Since is when the run began. Where all rows cannot be listed, as in a calendar, those that were made since are enough.
	Since time.Time
	// From and Until are the earliest and the latest time in the rows that are looked for. They bound the listing of a calendar.
	From, Until time.Time
	// At says where the rows are in JSON, such as "data.items".
	At string
}

// ReaderLister lists those with whom a document was shared by name, apart from the identity that reads.
type ReaderLister interface {
	ListReaders(ctx context.Context, document evidence.Ref) ([]evidence.Collaborator, error)
}

// ParentFinder finds the page directly above a document that was read.
type ParentFinder interface {
	// ParentLink returns the link of that page. It is empty if there is none.
	ParentLink(ctx context.Context, document *evidence.Document) (string, error)
}

// Directory finds people by their email addresses or ids.
type Directory interface {
	People(ctx context.Context, names []string) evidence.Parties
}

// Messenger reads chats.
type Messenger interface {
	Messages(ctx context.Context, want MessageWant) *evidence.Messages
}

// MessageWant says which messages are needed.
type MessageWant struct {
	// Since and Until bound the listings. A zero Until is now.
	Since, Until time.Time
	// Chats are the names or ids of the chats to list.
	Chats []string
	// Sent holds the ids of messages to find. Their chats and threads are listed too.
	Sent []string
	// RepliedTo holds those of Sent that were answered. Their threads are listed even if a chat's listing shows them.
	RepliedTo []string
	// Addresses says, for each id in Sent, where the call sent it. An id alone may not be enough to find a message.
	Addresses map[string]Address
	// People are the names of those who must be recognised in mentions and in direct chats.
	People []string
	// Recipients are those among People to whom a direct message went, or should have. Who is in their chats is wanted.
	Recipients []string
	// Direct asks who is in all of the chats, since any of them may be a recipient's.
	Direct bool
}

// Address is where a call sent a message. Any part may be empty.
type Address struct {
	Chat, Person string
	// ReplyTo is the id of the message that it answers.
	ReplyTo string
}

// ReadTracker lists the ids of those who have read a message.
type ReadTracker interface {
	ReadBy(ctx context.Context, message string) ([]string, error)
}

// ReplyLister is a [Messenger] whose listing of a chat leaves out the replies in its threads.
type ReplyLister interface {
	// Replies lists those that were sent since a time. With an error, it returns those that it could read.
	Replies(ctx context.Context, chat string, since time.Time) ([]evidence.Message, error)
}

// Doctor knows how to find out why its platform cannot be read.
type Doctor interface {
	Checkup() Checkup
}

// Checkup is what the doctor command tries, and what it advises.
type Checkup struct {
	// SignIn proves the credentials. IfRefused and IfUnreachable are the advice when it fails.
	// A platform that is not set up answers [evidence.NoCredentials], with the variables to set in Settings, and is passed over.
	SignIn                   func(context.Context) error
	IfRefused, IfUnreachable phrase.Phrase
	Scopes                   []ScopeProbe
	// AskForScopes and AskToShare are what to send to an administrator, and to a document's owner.
	AskForScopes func(missing []string) phrase.Phrase
	AskToShare   phrase.Phrase
	// IfNotFound is the advice when the link names nothing.
	IfNotFound phrase.Phrase
	// ReadLink reads what a link names, and says what it found. It is nil for a platform whose links name documents.
	ReadLink func(ctx context.Context, address string) (phrase.Phrase, error)
}

// ScopeProbe is a read that shows whether a scope was granted.
type ScopeProbe struct {
	Scope    string
	NeededBy phrase.Phrase
	// Required says that nothing can be verified without the scope.
	Required bool
	Try      func(context.Context) error
}
