# The tools that reach Feishu. docs/tools.md explains the keys.
# Those for bases, sheets, tasks and events are in the files feishu-*.yaml, whose names put them before this one.

platform: feishu

ids:
  document: '^[0-9A-Za-z]{22,30}$'
  document_link: '^https?://[^/@]+/(?:docx|wiki)/([0-9A-Za-z]{20,40})/?(?:[?#]|$)'
  chat: '^oc_'
  person: '^o[un]_'
  message: '^om_'
  upload: '^(?:file|img)_'

programs:
  - name: lark-cli
    packages: ["@larksuite/cli"]
    inputs: [markdown, content, data, params, json, fields, values, cells, writes, csv, sheets, description]
    network_exits: [4]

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
    edits:
      - {when: args.mode=replace_range, operation: replace, range: args.selection-with-ellipsis, heading: args.selection-by-title}
      - {when: args.mode=replace_all, operation: replace, range: args.selection-with-ellipsis, heading: args.selection-by-title,
         everywhere: true}
      - {when: args.mode=insert_before, operation: insert_before, range: args.selection-with-ellipsis, heading: args.selection-by-title}
      - {when: args.mode=insert_after, operation: insert_after, range: args.selection-with-ellipsis, heading: args.selection-by-title}
      - {when: args.mode=delete_range, operation: delete, range: args.selection-with-ellipsis, heading: args.selection-by-title}
      # Only in Markdown does a pattern take an ellipsis.
      - {when: "args.command=str_replace & args.doc-format=markdown & !args.content", operation: delete, range: args.pattern,
         everywhere: true}
      - {when: args.command=str_replace & args.doc-format=markdown, operation: replace, range: args.pattern, everywhere: true}
      - {when: "args.command=str_replace & !args.content", operation: delete, text: args.pattern, everywhere: true, literal: true}
      - {when: args.command=str_replace, operation: replace, text: args.pattern, everywhere: true, literal: true}
      - {when: args.command=block_replace, operation: replace, blocks: [args.block-id, args.start-block-id], through: args.end-block-id}
      - {when: args.command=block_delete, operation: delete, blocks: [args.block-id, args.start-block-id], through: args.end-block-id}
      - {when: args.command=block_insert_after & args.block-id=0, operation: insert_before, blocks: args.block-id}
      - {when: args.command=block_insert_after|block_copy_insert_after, operation: insert_after, blocks: args.block-id}
    failed: [result.result=failed|partial_success, result.success=false]
    running: *docTask
  - command: lark-cli docs +media-insert
    effect: write
    document: [args.doc, result.document_id]
    append_when: "!args.selection-with-ellipsis"
    json: args
    format: feishu-arguments
    edits:
      - {when: args.before, operation: insert_before, range: args.selection-with-ellipsis}
      - {operation: insert_after, range: args.selection-with-ellipsis}
  # A read of an earlier revision says nothing of the document as it is.
  - {command: lark-cli docs +fetch, when: args.revision-id!=-1, effect: read, document: args.doc}
  - command: lark-cli docs +fetch
    name: lark-cli docs +fetch
    effect: read
    document: [args.doc, result.doc_id, result.document.document_id]
    revision: result.document.revision_id
    content: [result.markdown, result.document.content]
    partial: [args.offset!=0, args.limit, result.has_more, args.scope!=full, args.jq, args.q, "result.document.content~<fragment*"]
    contiguous: args.scope=range|section
    excerpt: excerpt
    lossy: [args.doc-format!=xml|markdown, args.max-depth!=-1 & args.scope!=outline]
  - command: lark-cli drive +import
    when: args.type=docx
    effect: create
    document: [result.token, result.url]
    title: args.name
    parent: args.folder-token
    content_file: args.file
    lossy: "args.file!~*.md|*.markdown|*.mark"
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
    reply_to: args.message-id
    key: args.idempotency-key
    content: [args.text, args.markdown]
    json: args.content
    format: feishu-message
    file: [args.file, args.video, args.image]
    failed: &code result.code!=0
  - command: lark-cli drive +delete
    effect: change
    mode: delete
    document: args.file-token
    is_document: args.type=docx
    records: &dropFile
      - {when: [args.type=bitable, args.params.type=bitable], operation: drop,
         in: "feishu:base/{{args.file-token|args.file_token|args.path.file_token}}"}
      - {when: [args.type=sheet, args.params.type=sheet], operation: drop,
         in: "feishu:sheets/{{args.file-token|args.file_token|args.path.file_token}}"}
    failed: *code
  - {command: lark-cli drive +member-add, effect: share, document: [args.token, args._],
     who: [args.member-id, result.member.member_id], level: args.perm, is_document: args.type=docx, failed: *code}
  - command: lark-cli api
    request: {method: args._words.1, url: args._words.2, base: /open-apis, query: args.params, body: args.data}
    failed: *code
  - {command: lark-cli, when: "!args._words", effect: read}
  # Commands whose verbs say too little, or the wrong thing.
  - command: [lark-cli schema, lark-cli help, lark-cli doctor, lark-cli auth status, lark-cli auth scopes, lark-cli calendar +agenda,
              lark-cli calendar +freebusy, lark-cli calendar +suggestion, lark-cli calendar calendars primary, lark-cli drive +task_result,
              lark-cli drive permission.members auth, lark-cli sheets +info, lark-cli okr +cycle-detail, lark-cli vc +notes,
              lark-cli vc +recording, lark-cli mail +message, lark-cli mail +messages, lark-cli mail +thread, lark-cli mail +triage,
              lark-cli mail +signature, lark-cli mail +watch, lark-cli event +subscribe]
    effect: read
    failed: *code
  - {command: [lark-cli auth, lark-cli config, lark-cli profile, lark-cli update, lark-cli * +export, lark-cli * +*download], effect: local}
  - command: [lark-cli task +reminder, lark-cli task +tasklist-members, lark-cli base +dashboard-arrange, lark-cli sheets +unmerge-cells]
    effect: change
    failed: *code

  # The open API, as lark-cli api, lark-cli's generated commands, lark-openapi-mcp and any HTTP client call it.
  # lark-openapi-mcp does not look at the code in a response.
  - name: ["*im_v1_message_create", "*im_v1_message_reply"]
    endpoint: [POST /open-apis/im/v1/messages, "POST /open-apis/im/v1/messages/{message_id}/reply"]
    effect: notify
    to: args.data.receive_id
    chat: result.chat_id
    message: result.message_id
    reply_to: args.path.message_id
    key: args.data.uuid
    json: args.data.content
    format: feishu-message
    failed: *code
  # A custom bot's webhook names neither the chat nor the message.
  - {endpoint: POST /open-apis/bot/v2/hook/*, effect: notify, platform: unknown, json: [args.data.content, args.data.card],
     format: feishu-message, failed: *code}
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
    json: args.data.content
    format: feishu-message
    failed: *code
  - name: ["*drive_v1_permissionMember_create", "*drive_v1_permissionMember_batchCreate", "*drive_v1_permissionMember_update"]
    command: [lark-cli drive permission.members create, lark-cli drive permission.members update]
    endpoint: ["POST /open-apis/drive/*/permissions/{token}/members", "POST /open-apis/drive/*/permissions/{token}/members/batch_create",
               "PUT /open-apis/drive/*/permissions/{token}/members/{member_id}"]
    effect: share
    document: [args.path.token, args.params.token, args.token]
    is_document: args.params.type=docx
    each: [args.data.members, args.data]
    who: [item.member_id, args.path.member_id, args.params.member_id, result.member.member_id]
    level: item.perm
    failed: *code
  # Opening a document's link shares it with nobody in particular.
  - name: "*drive_v?_permissionPublic_patch"
    command: lark-cli drive permission.public patch
    endpoint: PATCH /open-apis/drive/*/permissions/{token}/public
    when: args.data.link_share_entity!=closed
    effect: share
    repeatable: true
    document: [args.path.token, args.params.token]
    is_document: args.params.type=docx
    failed: *code
  - name: "*drive_v1_file_delete"
    endpoint: DELETE /open-apis/drive/v1/files/{file_token}
    effect: change
    mode: delete
    document: args.path.file_token
    is_document: args.params.type=docx
    records: *dropFile
    failed: *code
  - name: "*docx_v1_document_create"
    endpoint: POST /open-apis/docx/v1/documents
    effect: create
    document: result.document.document_id
    title: args.data.title
    parent: args.data.folder_token
    failed: *code
  - {name: "*docx_v1_document_convert", endpoint: POST /open-apis/docx/v1/documents/blocks/convert, effect: read, failed: *code}
  - name: "*docx_v1_documentBlock_list"
    endpoint: GET /open-apis/docx/v1/documents/{document_id}/blocks
    when: ["!args.params.document_revision_id", args.params.document_revision_id=-1]
    effect: read
    document: args.path.document_id
    json: result.items
    format: feishu-blocks
    partial: [result.has_more, result.items.0.block_type!=1]
    failed: *code
  - name: ["*docx_v1_documentBlock_get", "*docx_v1_documentBlockChildren_get"]
    endpoint: ["GET /open-apis/docx/v1/documents/{document_id}/blocks/*",
               "GET /open-apis/docx/v1/documents/{document_id}/blocks/*/children"]
    when: ["!args.params.document_revision_id", args.params.document_revision_id=-1]
    effect: read
    document: args.path.document_id
    json: [result.items, result.block]
    format: feishu-blocks
    partial: args
    failed: *code
  # raw_content loses a document's structure, so it is no copy of it.
  - name: ["*docx_v1_document*get", "*docx_v1_document*list", "*docx_v1_document_rawContent"]
    endpoint: ["GET /open-apis/docx/v1/documents/{document_id}", "GET /open-apis/docx/v1/documents/{document_id}/*",
               "GET /open-apis/docx/v1/documents/{document_id}/blocks/*", "GET /open-apis/docx/v1/documents/{document_id}/blocks/*/*",
               "POST /open-apis/docs_ai/v1/documents/{document_id}/fetch"]
    effect: read
    document: args.path.document_id
    revision: result.document.revision_id
    failed: *code
  - name: ["*docx_v1_documentBlockChildren_create", "*docx_v1_documentBlockDescendant_create"]
    endpoint: ["POST /open-apis/docx/v1/documents/{document_id}/blocks/{block_id}/children",
               "POST /open-apis/docx/v1/documents/{document_id}/blocks/{block_id}/descendant"]
    effect: write
    document: args.path.document_id
    key: args.params.client_token
    json: args.data
    format: feishu-blocks
    new_blocks: result.children
    edits:
      - {when: [args.data.children, args.data.descendants], operation: insert_before, parent: args.path.block_id, index: args.data.index}
      - {operation: insert_before}
    failed: *code
  - name: "*docx_v1_documentBlockChildren_batchDelete"
    endpoint: DELETE /open-apis/docx/v1/documents/{document_id}/blocks/{block_id}/children/batch_delete
    effect: write
    document: args.path.document_id
    key: args.params.client_token
    edits: [{operation: delete, parent: args.path.block_id, index: args.data.start_index, end: args.data.end_index}]
    failed: *code
  - name: "*docx_v1_documentBlock*"
    endpoint: ["* /open-apis/docx/v1/documents/{document_id}/blocks/{block_id}", "* /open-apis/docx/v1/documents/{document_id}/blocks/*/*"]
    effect: write
    document: args.path.document_id
    key: args.params.client_token
    each: [args.data.requests, args.data]
    json: [item.update_text_elements, item.update_text]
    format: feishu-blocks
    edits:
      - {when: [item.update_text_elements, item.update_text], operation: replace, blocks: [item.block_id, args.path.block_id],
         keeps_kind: true}
      # Ticking a box changes what a draft says, and no other style does.
      - {when: item.update_text_style.style.done=true, operation: tick, blocks: [item.block_id, args.path.block_id]}
      - {when: item.update_text_style.style.done=false, operation: untick, blocks: [item.block_id, args.path.block_id]}
      - {when: [item.update_text_style, item.update_table_property, item.update_grid_column_width_ratio, item.replace_image,
                item.replace_file, item.insert_table_row], operation: restyle}
      - when: [item.insert_table_column, item.delete_table_rows, item.delete_table_columns, item.merge_table_cells,
               item.unmerge_table_cells, item.insert_grid_column, item.delete_grid_column]
        operation: alter
        blocks: [item.block_id, args.path.block_id]
    failed: *code
  - endpoint: POST /open-apis/docs_ai/v1/documents
    effect: create
    document: [result.document.document_id, result.document.url]
    parent: args.data.parent_token
    content: args.data.content
    running: result.task.task_id
    failed: *code
  - endpoint: PUT /open-apis/docs_ai/v1/documents/{document_id}
    effect: write
    document: args.path.document_id
    append_when: args.data.command=block_insert_after & args.data.block_id=-1
    replace_when: args.data.command=overwrite
    content: args.data.content
    edits:
      - {when: args.data.command=str_replace & args.data.format=markdown, operation: replace, range: args.data.pattern, everywhere: true}
      - {when: args.data.command=str_replace, operation: replace, text: args.data.pattern, everywhere: true, literal: true}
      - {when: args.data.command=block_replace, operation: replace, blocks: args.data.block_id}
      - {when: args.data.command=block_delete, operation: delete, blocks: args.data.block_id}
      - {when: args.data.command=block_insert_after, operation: insert_after, blocks: args.data.block_id}
    failed: [*code, result.result=failed|partial_success]
  - command: lark-cli drive files patch
    endpoint: PATCH /open-apis/drive/v1/files/{file_token}
    when: args.data.new_title & args.params.type=docx
    effect: write
    document: [args.path.file_token, args.params.file_token]
    title: args.data.new_title
    edits: [{operation: restyle}]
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
  - name: feishu_doc.list_blocks
    effect: read
    document: args.doc_token
    json: result.blocks
    format: feishu-blocks
    partial: result.blocks.0.block_type!=1
  - {name: feishu_doc.get_block, effect: read, document: args.doc_token, json: result.block, format: feishu-blocks, partial: args}
  # Its read gives raw_content.
  - {name: [feishu_doc.read, feishu_doc.list_*, feishu_doc.get_*], effect: read, document: args.doc_token, revision: result.revision_id}
  - {name: [feishu_doc.*comment*, feishu_doc_comments]}
  - name: [feishu_doc.update_block, feishu_doc.upload_image]
    effect: write
    document: args.doc_token
    json: args
    format: feishu-arguments
    edits:
      - {when: args.action=update_block, operation: replace, blocks: args.block_id, keeps_kind: true}
      - {operation: insert_before, parent: args.parent_block_id, index: args.index}
  # An export drops the doc_token.
  - name: feishu_doc
    when: [args.doc_token, args.action=append|write|insert|delete_block]
    effect: write
    document: args.doc_token
    append_when: args.action=append
    replace_when: args.action=write
    content: args.content
    # The content of color_text has marks of its own.
    lossy: args.action=color_text
    edits:
      - {when: args.action=insert, operation: insert_after, blocks: args.after_block_id}
      - {when: args.action=delete_block, operation: delete, blocks: args.block_id}
      - {when: args.action=create_table|create_table_with_values|upload_file, operation: insert_before, parent: args.parent_block_id}
      - {when: args.action=color_text, operation: alter, blocks: args.block_id, keeps_kind: true}
      - {when: args.action=insert_table_row, operation: restyle}
      - {when: "args.action~*_table_*", operation: alter, blocks: [args.block_id, args.table_block_id]}
  - {name: feishu_perm.add, effect: share, document: args.token, who: [args.member_id, result.member.member_id], level: args.perm,
     is_document: args.type=docx}
  - {name: feishu_perm.remove, effect: change}
  - {name: feishu_drive.delete, effect: change, mode: delete, document: args.file_token, is_document: args.type=docx,
     records: *dropFile}
  # Its message tool serves every channel. It sends a text and a file as two messages, and names only the last.
  - {name: message.send, when: [args.channel!=feishu|lark|slack, result.channel!=feishu|lark|slack], effect: notify,
     platform: unknown, to: [args.target, args.to], content: args.message}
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
    failed: &refused [result.awaiting_authorization, result.awaiting_app_authorization,
                      result.status=failed|awaiting_authorization|awaiting_app_authorization]
    running: *docTask
    task: result.task_id
  - name: feishu_update_doc
    effect: write
    document: [args.doc_id, result.doc_id]
    title: args.new_title
    append_when: args.mode=append
    replace_when: args.mode=overwrite
    content: args.markdown
    edits:
      - {when: args.mode=replace_range, operation: replace, range: args.selection_with_ellipsis, heading: args.selection_by_title}
      - {when: args.mode=replace_all, operation: replace, range: args.selection_with_ellipsis, heading: args.selection_by_title,
         everywhere: true}
      - {when: args.mode=insert_before, operation: insert_before, range: args.selection_with_ellipsis, heading: args.selection_by_title}
      - {when: args.mode=insert_after, operation: insert_after, range: args.selection_with_ellipsis, heading: args.selection_by_title}
      - {when: args.mode=delete_range, operation: delete, range: args.selection_with_ellipsis, heading: args.selection_by_title}
    failed: *refused
    running: *docTask
    task: result.task_id
  - {name: feishu_doc_media.insert, effect: write, mode: append, document: args.doc_id, json: args, format: feishu-arguments,
     failed: *refused}
  - name: feishu_fetch_doc
    effect: read
    document: [args.doc_id, result.doc_id]
    content: result.markdown
    partial: [args.offset!=0, args.limit, result.has_more]
    failed: *refused
  - name: [feishu_im_user_message.send, feishu_im_user_message.reply]
    effect: notify
    to: args.receive_id
    chat: result.chat_id
    message: result.message_id
    reply_to: args.message_id
    key: args.uuid
    json: args.content
    format: feishu-message
    failed: *refused
  - {name: feishu_drive_file.delete, effect: change, mode: delete, document: args.file_token, is_document: args.type=docx,
     records: *dropFile, failed: *refused}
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
    edits:
      - {when: "args.command=replace_text & args.format=markdown & !args.content", operation: delete, range: args.pattern, everywhere: true}
      - {when: args.command=replace_text & args.format=markdown, operation: replace, range: args.pattern, everywhere: true}
      - {when: "args.command=replace_text & !args.content", operation: delete, text: args.pattern, everywhere: true, literal: true}
      - {when: args.command=replace_text, operation: replace, text: args.pattern, everywhere: true, literal: true}
      - {when: args.command=replace_block, operation: replace, blocks: args.blockId}
      - {when: args.command=delete_blocks, operation: delete, blocks: args.blockId}
      - {when: args.command=insert_after|copy_after, operation: insert_after, blocks: args.blockId}
    failed: result.document.result=failed|partial_success
    unanswered: *lost
  - {name: feishu*.revert_document, effect: write, document: args.documentId, unanswered: *lost}
  - {name: feishu*.fetch_document, when: args.revisionId!=-1, effect: read, document: args.documentId}
  - name: feishu*.fetch_document
    effect: read
    document: [args.documentId, result.document.document_id]
    revision: result.document.revision_id
    content: result.document.content
    partial: [args.scope!=full, "result.document.content~<fragment*"]
    contiguous: args.scope=range|section
    excerpt: excerpt
    lossy: [args.format!=xml|markdown, args.maxDepth!=-1 & args.scope!=outline]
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

  # The block API's JSON, in the XML dialect.
  feishu-blocks:
    id: block_id
    children: children
    rules:
      - when: item.text_run
        as: >-
          {{$link := .Link "text_run.text_element_style.link.url"}}
          {{- $struck := .Has "text_run.text_element_style.strikethrough"}}
          {{- $code := .Has "text_run.text_element_style.inline_code"}}
          {{- if $link}}<a href="{{$link}}">{{end}}{{if $struck}}<del>{{end}}{{if $code}}<code>{{end}}
          {{- .XML "text_run.content"}}
          {{- if $code}}</code>{{end}}{{if $struck}}</del>{{end}}{{if $link}}</a>{{end}}
      - {when: item.mention_user, as: '<cite type="user" user-id="{{.XML "mention_user.user_id"}}"></cite>'}
      - {when: item.mention_doc, as: '<cite type="doc" doc-id="{{.XML "mention_doc.token"}}"></cite>'}
      - {when: item.equation.content, as: '<latex>{{.XML "equation.content"}}</latex>'}
      - {when: item.block_type=1, as: '<title>{{.Inline "page.elements"}}</title>{{.Children}}'}
      - {when: item.block_type=2, as: '<p{{.ID}}>{{.Inline "text.elements"}}{{.Children}}</p>'}
      - {when: "item.block_type=3 & !item.children", as: '<h1{{.ID}}>{{.Inline "heading1.elements"}}</h1>'}
      - {when: "item.block_type=4 & !item.children", as: '<h2{{.ID}}>{{.Inline "heading2.elements"}}</h2>'}
      - {when: "item.block_type=5 & !item.children", as: '<h3{{.ID}}>{{.Inline "heading3.elements"}}</h3>'}
      - {when: "item.block_type=6 & !item.children", as: '<h4{{.ID}}>{{.Inline "heading4.elements"}}</h4>'}
      - {when: "item.block_type=7 & !item.children", as: '<h5{{.ID}}>{{.Inline "heading5.elements"}}</h5>'}
      - {when: "item.block_type=8 & !item.children", as: '<h6{{.ID}}>{{.Inline "heading6.elements"}}</h6>'}
      - {when: "item.block_type=9 & !item.children", as: '<h7{{.ID}}>{{.Inline "heading7.elements"}}</h7>'}
      - {when: "item.block_type=10 & !item.children", as: '<h8{{.ID}}>{{.Inline "heading8.elements"}}</h8>'}
      - {when: "item.block_type=11 & !item.children", as: '<h9{{.ID}}>{{.Inline "heading9.elements"}}</h9>'}
      - {when: item.block_type=12, as: '<ul><li{{.ID}}>{{.Inline "bullet.elements"}}{{.Children}}</li></ul>'}
      - {when: item.block_type=13, as: '<ol><li{{.ID}}>{{.Inline "ordered.elements"}}{{.Children}}</li></ol>'}
      - {when: item.block_type=14, as: '<pre{{.ID}}>{{.Inline "code.elements"}}</pre>'}
      - {when: item.block_type=15, as: '<blockquote{{.ID}}>{{.Inline "quote.elements"}}{{.Children}}</blockquote>'}
      - when: "item.block_type=17 & !item.children"
        as: '<checkbox{{.ID}} done="{{.Has "todo.style.done"}}">{{.Inline "todo.elements"}}</checkbox>'
      - {when: item.block_type=19, as: '<callout{{.ID}}>{{.Children}}</callout>'}
      - {when: item.block_type=22, as: '<hr{{.ID}}/>'}
      - {when: item.block_type=23, as: '<file{{.ID}} name="{{.XML "file.name"}}"/>'}
      - {when: item.block_type=24|25|33, as: '<div{{.ID}}>{{.Children}}</div>'}
      - {when: item.block_type=27, as: '<img{{.ID}}{{with .XML "image.token"}} token="{{.}}"{{end}}/>'}
      - {when: item.block_type=18, as: '<bitable{{.ID}} token="{{.XML "bitable.token"}}"/>'}
      - {when: item.block_type=30, as: '<sheet{{.ID}} token="{{.XML "sheet.token"}}"/>'}
      - {when: item.block_type=43, as: '<whiteboard{{.ID}} token="{{.XML "board.token"}}"/>'}
      - when: "item.block_type=31 & item.children & !item.table.property.merge_info.#(row_span>1)
               & !item.table.property.merge_info.#(col_span>1)"
        as: '<table{{.ID}}>{{range .Rows "table.property.column_size"}}<tr>{{range .}}{{.}}{{end}}</tr>{{end}}</table>'
      - {when: item.block_type=31, as: '<table{{.ID}}>{{.Unknown}}{{.Children}}</table>'}
      - {when: item.block_type=32, as: '<td{{.ID}}>{{.Children}}</td>'}
      - {when: item.block_type=34, as: '<blockquote{{.ID}}>{{.Children}}</blockquote>'}
      - {when: item.block_type, as: '<div{{.ID}}>{{.Unknown}}{{.Children}}</div>'}
      # The rest are the bodies of requests.
      - {when: item.descendants & item.children_id, as: '{{.BlocksFrom "descendants" "children_id"}}'}
      - {when: item.children, as: '{{.Blocks "children"}}'}
      - {when: item.elements, as: '{{.Inline "elements"}}'}

  # The content of calls that name a file, or give plain words, in their arguments.
  feishu-arguments:
    rules:
      - {when: item.action=update_block, as: '{{.XML "content"}}'}
      - {when: item.type=file, as: '<file name="attachment"/>'}
      - {when: item, as: '<img src="image"/>'}
