# Any tool that no other entry matches. Its effect is guessed from its name, or from what a general tool was asked to do.
# docs/tools.md explains the keys.

tools:
  - name: "*"
    when: args.method=GET|HEAD|POST|PUT|PATCH|DELETE
    request:
      method: args.method
      url: [args.url, args.uri, args.endpoint, args.path]
      query: [args.params, args.query]
      body: [args.body, args.json, args.data]
  - {name: ["*graphql*", "*sql*", "*query*", "*database*"], when: [args.sql, args.query], code: [args.sql, args.query]}
  - {name: "*", when: [args.sql, args.query~mutation*], code: [args.sql, args.query]}
  - {name: ["*python*", "*code*", "*script*"], when: args.code, code: args.code}

  # These count only for a send or a share.
  - name: "*"
    chat: [args.chat_id, args.chatId, args.channel_id, args.channel]
    who: [args.to, args.target, args.recipient, args.email, args.user_id, args.to.0, args.recipients.0]
    message: [result.message_id, result.messageId, result.ts]
    reply_to: args.thread_ts
    content: [args.text, args.message, args.markdown, args.content, args.body, args.html]
