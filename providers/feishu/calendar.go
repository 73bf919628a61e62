package feishu

import (
	"context"
	"slices"
	"strconv"
	"time"

	larkcalendar "github.com/larksuite/oapi-sdk-go/v3/service/calendar/v4"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
	"github.com/acceptcheck/acceptcheck/providers"
)

const (
	// primaryCalendar stands for the main calendar of whoever asks.
	primaryCalendar = "primary"
	// botCalendar and userCalendar stand, in an address, for the main calendar of the app and for that of the user.
	botCalendar, userCalendar = "bot", "user"
	eventsPath                = "calendar/v4/calendars/:calendar/events"
	eventsPerPage             = 500
	// eventMargin widens the bounds of a listing, since a time in a log may have no zone.
	eventMargin = 24 * time.Hour
)

var errOtherCalendar = &evidence.Problem{Cause: evidence.Denied, Detail: "it may be in the main calendar of somebody else"}

// calendarAccess says how a calendar is listed.
type calendarAccess struct {
	id string
	// clients are the identities that may list it.
	clients []*client
	// mayBeAnothers says that the main calendar which is meant may be that of an identity that is not set up.
	mayBeAnothers bool
}

func (s *session) calendar(name string) calendarAccess {
	switch name {
	case botCalendar:
		return calendarAccess{id: primaryCalendar, clients: []*client{s.client.service.client("")}}
	case userCalendar:
		return calendarAccess{id: primaryCalendar, clients: []*client{s.client}, mayBeAnothers: s.client.userToken == ""}
	}
	clients := s.clients()
	return calendarAccess{id: name, clients: clients, mayBeAnothers: name == primaryCalendar && len(clients) == 1}
}

// readEvents reads events by their ids, and those that a listing of the calendar shows.
func (s *session) readEvents(ctx context.Context, name string, want providers.RecordsWant) (evidence.Records, error) {
	found := evidence.Records{ID: recordsAddress{holder: inCalendar, id: name}.String(), Table: records.Table{Fields: eventFields}}
	calendar := s.calendar(name)
	var listed []string
	if want.All {
		var err error
		if listed, found.Hidden, err = calendar.list(ctx, want); err != nil {
			return evidence.Records{}, err
		}
	}
	readEachRow(&found, slices.Concat(listed, want.IDs), func(id string) (records.Row, error) {
		return asAnyIdentity(s.clients(), func(c *client) (records.Row, error) { return c.event(ctx, calendar.id, id) })
	})
	for _, id := range listed {
		if problem := found.Unread[id]; problem != nil && problem.Cause != evidence.NotFound {
			return evidence.Records{}, problem
		}
	}
	// A calendar that has all the events which were asked for by id is the one that is meant.
	isTheOneMeant := len(want.IDs) > 0 && len(idsNotIn(found.Rows, want.IDs)) == 0
	if want.All && calendar.mayBeAnothers && !isTheOneMeant {
		found.Hidden = errOtherCalendar
	}
	return found, nil
}

// list returns the ids of the wanted events. The user and the app each have a main calendar, and both are listed.
// If only one of the two can be, hidden says why.
func (a calendarAccess) list(ctx context.Context, want providers.RecordsWant) (ids []string, hidden *evidence.Problem, err error) {
	if a.id != primaryCalendar || len(a.clients) == 1 {
		ids, err = asAnyIdentity(a.clients, func(c *client) ([]string, error) { return c.eventIDs(ctx, a.id, want) })
		return ids, nil, err
	}
	for _, c := range a.clients {
		own, err := c.eventIDs(ctx, a.id, want)
		if err != nil {
			hidden = problemOf(err)
			continue
		}
		ids = append(ids, own...)
	}
	return ids, hidden, nil
}

// eventIDs lists from an anchor, and sifts the events itself. A listing between two times has no pages, and is cut off without a word.
func (c *client) eventIDs(ctx context.Context, calendar string, want providers.RecordsWant) (ids []string, err error) {
	parameters := query{}
	if !want.From.IsZero() {
		parameters["anchor_time"] = strconv.FormatInt(max(want.From.Add(-eventMargin).Unix(), 0), 10)
	}
	events, err := list[larkcalendar.CalendarEvent](ctx, c, listing{
		path: eventsPath, ids: []string{calendar}, query: parameters, pageSize: eventsPerPage,
	})
	if err != nil {
		return nil, err
	}
	for _, event := range events {
		if isWanted(event, want) {
			ids = append(ids, value(event.EventId))
		}
	}
	return ids, nil
}

func isWanted(event *larkcalendar.CalendarEvent, want providers.RecordsWant) bool {
	return !isCancelled(event) &&
		!isWellBefore(epoch(event.CreateTime, time.Second), want.Since) &&
		!isWellBefore(eventInstant(event.EndTime), want.From) &&
		!isWellBefore(want.Until, eventInstant(event.StartTime))
}

// isWellBefore is false if either time is unknown.
func isWellBefore(a, b time.Time) bool { return !a.IsZero() && !b.IsZero() && b.Sub(a) > eventMargin }

func isCancelled(event *larkcalendar.CalendarEvent) bool { return value(event.Status) == "cancelled" }
