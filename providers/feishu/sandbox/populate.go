package sandbox

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/input"
	"github.com/acceptcheck/acceptcheck/internal/phrase"
)

// populate fills the server with what its tenant describes.
func (s *Server) populate(t Tenant) error {
	if len(t.People) == 0 && len(t.Chats) == 0 {
		t.People = []Person{{Email: DefaultPerson}}
		t.Chats = []Chat{{Name: DefaultChat, Members: []string{DefaultPerson}}}
	}
	s.ids.reserveTenant(t)
	s.appToken = s.ids.next(appTokenStyle)
	s.deriveUserIDs(s.app)
	s.parties.insert(s.app, App, AppOpenID)

	// Every list is tried, but only the first mistake is reported: the later ones may follow from it.
	return cmp.Or(
		checkLinkSharing(cmp.Or(t.LinkSharing, closed)),
		each("missing_scopes", t.MissingScopes, checkScope),
		each("departments", t.Departments, s.addDepartment),
		each("people", t.People, s.addPerson),
		each("groups", t.Groups, s.addGroup),
		each("chats", t.Chats, s.addChat),
		each("folders", t.Folders, s.addFolder),
		each("spaces", t.Spaces, s.addSpace),
		each("documents", t.Documents, func(d *Document) error {
			_, err := s.addDocument(*d)
			return err
		}),
		each("bases", t.Bases, s.addBase),
		each("faults", t.Faults, func(f *Fault) error { return s.addFault(*f) }),
	)
}

func checkScope(scope *string) error {
	known := scopes()
	if !slices.Contains(known, *scope) {
		return phrase.Errorf("no endpoint asks for the scope %q; the nearest is %q", *scope, input.Nearest(*scope, known))
	}
	return nil
}

// each uses the entries of the tenant's list of that name, and stops at the first mistake.
func each[T any](list string, entries []T, use func(*T) error) error {
	for i := range entries {
		if err := use(&entries[i]); err != nil {
			return &entryError{list: list, index: i, cause: err}
		}
	}
	return nil
}

// entryError is a mistake in one entry of one of a tenant's lists.
type entryError struct {
	list  string
	index int
	cause error
}

func (e *entryError) Error() string { return fmt.Sprintf("%s.%d: %v", e.list, e.index, e.cause) }
