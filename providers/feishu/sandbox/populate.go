package sandbox

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/input"
)

// populate fills the server with what its tenant describes.
func (s *Server) populate(t Tenant) error {
	if len(t.People)+len(t.Chats) == 0 {
		t.People = []Person{{Email: DefaultPerson}}
		t.Chats = []Chat{{Name: DefaultChat, Members: []string{DefaultPerson}}}
	}
	// Every list is tried, but only the first fault is reported: the later ones may follow from it.
	return cmp.Or(
		s.parties.add(s.app, App, AppOpenID),
		defaultSettings().setLinkSharing(cmp.Or(t.LinkSharing, closed)),
		each("missing_scopes", t.MissingScopes, checkScope),
		each("departments", t.Departments, s.addDepartment),
		each("people", t.People, s.addPerson),
		each("groups", t.Groups, s.addGroup),
		each("chats", t.Chats, s.addChat),
		each("folders", t.Folders, s.addFolder),
		each("spaces", t.Spaces, s.addSpace),
		each("documents", t.Documents, func(d *Document) error { _, err := s.addDocument(*d); return err }),
		each("faults", t.Faults, func(f *Fault) error { return s.addFault(*f) }),
	)
}

func checkScope(scope *string) error {
	known := scopes()
	if !slices.Contains(known, *scope) {
		return fmt.Errorf("no endpoint asks for the scope %q; the nearest is %q", *scope, input.Nearest(*scope, known))
	}
	return nil
}
