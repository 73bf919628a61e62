package evidence

import "github.com/acceptcheck/acceptcheck/internal/records"

// Records is what a provider found when it read a table, or some of its rows.
type Records struct {
	records.Table
	// ID is the same for all the addresses of one table. URL is the link that a person opens, if there is one.
	ID  string `json:"id"`
	URL string `json:"url,omitempty"`
	// ReadAs is the identity that read it: "app" or "user". It is empty where reading takes none.
	ReadAs string `json:"read_as,omitempty"`
	// Hidden, if set, says why there may be rows or fields besides those that were seen.
	Hidden *Problem `json:"hidden,omitempty"`
	// Unread says why each row that was asked for by its id is not among the rows. The cause is [NotFound] if it is certainly gone.
	Unread map[string]*Problem `json:"unread,omitempty"`
}
