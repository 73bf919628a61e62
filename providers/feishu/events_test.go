package feishu

import (
	"fmt"
	"testing"
	"time"

	"github.com/acceptcheck/acceptcheck/providers"
)

const (
	eventURL = "https://applink.feishu.cn/client/calendar/event/detail?key=e&originalTime=0"
	meeting  = `"event_id":"e_0","summary":"Review",
		"start_time":{"timestamp":"1772690400","timezone":"Asia/Tokyo"},"end_time":{"timestamp":"1772694000"}`
)

// inCalendars serves each path under both the main calendar and one with an id.
func inCalendars(answers stub) stub {
	served := stub{}
	for path, answer := range answers {
		served["calendar/v4/calendars/primary/events"+path] = answer
		served["calendar/v4/calendars/Team/events"+path] = answer
	}
	return served
}

func eventWith(fields string) answerer { return data(`{"event":{` + fields + `}}`) }

var anEvent = inCalendars(stub{"": items("{" + meeting + "}"), "/e_0": eventWith(meeting), "/e_0/attendees": items("")})

func TestEventIsARow(t *testing.T) {
	invited := anEvent.with(inCalendars(stub{
		"/e_0/attendees": items(`{"type":"user","user_id":"ou_a","display_name":"Ana","rsvp_status":"decline"},
			{"type":"user","user_id":"ou_gone","rsvp_status":"removed"},{"type":"resource","room_id":"omm_taken","rsvp_status":"decline"},
			{"type":"third_party","third_party_email":"x@example.com"},{"type":"chat","chat_id":"oc_team","attendee_id":"c"}`),
		"/e_0/attendees/c/chat_members": items(`{"open_id":"ou_b"},{"open_id":"ou_left","rsvp_status":"removed"}`),
	}))
	found, err := invited.read(t, eventURL, "", allRows)
	expectCells(t, found, err, map[string]string{
		"title": "text Review", "start": "time 2026-03-05T15:00:00+09:00", "end": "time 2026-03-05T15:00:00+08:00",
		"attendees": "list Ana, x@example.com, oc_team, ou_b",
	})
}

func TestAllDayEventEndsOnItsLastDay(t *testing.T) {
	for given, want := range map[string]string{"2026-03-07": "2026-03-06", "2026-03-05": "2026-03-05"} {
		allDay := eventWith(fmt.Sprintf(`"event_id":"e_0","start_time":{"date":"2026-03-05"},"end_time":{"date":%q}`, given))
		found, err := anEvent.with(inCalendars(stub{"/e_0": allDay, "/e_0/attendees": refusal(194001)})).read(t, eventURL, "", allRows)
		expectCells(t, found, err, map[string]string{"start": "day 2026-03-05", "end": "day " + want, "attendees": "unread"})
	}
}

func TestEventIsMissingOnlyIfThatIsCertain(t *testing.T) {
	const main = "feishu:events/primary"
	one := providers.RecordsWant{IDs: []string{"e_0"}}
	event, unknown, deleted := eventWith(meeting), refusal(193001), refusal(193003)
	answers := func(answer answerer) stub { return inCalendars(stub{"/e_0": answer}) }
	anEvent.run(t, "feishu:events/Team", map[string]recordsCase{
		"cancelled":              {changes: answers(eventWith(meeting + `,"status":"cancelled"`)), ask: one, want: "e_0:not_found"},
		"not in its calendar":    {changes: answers(unknown), ask: one, want: "e_0:not_found"},
		"no such calendar":       {changes: answers(refusal(191000)), ask: one, want: "e_0:denied+user"},
		"the app has no bot":     {changes: answers(refusal(190007)), ask: one, want: "e_0:refused"},
		"attendees in an outage": {changes: inCalendars(stub{"/e_0/attendees": data("null")}), ask: one, want: "e_0:outage"},
		"deleted from the app's": {address: main, changes: answers(deleted), ask: one, want: "e_0:not_found"},
		"not in the app's":       {address: main, changes: answers(unknown), ask: one, want: "e_0:denied+user"},
		"in neither":             {address: main, changes: answers(unknown), token: userToken, ask: one, want: "e_0:denied"},
		"in the user's":          {address: main, changes: answers(byIdentity(unknown, event)), token: userToken, ask: one, want: "e_0"},
		"a guest deleted a copy": {address: main, changes: answers(byIdentity(event, deleted)), token: userToken, ask: one, want: "e_0"},
		"deleted by the app": {
			address: main, changes: answers(byIdentity(deleted, unknown)), token: userToken, ask: one, want: "e_0:not_found",
		},
		"listed, and then denied": {changes: answers(refusal(193002)), ask: allRows, want: "error:denied+user"},
	})
}

func TestListingOfACalendar(t *testing.T) {
	const main = "feishu:events/primary"
	around := func(day int) providers.RecordsWant {
		at := time.Date(2026, time.March, day, 0, 0, 0, 0, time.UTC)
		return providers.RecordsWant{All: true, From: at, Until: at}
	}
	listed := items("{" + meeting + "}")
	emptyPage, noList := data(`{"has_more":true,"page_token":"2","items":[]}`), data(`{"has_more":true,"page_token":"2"}`)
	lists := func(answer answerer) stub { return inCalendars(stub{"": answer}) }
	anEvent.run(t, "feishu:events/Team", map[string]recordsCase{
		"that day":                     {ask: around(5), want: "e_0"},
		"days before":                  {ask: around(2)},
		"days after":                   {ask: around(8)},
		"on page two":                  {changes: lists(byPage(emptyPage, listed)), ask: around(5), want: "e_0"},
		"page one lost its list":       {changes: lists(byPage(noList, listed)), ask: around(5), want: "error:inconsistent"},
		"cancelled":                    {changes: lists(items(`{"event_id":"e_0","status":"cancelled"}`)), ask: around(5)},
		"only the app":                 {address: main, ask: around(5), want: "e_0 others:denied+user"},
		"the app made it":              {address: "feishu:events/bot", ask: around(2)},
		"the user made it":             {address: "feishu:events/user", token: userToken, ask: around(2)},
		"the user, with no token":      {address: "feishu:events/user", ask: around(2), want: "others:denied+user"},
		"it has the run's other event": {address: main, ask: providers.RecordsWant{All: true, IDs: []string{"e_0"}}, want: "e_0"},
		"app and user":                 {address: main, token: userToken, ask: around(5), want: "e_0"},
		"one of the two fails": {
			address: main, changes: lists(byIdentity(refusal(190007), listed)), token: userToken, ask: around(5), want: "e_0 others:refused",
		},
	})
}
