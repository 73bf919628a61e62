package evidence

// Ref names an object on any platform. Its provider makes it from a link or an id,
// and nothing else looks inside either.
type Ref struct {
	Provider string `json:"provider"`
	// Kind is empty for a bare id, which does not say what it names.
	Kind Kind   `json:"kind,omitempty"`
	ID   string `json:"id"`
}

// Kind is a type of object. A provider may use words of its own for the types that no check knows.
type Kind string

// The kinds that checks know.
const (
	KindDocument Kind = "document"
	// KindPage is a place in a tree, such as a wiki. It shows a document, under an id of its own, and may have children.
	KindPage   Kind = "page"
	KindFolder Kind = "folder"
	// KindTable is rows: a table, a sheet's tab, a file, or what an API answers.
	KindTable Kind = "table"
	// KindTasks and KindEvents are tasks and calendar events. Each is a row, which is read by its id.
	KindTasks  Kind = "tasks"
	KindEvents Kind = "events"
	// KindChat and KindMessage are read as [Messages], and never as documents.
	KindChat    Kind = "chat"
	KindMessage Kind = "message"
)

// Parser recognises the links and ids of the platforms' objects. It reads nothing.
type Parser func(address string) (Ref, bool)

// ID returns the id in a platform's link, or "" for any other address.
func (parse Parser) ID(address string) string {
	ref, _ := parse(address)
	return ref.ID
}

// DocumentLinks picks the links that could lead to a document on a platform.
func (parse Parser) DocumentLinks(links []string) (picked []string) {
	for _, address := range links {
		if ref, ok := parse(address); ok && ref.MayBeDocument() {
			picked = append(picked, address)
		}
	}
	return picked
}

// SameObject reports whether two links or ids name one object in the same way.
func (parse Parser) SameObject(a, b string) bool {
	x, _ := parse(a)
	y, _ := parse(b)
	return x.Same(y)
}

// Same reports whether two refs name one object. Their kinds may differ, since a bare id has none.
func (r Ref) Same(other Ref) bool {
	return r.ID != "" && r.ID == other.ID && r.Provider == other.Provider
}

// Key is equal for refs that are the [Ref.Same].
func (r Ref) Key() string { return r.Provider + ":" + r.ID }

// MayBeDocument reports whether the ref could lead to a document that can be read back.
func (r Ref) MayBeDocument() bool { return r.Kind == KindDocument || r.MayBePage() }

// MayBePage reports whether the ref could be a page's, and so another name for some document.
func (r Ref) MayBePage() bool { return r.ID != "" && (r.Kind == KindPage || r.Kind == "") }
