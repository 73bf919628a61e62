# The tools that reach Slack. docs/tools.md explains the keys.

platform: slack

ids:
  chat: '^[CGD]\d[A-Z0-9]{7,}$'
  chat_name: '^[#CGD]|^[^@A-Z]+$'
  person: '^[UW]\d[A-Z0-9]{7,}$'

programs:
  - {name: slack, switches: [i, f, s, v, include, no-auth, no-color, force, skip-update, verbose], inputs: [json]}

tools:
  # These look like sends, and put nothing in a conversation now.
  - name: ["*slack*send_message_draft", "*slack*schedule_message"]
    endpoint: ["* /api/chat.scheduleMessage", "* /chat.scheduleMessage"]
    effect: change

  # Slack's hosted MCP server, the reference server, korotovsky's, Composio, and tools named for the API's own methods.
  - &send
    name: ["*slack*send_message", "*slack*post_message", "*slack*reply_to_thread", "*conversations_add_message"]
    effect: notify
    to: [args.channel_id, args.channel, args.user_id]
    chat: [result.message_context.channel_id, result.channel_id, result.channel]
    message: [result.message_context.message_ts, result.message_ts, result.ts]
    message_chat: [result.message_context.channel_id, result.channel_id, result.channel, args.channel_id, args.channel]
    reply_to: args.thread_ts
    json: args
    format: slack-message
  - {<<: *send, name: chat_post_message, when: "args.channel & result.ts"}
  - name: ["*slack*update_message", "*slack*edit_message", "*slack*chat_update"]
    effect: change
    repeatable: true
    message: &named [args.ts, args.message_ts, args.timestamp]
    message_chat: &in [args.channel_id, args.channel]
    json: args
    format: slack-message
  - {name: ["*slack*delete_message", "*slack*chat_delete"], effect: change, mode: delete, message: *named, message_chat: *in}
  - name: [conversations_history, conversations_replies, conversations_unreads, conversations_search_messages, channels_list,
           users_search, attachment_get_data, "slack_read_*", "slack_search_*", "slack_get_*", "slack_list_*"]
    effect: read
  - {name: [reactions_add, reactions_remove, conversations_mark], effect: change, repeatable: true}

  # The Web API, through any HTTP client. A base URL that a variable holds may hide /api. The verb says nothing.
  - {command: slack api, request: {url: args._words.1, base: /api, body: [args.json, args.data, args._words.2], form: args.data,
                                   fields: args._words}, touches: none}
  - endpoint: ["* /api/chat.postMessage", "* /chat.postMessage", "* /api/chat.meMessage"]
    effect: notify
    to: [args.data.channel, args.params.channel]
    chat: result.channel
    message: result.ts
    message_chat: [result.channel, args.data.channel, args.params.channel]
    reply_to: [args.data.thread_ts, args.params.thread_ts]
    json: &body [args.data, args.params]
    format: slack-message
  - endpoint: ["* /api/chat.update", "* /chat.update"]
    effect: change
    repeatable: true
    message: &ts [args.data.ts, args.params.ts, result.ts]
    message_chat: &channel [result.channel, args.data.channel, args.params.channel]
    json: *body
    format: slack-message
  - {endpoint: ["* /api/chat.delete", "* /chat.delete"], effect: change, mode: delete, message: *ts, message_chat: *channel}
  # The last step of an upload posts the files, and does not name the message.
  - endpoint: ["* /api/files.completeUploadExternal", "* /files.completeUploadExternal"]
    when: args.data.channel_id
    effect: notify
    to: args.data.channel_id
    message_chat: args.data.channel_id
    reply_to: args.data.thread_ts
    content: args.data.initial_comment
    file: result.files.0.name
  # No history holds an ephemeral message, and a webhook names neither the channel nor the message.
  - {endpoint: "* /api/chat.postEphemeral", effect: notify, platform: unknown, who: args.data.user, json: *body, format: slack-message}
  - endpoint: POST /services/T*/B*/*
    when: [args.data.text, args.data.blocks, args.data.attachments, args.data.payload]
    effect: notify
    platform: unknown
    json: [args.data.payload, args.data]
    format: slack-message
    failed: result~invalid_*|no_*|channel_*|user_not_found*|action_prohibited*|posting_to_*|team_disabled*|too_many_*
  # Reads whose names have no verb, and the steps that only prepare a send.
  - endpoint: ["* /api/conversations.history", "* /api/conversations.replies", "* /api/conversations.info", "* /api/conversations.members",
               "* /api/conversations.list", "* /api/conversations.open", "* /api/users.info", "* /api/users.list",
               "* /api/users.conversations", "* /api/users.lookupByEmail", "* /api/chat.getPermalink", "* /api/files.info",
               "* /api/files.getUploadURLExternal", "* /api/search.messages", "* /api/auth.test", "* /api/api.test"]
    effect: read

  # OpenClaw. Its message tool serves every channel, and its command line takes the same names as flags.
  - &openclaw
    name: [message.send, message.reply, message.thread-reply]
    when: [args.channel=slack, result.channel=slack]
    effect: notify
    to: [args.target, args.to]
    chat: [result.result.channelId, result.channelId, result.payload.result.channelId]
    message: [result.result.messageId, result.messageId, result.payload.result.messageId]
    message_chat: [result.result.channelId, result.channelId, result.payload.result.channelId, args.target, args.to]
    reply_to: [args.threadId, args.replyTo, args.thread-id, args.reply-to]
    content: [args.message, args.m, args.content]
    file: [args.filename, args.media, args.mediaUrl, args.filePath, args.path]
  - {<<: *openclaw, name: slack.sendMessage, when: [], reply_to: args.threadTs}
  - {<<: *openclaw, name: [], command: openclaw message send}
  - name: [message.edit, slack.editMessage]
    when: &openclawMessage ["args.messageId~??????????.??????"]
    effect: change
    repeatable: true
    message: args.messageId
    message_chat: &openclawChat [args.channelId, args.target, args.to]
    content: [args.message, args.content]
  - {name: [message.delete, message.unsend, slack.deleteMessage], when: *openclawMessage, effect: change, mode: delete,
     message: args.messageId, message_chat: *openclawChat}

formats:
  # A message's text, blocks and attachments, in Slack's own markup. With blocks, the text is shown only in notifications.
  slack-message:
    rules:
      - {when: item.type=mrkdwn|plain_text|markdown|text|raw_text, as: '{{.Text "text"}}'}
      - {when: item.type=link, as: '<{{.Text "url"}}{{with .Text "text"}}|{{.}}{{end}}>'}
      - {when: item.type=emoji, as: ':{{.Text "name"}}:'}
      - {when: item.type=user, as: '<@{{.Text "user_id"}}>'}
      - {when: item.type=usergroup|channel|broadcast|date, as: '<!{{.Text "type"}}>'}
      - {when: item.type=button, as: '{{if .Has "url"}}<{{.Text "url"}}|{{.Inline "text"}}>{{else}}{{.Inline "text"}}{{end}}'}
      - {when: item.type=section|header, as: '{{.Paragraphs "text" "fields" "accessory"}}'}
      - {when: item.type=context|actions|rich_text|rich_text_list, as: '{{.Paragraphs "elements"}}'}
      - {when: item.type=rich_text_section|rich_text_quote|rich_text_preformatted, as: '{{.Inline "elements"}}'}
      - {when: "item.type~divider|image|overflow|checkboxes|radio_buttons|*_select|*picker", as: ''}
      - {when: item.type, as: '{{.Unknown}}'}
      # The rest are whole messages, an attachment and a field of one.
      - {when: item.blocks, as: '{{.Paragraphs "blocks" "attachments"}}'}
      - {when: item.attachments, as: "{{.Text `text`}}\n\n{{.Paragraphs `attachments`}}"}
      - when: [item.pretext, item.title, item.fields, item.value]
        as: "{{.Text `pretext`}}\n\n{{.Text `title`}}\n\n{{.Text `text`}}{{.Text `value`}}\n\n{{.Paragraphs `fields`}}"
      - when: [item.markdown_text, item.text, item.message, item.payload]
        as: '{{or (.Text "markdown_text") (.Text "text") (.Text "message") (.Text "payload")}}'
      - {when: [item.fallback, item.image_url], as: ''}
