package feishu

import (
	"context"
	"slices"

	larkcalendar "github.com/larksuite/oapi-sdk-go/v3/service/calendar/v4"

	"github.com/acceptcheck/acceptcheck/internal/records"
)

const (
	attendeesPath    = eventsPath + "/:event/attendees"
	attendeesPerPage = 100
	// removed is the reply of somebody who is no longer invited. The service goes on listing them.
	removed = "removed"
)

// attendees lists who and what is invited to an event: people, rooms, and chats together with the people in them.
func (c *client) attendees(ctx context.Context, calendar, event string) (records.Value, error) {
	all, err := list[larkcalendar.CalendarEventAttendee](ctx, c, listing{
		path: attendeesPath, ids: []string{calendar, event}, pageSize: attendeesPerPage,
	})
	if err != nil {
		return records.Value{}, err
	}
	all = slices.DeleteFunc(all, isUninvited)
	invited := convert(all, func(a *larkcalendar.CalendarEventAttendee) records.Value {
		return records.PersonOf(value(a.DisplayName), value(a.UserId), value(a.ChatId), value(a.RoomId), value(a.ThirdPartyEmail))
	})
	for _, attendee := range all {
		if value(attendee.Type) != "chat" {
			continue
		}
		members, err := c.invitedThroughChat(ctx, calendar, event, value(attendee.AttendeeId))
		if err != nil {
			return records.Value{}, err
		}
		invited = append(invited, members...)
	}
	return records.ListOf(invited...), nil
}

// isUninvited counts a person who declined as invited. A room declines when the booking fails.
func isUninvited(attendee *larkcalendar.CalendarEventAttendee) bool {
	reply := value(attendee.RsvpStatus)
	isRoom := value(attendee.Type) == "resource"
	return reply == removed || (isRoom && reply == "decline")
}

// invitedThroughChat gives one unread value for members that the identity may not list.
func (c *client) invitedThroughChat(ctx context.Context, calendar, event, attendee string) (people []records.Value, err error) {
	members, err := list[larkcalendar.CalendarEventAttendeeChatMember](ctx, c, listing{
		path: attendeesPath + "/:attendee/chat_members", ids: []string{calendar, event, attendee}, pageSize: attendeesPerPage,
	})
	if err != nil && !problemOf(err).Passing() {
		return []records.Value{{Kind: records.Unread}}, nil
	}
	for _, member := range members {
		if value(member.RsvpStatus) != removed {
			people = append(people, records.PersonOf(value(member.DisplayName), value(member.OpenId)))
		}
	}
	return people, err
}
