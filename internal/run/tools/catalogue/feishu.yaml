# The tools that reach Feishu. docs/tools.md explains the keys.

platform: feishu

ids:
  document: '^[0-9A-Za-z]{20,40}$'
  document_link: '^https?://[^/@]+/(?:docx|wiki)/([0-9A-Za-z]{20,40})/?(?:[?#]|$)'
  chat: '^oc_'
  person: '^o[un]_'
  message: '^om_'
  upload: '^(?:file|img)_'

programs:
  - {name: lark-cli, packages: ["@larksuite/cli"], inputs: [markdown, content, data, params, json], network_exits: [4]}

tools:
  # lark-cli. The first generation has --markdown and --mode, the second --content and --command.
  # The names are those that saved output is given.
  - command: lark-cli docs +create
    name: lark-cli docs +create
    effect: create
    document: [result.doc_id, result.document.document_id, result.document_id, result.doc_url, result.document.url]
    title: args.title
    parent: [args.folder-token, args.wiki-node, args.parent-token]
    content: [args.markdown, args.content]
    grant: &grant
      granted: result.permission_grant.status=granted
      failed: result.permission_grant.status=failed
      who: result.permission_grant.user_open_id
    failed: result.result=failed
    running: &docTask [result.status=running|pending|processing, "result.task_id & !result.doc_id & !result.success & !result.status"]
  - command: lark-cli docs +update
    name: lark-cli docs +update
    effect: write
    document: [args.doc, result.doc_id]
    title: args.new-title
    append_when: [args.mode=append, args.command=append, args.command=block_insert_after & args.block-id=-1]
    replace_when: [args.mode=overwrite, args.command=overwrite]
    content: [args.markdown, args.content]
    failed: [result.result=failed|partial_success, result.success=false]
    running: *docTask
  - {command: lark-cli docs +media-insert, effect: write, document: [args.doc, result.document_id]}
  - {command: lark-cli docs +fetch, name: lark-cli docs +fetch, effect: read, document: [args.doc, result.doc_id, result.document.document_id]}
  - command: lark-cli drive +import
    when: args.type=docx
    effect: create
    document: [result.token, result.url]
    title: args.name
    parent: args.folder-token
    lossy: args.file
    grant: *grant
    running: result.ready=false
  - command: lark-cli wiki +node-create
    when: ["!args.obj-type & !args.origin-node-token", "args.obj-type=docx & !args.origin-node-token"]
    effect: create
    document: result.obj_token
    title: args.title
    parent: args.parent-node-token
    grant: *grant
  - command: [lark-cli im +messages-send, lark-cli im +messages-reply]
    name: lark-cli im +messages-send
    effect: notify
    who: args.user-id
    chat: [args.chat-id, result.chat_id]
    message: result.message_id
    key: args.idempotency-key
    content: [args.text, args.markdown]
    json: args.content
    format: feishu-message
    file: [args.file, args.video]
    failed: &code result.code!=0
  - {command: lark-cli drive +delete, effect: change, mode: delete, document: args.file-token, failed: *code}
  - {command: lark-cli drive +member-add, effect: share, document: [args.token, args._], who: [args.member-id, result.member.member_id], failed: *code}
  - command: lark-cli api
    request: {method: args._words.1, url: args._words.2, base: /open-apis, query: args.params, body: args.data}
    failed: *code
  # Commands whose verbs say too little, or the wrong thing.
  - command: [lark-cli schema, lark-cli help, lark-cli doctor, lark-cli auth status, lark-cli auth scopes, lark-cli calendar +agenda,
              lark-cli calendar +freebusy, lark-cli calendar +suggestion, lark-cli calendar calendars primary, lark-cli drive +task_result,
              lark-cli drive permission.members auth, lark-cli sheets +info, lark-cli okr +cycle-detail, lark-cli vc +notes,
              lark-cli vc +recording, lark-cli mail +message, lark-cli mail +messages, lark-cli mail +thread, lark-cli mail +triage,
              lark-cli mail +signature, lark-cli mail +watch, lark-cli event +subscribe]
    effect: read
    failed: *code
  - {command: [lark-cli auth, lark-cli config, lark-cli profile, lark-cli update, lark-cli * +export, lark-cli * +*download], effect: local}
  - command: [lark-cli task +followers, lark-cli task +reminder, lark-cli task +tasklist-members, lark-cli base +dashboard-arrange,
              lark-cli sheets +unmerge-cells]
    effect: change
    failed: *code

  # The open API, as lark-cli api, lark-cli's generated commands, lark-openapi-mcp and any HTTP client call it.
  # lark-openapi-mcp does not look at the code in a response.
  - name: ["*im_v1_message_create", "*im_v1_message_reply"]
    endpoint: [POST /open-apis/im/v1/messages, POST /open-apis/im/v1/messages/*/reply]
    effect: notify
    to: args.data.receive_id
    chat: result.chat_id
    message: result.message_id
    key: args.data.uuid
    json: args.data.content
    format: feishu-message
    failed: *code
  - name: "*im_v1_message_forward"
    command: lark-cli im messages forward
    endpoint: POST /open-apis/im/v1/messages/*/forward
    effect: notify
    to: args.data.receive_id
    chat: result.chat_id
    message: result.message_id
    key: args.params.uuid
    failed: *code
  - name: "*im_v1_message_delete"
    command: lark-cli im messages delete
    endpoint: DELETE /open-apis/im/v1/messages/{message_id}
    effect: change
    mode: delete
    message: [args.path.message_id, args.params.message_id]
    failed: *code
  - name: ["*im_v1_message_update", "*im_v1_message_patch"]
    endpoint: ["PUT /open-apis/im/v1/messages/{message_id}", "PATCH /open-apis/im/v1/messages/{message_id}"]
    effect: change
    repeatable: true
    message: args.path.message_id
    failed: *code
  - name: "*drive_v1_permissionMember_create"
    command: lark-cli drive permission.members create
    endpoint: POST /open-apis/drive/*/permissions/{token}/members
    effect: share
    document: [args.path.token, args.params.token, args.token]
    who: [args.data.member_id, result.member.member_id]
    failed: *code
  - name: "*drive_v1_file_delete"
    endpoint: DELETE /open-apis/drive/v1/files/{file_token}
    effect: change
    mode: delete
    document: args.path.file_token
    failed: *code
  - name: "*docx_v1_document_create"
    endpoint: POST /open-apis/docx/v1/documents
    effect: create
    document: result.document.document_id
    title: args.data.title
    parent: args.data.folder_token
    failed: *code
  - {name: "*docx_v1_document_convert", endpoint: POST /open-apis/docx/v1/documents/blocks/convert, effect: read, failed: *code}
  - name: ["*docx_v1_document*get", "*docx_v1_document*list", "*docx_v1_document_rawContent"]
    endpoint: ["GET /open-apis/docx/v1/documents/{document_id}", "GET /open-apis/docx/v1/documents/{document_id}/*",
               "GET /open-apis/docx/v1/documents/{document_id}/blocks/*", "GET /open-apis/docx/v1/documents/{document_id}/blocks/*/*"]
    effect: read
    document: args.path.document_id
    failed: *code
  - name: "*docx_v1_documentBlock*"
    endpoint: ["* /open-apis/docx/v1/documents/{document_id}/blocks/*", "* /open-apis/docx/v1/documents/{document_id}/blocks/*/*"]
    effect: write
    document: args.path.document_id
    key: args.params.client_token
    failed: *code
  # An import that lark-openapi-mcp gave up on may still finish.
  - name: "*docx_builtin_import"
    effect: create
    document: [result.result.token, result.result.url]
    title: args.data.file_name
    content: args.data.markdown
    failed: [*code, result.result.job_status!=0|1|2, "result.msg & !result.result"]
    running: result.result.job_status=1|2
    unanswered: ["result.msg=Document import failed, please try again later", "result=Document import failed, please try again later"]

  # Any other command of lark-cli goes by its verbs.
  - {command: lark-cli, failed: *code}

  # OpenClaw. Some versions drop the content of a create: it still counts as intended.
  - name: [feishu_doc.create, feishu_doc.create_and_write, feishu_doc.create_with_content]
    effect: create
    document: [result.document_id, result.url]
    title: args.title
    parent: args.folder_token
    content: args.content
    grant:
      granted: result.requester_permission_added=true
      failed: result.requester_permission_added=false & !result.requester_permission_skipped_reason
      who: result.requester_open_id
  - {name: [feishu_doc.read, feishu_doc.list_*, feishu_doc.get_*], effect: read, document: args.doc_token}
  - {name: [feishu_doc.*comment*, feishu_doc_comments]}
  - name: feishu_doc
    when: args.doc_token
    effect: write
    document: args.doc_token
    append_when: args.action=append
    replace_when: args.action=write
    content: args.content
  - {name: feishu_perm.add, effect: share, document: args.token, who: [args.member_id, result.member.member_id]}
  - {name: feishu_perm.remove, effect: change}
  - {name: feishu_drive.delete, effect: change, mode: delete, document: args.file_token}
  # Its message tool serves every channel. It sends a text and a file as two messages, and names only the last.
  - {name: message.send, when: [args.channel!=feishu|lark, result.channel!=feishu|lark], effect: notify, platform: unknown,
     to: [args.target, args.to], content: args.message}
  - name: [message.send, message.reply, message.thread-reply]
    when: [args.channel=feishu|lark, result.channel=feishu|lark, "args.target~*oc_*|*ou_*", "args.to~*oc_*|*ou_*",
           "result.result.messageId~om_*", "result.messageId~om_*"]
    effect: notify
    to: [args.target, args.to]
    chat: [result.result.chatId, result.chatId]
    message: [result.result.messageId, result.messageId]
    content: args.message
    json: args.card
    format: feishu-message
    file: [args.filename, args.media, args.filePath, args.path]
    lossy: [args.message & args.media, args.message & args.filePath, args.message & args.path, args.message & args.card]
  - {name: [message.delete, message.unsend], when: "args.messageId~om_*", effect: change, mode: delete, message: args.messageId}

  # openclaw-lark. A call with a task_id asks after an earlier one.
  - {name: [feishu_create_doc, feishu_update_doc], when: args.task_id, effect: read, task: args.task_id}
  - name: feishu_create_doc
    effect: create
    document: [result.doc_id, result.result.doc_id, result.doc_url]
    title: args.title
    parent: [args.folder_token, args.wiki_node]
    content: args.markdown
    failed: &refused [result.awaiting_authorization, result.awaiting_app_authorization, result.status=failed|awaiting_authorization|awaiting_app_authorization]
    running: *docTask
    task: result.task_id
  - name: feishu_update_doc
    effect: write
    document: [args.doc_id, result.doc_id]
    title: args.new_title
    append_when: args.mode=append
    replace_when: args.mode=overwrite
    content: args.markdown
    failed: *refused
    running: *docTask
    task: result.task_id
  - {name: feishu_doc_media.insert, effect: write, document: args.doc_id, failed: *refused}
  - {name: feishu_fetch_doc, effect: read, document: args.doc_id, failed: *refused}
  - name: [feishu_im_user_message.send, feishu_im_user_message.reply]
    effect: notify
    to: args.receive_id
    chat: result.chat_id
    message: result.message_id
    key: args.uuid
    json: args.content
    format: feishu-message
    failed: *refused
  - {name: feishu_drive_file.delete, effect: change, mode: delete, document: args.file_token, failed: *refused}
  - name: [feishu_sheet.info, feishu_calendar_calendar.primary, feishu_calendar_event.instances, feishu_chat_members, "feishu_task_*.tasks",
           feishu_app_scopes, feishu_ask_user_question]
    effect: read
    failed: *refused
  - {name: ["feishu_oauth*", feishu_sheet.export, feishu_im_bot_image], effect: local, failed: *refused}

  # OpenConnector. It reports a Feishu timeout as a provider_error, like any other failure on the way.
  - name: feishu*.create_document
    effect: create
    document: [result.document.document_id, result.document.url]
    title: args.title
    parent: args.parentToken
    content: args.content
    unanswered: &lost result.error.code=provider_error|execution_cancelled|internal_error
  - name: feishu*.update_document
    effect: write
    document: args.documentId
    append_when: [args.command=append, args.command=insert_after & args.blockId=-1]
    replace_when: args.command=overwrite
    content: args.content
    failed: result.document.result=failed|partial_success
    unanswered: *lost
  - {name: feishu*.revert_document, effect: write, document: args.documentId, unanswered: *lost}
  - {name: feishu*.fetch_document, effect: read, document: args.documentId}
  # A custom bot posts to a webhook, which names neither the chat nor the message.
  - {name: feishu_custom_bot.send_*, effect: notify, platform: unknown, content: [args.text, args.markdown], unanswered: *lost}
  - name: feishu*.send_*_message
    effect: notify
    to: args.receiveId
    chat: result.chatId
    message: result.messageId
    key: args.idempotencyKey
    content: [args.text, args.markdown]
    json: args.rawContent
    format: feishu-message
    file: args.fileName
    unanswered: *lost
  - {name: feishu*.delete_drive_item, effect: change, mode: delete, document: args.fileToken, unanswered: *lost}
  - {name: feishu*.add_drive_permission, effect: share, document: args.token, who: args.memberId, unanswered: *lost}

  # Any other Feishu tool.
  - {name: feishu*, failed: *refused, unanswered: *lost}

formats:
  # The content of a text, post or card message, as Markdown.
  feishu-message:
    rules:
      - {when: item.tag=text|md, as: '{{.Text "text"}}'}
      - {when: item.tag=a, as: '[{{.Text "text"}}]({{.Text "href"}})'}
      - {when: item.tag=at, as: '<at user_id="{{.XML "user_id"}}">{{.XML "user_name"}}</at>'}
      - {when: item.tag=code_block, as: "```\n{{.Text `text`}}\n```"}
      - {when: item.tag=img|media|emotion|hr|standard_icon|custom_icon, as: ''}
      - {when: item.tag=markdown|lark_md|plain_text, as: '{{.Text "content"}}'}
      - {when: item.tag=div, as: '{{.Paragraphs "text" "fields.#.text" "extra"}}'}
      - {when: item.tag=action|note|column_set|column, as: '{{.Paragraphs "actions" "columns" "elements"}}'}
      - {when: item.tag=collapsible_panel, as: '{{.Paragraphs "header.title" "elements"}}'}
      - when: item.tag=button
        as: >-
          {{$link := or (.Text "url") (.Text "multi_url.url") (.Text `behaviors.#(type=="open_url").default_url`)}}
          {{- if $link}}[{{.Inline "text"}}]({{$link}}){{else}}{{.Inline "text"}}{{end}}
      # The rest are whole bodies. Of a post in several languages, nobody knows which one is read back.
      - {when: item.tag, as: '{{.Unknown}}'}
      - {when: item.text, as: '{{.Text "text"}}'}
      - {when: item.post, as: '{{.Inline "post"}}'}
      - {when: "item.zh_cn & !item.en_us & !item.ja_jp", as: '{{.Inline "zh_cn"}}'}
      - {when: "item.en_us & !item.zh_cn & !item.ja_jp", as: '{{.Inline "en_us"}}'}
      - {when: "item.ja_jp & !item.zh_cn & !item.en_us", as: '{{.Inline "ja_jp"}}'}
      - {when: item.content.0, as: "{{with .Text `title`}}{{.}}\n\n{{end}}{{.Paragraphs `content`}}"}
      - {when: [item.elements, item.body.elements], as: '{{.Paragraphs "header.title" "header.subtitle" "elements" "body.elements"}}'}
      - {when: [item.image_key, item.file_key, item.chat_id, item.user_id], as: ''}
