package feishu

import (
	"cmp"
	"context"
	"time"

	larkcalendar "github.com/larksuite/oapi-sdk-go/v3/service/calendar/v4"

	"github.com/acceptcheck/acceptcheck/internal/evidence"
	"github.com/acceptcheck/acceptcheck/internal/records"
)

// defaultEventZone is what the service takes for an event that names no zone.
const defaultEventZone = "Asia/Shanghai"

var eventFields = []records.Field{
	{Name: fieldTitle, Type: records.Text},
	{Name: fieldStart, Type: records.Time},
	{Name: fieldEnd, Type: records.Time},
	{Name: fieldAttendees, Type: records.Person, Grows: true},
	{Name: fieldDescription, Type: records.Text},
	{Name: fieldLocation, Type: records.Text},
}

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
