package feishu

import (
	"cmp"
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
	eventsPath      = "calendar/v4/calendars/:calendar/events"
	eventsPerPage   = 500
	// eventMargin widens the bounds of a listing, since a time in a log may have no zone.
	eventMargin = 24 * time.Hour
	// defaultEventZone is what the service takes for an event that names no zone.
	defaultEventZone = "Asia/Shanghai"
)

var eventFields = []records.Field{
	{Name: fieldTitle, Type: records.Text},
	{Name: fieldStart, Type: records.Time},
	{Name: fieldEnd, Type: records.Time},
	{Name: fieldAttendees, Type: records.Person, Grows: true},
	{Name: fieldDescription, Type: records.Text},
	{Name: fieldLocation, Type: records.Text},
}

var errOtherCalendar = &evidence.Problem{Cause: evidence.Denied, Detail: "it may be in the main calendar of somebody else"}

// readEvents reads events by their ids, and those that a listing of the calendar shows.
func (s *session) readEvents(ctx context.Context, calendar string, want providers.RecordsWant) (evidence.Records, error) {
	found := evidence.Records{ID: recordsAddress{holder: inCalendar, id: calendar}.String(), Table: records.Table{Fields: eventFields}}
	var listed []string
	if want.All {
		var err error
		if listed, found.Hidden, err = s.listEvents(ctx, calendar, want); err != nil {
			return evidence.Records{}, err
		}
	}
	readEachRow(&found, slices.Concat(listed, want.IDs), func(id string) (records.Row, error) {
		return asAnyIdentity(s, func(c *client) (records.Row, error) { return c.event(ctx, calendar, id) })
	})
	for _, id := range listed {
		if problem := found.Unread[id]; problem != nil && problem.Cause != evidence.NotFound {
			return evidence.Records{}, problem
		}
	}
	return found, nil
}

// listEvents returns the ids of the wanted events. The main calendar is that of both the user and the app.
// If one of the two cannot be listed, hidden says why.
func (s *session) listEvents(
	ctx context.Context, calendar string, want providers.RecordsWant,
) (ids []string, hidden *evidence.Problem, err error) {
	if calendar != primaryCalendar {
		ids, err = asAnyIdentity(s, func(c *client) ([]string, error) { return c.eventIDs(ctx, calendar, want) })
		return ids, nil, err
	}
	clients := s.clients()
	if len(clients) == 1 {
		ids, err = s.client.eventIDs(ctx, calendar, want)
		return ids, errOtherCalendar, err
	}
	for _, c := range clients {
		own, err := c.eventIDs(ctx, calendar, want)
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

func (c *client) event(ctx context.Context, calendar, id string) (records.Row, error) {
	readAttendees := start(func() (records.Value, error) { return c.attendees(ctx, calendar, id) })
	request := larkcalendar.NewGetCalendarEventReqBuilder().CalendarId(calendar).EventId(id)
	answer, err := larkcalendar.New(c.sdk).CalendarEvent.Get(ctx, request.Build())
	attendees, attendeesErr := readAttendees()
	switch {
	case calendar == primaryCalendar && hasCode(err, codeNoSuchEvent):
		return records.Row{}, errOtherCalendar // an event that was deleted from this one has another code
	case err != nil:
		return records.Row{}, err
	case isCancelled(answer.Data.Event):
		return records.Row{}, &evidence.Problem{Cause: evidence.NotFound, Detail: "the event was cancelled"}
	case attendeesErr != nil && problemOf(attendeesErr).Passing():
		return records.Row{}, attendeesErr
	case attendeesErr != nil:
		attendees = records.Value{Kind: records.Unread} // an organizer may keep the list from the guests
	}
	event := answer.Data.Event
	return rowOf(id, epoch(event.CreateTime, time.Second), map[string]records.Value{
		fieldTitle:       records.TextOf(value(event.Summary)),
		fieldDescription: records.TextOf(value(event.Description)),
		fieldStart:       eventTime(event.StartTime),
		fieldEnd:         eventEnd(event),
		fieldAttendees:   attendees,
		fieldLocation:    records.TextOf(cmp.Or(value(value(event.Location).Name), value(value(event.Location).Address))),
	}), nil
}

// eventInstant takes a date to begin in UTC. It is the zero time if there is neither a date nor a timestamp.
func eventInstant(at *larkcalendar.TimeInfo) time.Time {
	if date, err := time.Parse(time.DateOnly, value(value(at).Date)); err == nil {
		return date
	}
	return epoch(value(at).Timestamp, time.Second)
}

func eventTime(at *larkcalendar.TimeInfo) records.Value {
	instant := eventInstant(at)
	switch {
	case instant.IsZero():
		return records.Value{Kind: records.Unread}
	case value(at.Date) != "":
		return records.DayOf(instant)
	}
	return records.TimeOf(instant.In(zoneNamed(cmp.Or(value(at.Timezone), defaultEventZone))))
}

// eventEnd gives an all-day event's last day. The service gives the day after it.
func eventEnd(event *larkcalendar.CalendarEvent) records.Value {
	end := eventTime(event.EndTime)
	if end.Kind != records.Day {
		return end
	}
	lastDay := eventInstant(event.EndTime).AddDate(0, 0, -1)
	if lastDay.Before(eventInstant(event.StartTime)) {
		return end // it was made to end on the day that it starts
	}
	return records.DayOf(lastDay)
}
