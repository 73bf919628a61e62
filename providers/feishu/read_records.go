package feishu

import (
	"context"
	"fmt"
	"slices"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/providers"
	"github.com/acceptcheck/acceptcheck/providers/feishu/access"
)

// ReadRecords implements [providers.RecordReader].
func (s *session) ReadRecords(ctx context.Context, ref evidence.Ref, want providers.RecordsWant) (evidence.Records, error) {
	found, err := s.readRecords(ctx, addressOf(ref), want)
	if err != nil {
		return evidence.Records{}, s.suggestUserToken(problemOf(err))
	}
	found.ReadAs = s.client.identity()
	if found.Hidden != nil {
		found.Hidden = s.suggestUserToken(found.Hidden)
	}
	for id, problem := range found.Unread {
		found.Unread[id] = s.suggestUserToken(problem)
	}
	return found, nil
}

// People implements [providers.Directory].
func (s *session) People(ctx context.Context, names []string) evidence.Parties {
	facts := access.Facts{Parties: s.identify(ctx, names)}
	return facts.People()
}

func (s *session) readRecords(ctx context.Context, address recordsAddress, want providers.RecordsWant) (evidence.Records, error) {
	switch address.holder {
	case inTaskList:
		return s.readTasks(ctx, address.id, want)
	case inCalendar:
		return s.readEvents(ctx, address.id, want)
	case oneTask:
		found, err := s.readTasks(ctx, "", providers.RecordsWant{IDs: []string{address.id}})
		return onlyRow(address, found, err)
	case oneEvent:
		found, err := s.readEvents(ctx, primaryCalendar, providers.RecordsWant{IDs: []string{address.id}})
		return onlyRow(address, found, err)
	case inWikiPage:
		return s.readTableOnPage(ctx, address, want)
	}
	found, err := s.readTable(ctx, address, want)
	if !hasCode(err, noSuchFileCodes...) {
		return found, err
	}
	// Tools take a wiki page's token in place of that of the file which it shows.
	if _, pageErr := s.node(ctx, refTo(evidence.KindPage, address.id)); evidence.CauseOf(pageErr) == evidence.NotFound {
		return evidence.Records{}, err
	}
	return s.readTableOnPage(ctx, address, want)
}

// onlyRow makes a table of the one task or event that an address names. If that could not be read, neither could the table.
func onlyRow(address recordsAddress, found evidence.Records, err error) (evidence.Records, error) {
	if err != nil {
		return evidence.Records{}, err
	}
	if problem := found.Unread[address.id]; problem != nil {
		return evidence.Records{}, problem
	}
	found.ID, found.Title = address.String(), found.Rows[0].Values[fieldTitle].Text
	return found, nil
}

func (s *session) readTableOnPage(ctx context.Context, page recordsAddress, want providers.RecordsWant) (evidence.Records, error) {
	node, err := s.node(ctx, refTo(evidence.KindPage, page.id))
	if err != nil {
		return evidence.Records{}, err
	}
	kind, holdsRecords := holdersOfObjects[node.object.Kind]
	if !holdsRecords {
		return evidence.Records{}, pageHolds(node.object.Kind)
	}
	return s.readTable(ctx, recordsAddress{holder: kind, id: node.object.ID, part: page.part}, want)
}

func (s *session) readTable(ctx context.Context, address recordsAddress, want providers.RecordsWant) (evidence.Records, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel() // reads are started early, and a failure leaves some of them unneeded
	if address.holder == inBase {
		return s.readBase(ctx, address, want)
	}
	return s.client.readSpreadsheet(ctx, address)
}

// startMeta starts to read a file's link, title and owner. Rows can be judged without them.
// The session does not remember the answer, since the token may turn out to be of another type.
func (c *client) startMeta(ctx context.Context, file recordsAddress) func() evidence.Meta {
	read := start(func() (evidence.Meta, error) {
		return c.metas(ctx, []evidence.Ref{objectRef(string(file.holder), file.id)})[file.id].Value, nil
	})
	return func() evidence.Meta {
		meta, _ := read()
		return meta
	}
}

// filePart is one table of a base, or one tab of a spreadsheet.
type filePart struct{ id, name string }

// findPart returns the index of the part with this id or name. With neither it is the first.
func findPart(parts []filePart, idOrName string) (int, error) {
	if at := slices.IndexFunc(parts, func(p filePart) bool { return p.id == idOrName }); at >= 0 {
		return at, nil
	}
	if at := slices.IndexFunc(parts, func(p filePart) bool { return p.name == idOrName }); at >= 0 {
		return at, nil
	}
	switch {
	case len(parts) == 0:
		return 0, inconsistent("the file lists no table or tab")
	case idOrName == "":
		return 0, nil
	}
	return 0, &evidence.Problem{Cause: evidence.NotFound, Detail: "no table or tab " + idOrName}
}

// title names the part as people know it.
func (p filePart) title(fileTitle string) string {
	if fileTitle == "" {
		return p.name
	}
	return fileTitle + " / " + p.name
}

// link returns the link that opens the part, or "" if the file's own is not known.
func (p filePart) link(fileURL, parameter string) string {
	if fileURL == "" {
		return ""
	}
	return fileURL + "?" + parameter + "=" + p.id
}

// checkSize refuses a table that is past the limits.
func checkSize(rows, columns int) error {
	switch {
	case rows > records.MaxRows:
		return &evidence.Problem{Cause: evidence.TooLarge, Detail: fmt.Sprintf("%d rows, and the limit is %d", rows, records.MaxRows)}
	case rows > 0 && columns > records.MaxCells/rows:
		detail := fmt.Sprintf("%d rows of %d columns, and the limit is %d cells", rows, columns, records.MaxCells)
		return &evidence.Problem{Cause: evidence.TooLarge, Detail: detail}
	}
	return nil
}

// errChanging says that the parts of one read do not come from the same state of a table.
var errChanging = &evidence.Problem{Cause: evidence.Changing}

// restartIfChanged repeats a read that an edit disturbed, up to [maxRestarts] times.
func restartIfChanged[T any](read func() (T, error)) (T, error) {
	for range maxRestarts {
		answer, err := read()
		if evidence.CauseOf(err) != evidence.Changing {
			return answer, err
		}
	}
	return read()
}

// suggestUserToken names the setting that may cure a refusal. What an agent makes as its user, the app often cannot see.
func (s *session) suggestUserToken(problem *evidence.Problem) *evidence.Problem {
	isKeptFromApp := problem.Cause == evidence.Denied || problem.Cause == evidence.Hidden
	if !isKeptFromApp || s.client.userToken != "" {
		return problem
	}
	suggested := *problem
	suggested.Settings = userTokenVariable
	return &suggested
}

func problemOf(err error) *evidence.Problem { return evidence.Failed[struct{}](err).Problem }
