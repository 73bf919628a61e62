# The tools that write the events of Feishu's calendars. docs/tools.md explains the keys.

platform: feishu

tools:
  # lark-cli's shortcuts. They make no all-day event of a bare date, but a time in the zone of their machine.
  - command: lark-cli calendar +create
    <<: &cli {format: feishu-event, failed: result.code!=0}
    records:
      operation: add
      in: &calendar
        - "feishu:events/{{args.calendar-id|args.path.calendar_id|args.params.calendar_id|args.calendar_id|result._debug.calendar_id}}"
        - "feishu:events/{{result.identity}}" # lark-cli says whose main calendar it took: bot or user
        - "feishu:events/primary"
      id: result.event_id
      set:
        <<: &flags
          title: args.summary
          # Later versions render Markdown and links.
          description: [{when: "args.description~*[*#>`~[]*|*://*|- *|*\n- *|1. *|*\n1. *|*---*", as: untold}, args.description]
          start: [{when: "args.start~????-??-??", as: untold}, {from: args.start, as: time}]
          end: [{when: "args.end~????-??-??", as: untold}, {from: args.end, as: time}]
        attendees: {from: args.attendee-ids, as: list}
  - command: lark-cli calendar +update
    <<: *cli
    records:
      - when: [args.summary~*, args.description~*, args.start, args.end, args.remove-attendee-ids]
        operation: update
        in: *calendar
        id: &event [args.event-id, args.path.event_id, args.params.event_id, args.event_id]
        set: {<<: *flags, attendees: {from: args.remove-attendee-ids, as: untold}}
        continues: true
      - {when: args.add-attendee-ids, operation: extend, in: *calendar, id: *event,
         set: {attendees: {from: args.add-attendee-ids, as: list}}}

  # The API, as any HTTP client, lark-cli's generated commands and lark-openapi-mcp call it.
  - name: "*calendar_v4_calendarEvent_create"
    command: lark-cli calendar events create
    endpoint: POST /open-apis/calendar/v4/calendars/{calendar_id}/events
    <<: *cli
    key: args.params.idempotency_key
    expects: result.event.event_id
    records:
      operation: add
      in: *calendar
      rows: args.data
      id: result.event.event_id
      set: &fields
        title: item.summary
        description: item.description
        location: item.location
        start: [{when: item.start_time.date, from: item.start_time.date, as: day}, item.start_time]
        # The API ends an all-day event on the day after its last.
        end: [{when: item.end_time.date, from: item.end_time.date, as: day_before}, item.end_time]
  - name: "*calendar_v4_calendarEvent_patch"
    command: lark-cli calendar events patch
    endpoint: PATCH /open-apis/calendar/v4/calendars/{calendar_id}/events/{event_id}
    <<: *cli
    expects: result.event
    records: {operation: update, in: *calendar, id: *event, rows: args.data, set: *fields}
  - name: "*calendar_v4_calendarEvent_delete"
    command: [lark-cli calendar events delete, lark-cli calendar +delete]
    endpoint: DELETE /open-apis/calendar/v4/calendars/{calendar_id}/events/{event_id}
    <<: *cli
    records: &delete {operation: delete, in: *calendar, id: *event}
  - name: "*calendar_v4_calendarEventAttendee_create"
    command: lark-cli calendar event.attendees create
    endpoint: POST /open-apis/calendar/v4/calendars/{calendar_id}/events/{event_id}/attendees
    <<: *cli
    expects: result.attendees
    records: {operation: extend, in: *calendar, id: *event, rows: args.data, set: {attendees: item.attendees}}
  - name: "*calendar_v4_calendarEventAttendee_batchDelete"
    command: lark-cli calendar event.attendees batch_delete
    endpoint: POST /open-apis/calendar/v4/calendars/{calendar_id}/events/{event_id}/attendees/batch_delete
    <<: *cli
    records: &uninvite {operation: update, in: *calendar, id: *event, set: {attendees: {as: untold}}}
  - name: "*calendar_v4_calendar_delete"
    command: lark-cli calendar calendars delete
    endpoint: DELETE /open-apis/calendar/v4/calendars/{calendar_id}
    <<: *cli
    records: {operation: drop, in: "feishu:events/{{args.path.calendar_id|args.params.calendar_id|args.calendar-id}}"}

  # openclaw-lark. It answers with an error beside an event that it made with nobody invited.
  - name: feishu_calendar_event.create
    <<: &plugin
      format: feishu-event
      failed: [result.awaiting_authorization, result.awaiting_app_authorization,
               result.status=awaiting_authorization|awaiting_app_authorization]
    succeeded: result.event.event_id
    expects: result.event.event_id
    records:
      operation: add
      in: *calendar
      id: result.event.event_id
      set:
        <<: &arguments
          title: args.summary
          description: args.description
          location: args.location
          start: {from: args.start_time, as: time}
          end: {from: args.end_time, as: time}
        attendees: {from: [args.attendees.#.id, args.user_open_id], as: list}
  - {name: feishu_calendar_event.patch, <<: *plugin, records: {operation: update, in: *calendar, id: *event, set: *arguments}}
  - {name: feishu_calendar_event.delete, <<: *plugin, records: *delete}
  - name: feishu_calendar_event_attendee.create
    <<: *plugin
    records: {operation: extend, in: *calendar, id: *event, set: {attendees: {from: args.attendees.#.attendee_id, as: list}}}
  - {name: feishu_calendar_event_attendee.batch_delete, <<: *plugin, records: *uninvite}

formats:
  feishu-event:
    values:
      # People are read back by their open ids.
      - {when: item.user_id & args.params.user_id_type!=open_id, as: untold}
      - {when: item.type=chat, from: item.chat_id}
      - {when: item.type=resource, from: item.room_id}
      - {when: item.type=third_party, from: item.third_party_email}
      - {from: [item.user_id, item.name]}
      - {from: item.timestamp, as: time}
