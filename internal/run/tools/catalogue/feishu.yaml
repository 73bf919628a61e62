# The tools that reach Feishu. docs/tools.md explains the keys.

platform: feishu

ids:
  document: '^[0-9A-Za-z]{20,40}$'
  document_link: '^https?://[^/@]+/(?:docx|wiki)/([0-9A-Za-z]{20,40})/?(?:[?#]|$)'
  chat: '^oc_'

programs:
  - {name: lark-cli, packages: ["@larksuite/cli"], network_exit: 4}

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
      failed: result.permission_grant.status!=granted
      who: result.permission_grant.user_open_id
    failed: result.result=failed
    running: &docTask [result.status=running|pending|processing, "result.task_id & !result.doc_id & !result.success & !result.status"]
  - command: lark-cli docs +update
    name: lark-cli docs +update
    effect: write
    document: [args.doc, result.doc_id]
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
  - command: [lark-cli im +messages-send, lark-cli im +messages-reply, lark-cli api POST /open-apis/im/v1/messages, lark-cli api POST /open-apis/im/v1/messages/*/reply]
    name: lark-cli im +messages-send
    effect: notify
    to: [args.chat-id, args.user-id, args.data.receive_id]
    chat: result.chat_id
    message: result.message_id
    key: [args.idempotency-key, args.data.uuid]
    failed: &code result.code!=0
  - command: [lark-cli drive permission.members create, lark-cli drive +member-add, lark-cli api POST /open-apis/drive/*/permissions/*/members]
    effect: share
    document: [args.params.token, args.token, args._]
    who: [args.data.member_id, args.member-id, result.member.member_id]
    failed: *code
  - {command: lark-cli api GET /open-apis/docx/v1/documents/*/*, effect: read, document: args._, failed: *code}
  - {command: [lark-cli api GET, lark-cli schema, lark-cli auth status], effect: read, failed: *code}
  - command: lark-cli api POST /open-apis/docx/v1/documents
    effect: create
    document: result.document.document_id
    title: args.data.title
    parent: args.data.folder_token
    failed: *code
  - {command: [lark-cli api * /open-apis/docx/v1/documents/*/blocks/*, lark-cli api * /open-apis/docx/v1/documents/*/blocks/*/*], effect: write, document: args._, failed: *code}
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
      failed: result.requester_permission_added=false
      who: result.requester_open_id
  - {name: [feishu_doc.read, feishu_doc.list_*, feishu_doc.get_*], effect: read, document: args.doc_token}
  - {name: feishu_doc.*comment*, effect: change}
  - name: feishu_doc
    when: args.doc_token
    effect: write
    document: args.doc_token
    append_when: args.action=append
    replace_when: args.action=write
    content: args.content
  - {name: feishu_perm.add, effect: share, document: args.token, who: [args.member_id, result.member.member_id]}
  - {name: feishu_perm.remove, effect: change}
  - {name: message.send, when: [args.channel!=feishu|lark, result.channel!=feishu|lark], effect: notify}
  - name: message.send
    effect: notify
    to: [args.target, args.to]
    chat: [result.result.chatId, result.chatId]
    message: [result.result.messageId, result.messageId]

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
    failed: *refused

  # lark-openapi-mcp. It does not look at the code in a response, and an import that it gave up on may still finish.
  - name: "*docx_builtin_import"
    effect: create
    document: [result.result.token, result.result.url]
    title: args.data.file_name
    content: args.data.markdown
    failed: [*code, result.result.job_status!=0|1|2, "result.msg & !result.result"]
    running: result.result.job_status=1|2
    unanswered: ["result.msg=Document import failed, please try again later", "result=Document import failed, please try again later"]
  - {name: "*docx_v1_document_create", effect: create, document: result.document.document_id, title: args.data.title, parent: args.data.folder_token, failed: *code}
  - {name: ["*docx_v1_document*get", "*docx_v1_document*list", "*docx_v1_document_rawContent"], effect: read, document: args.path.document_id, failed: *code}
  - {name: "*docx_v1_documentBlock*", effect: write, document: args.path.document_id, key: args.params.client_token, failed: *code}
  - name: ["*im_v1_message_create", "*im_v1_message_reply"]
    effect: notify
    to: args.data.receive_id
    chat: result.chat_id
    message: result.message_id
    key: args.data.uuid
    failed: *code
  - {name: "*drive_v1_permissionMember_create", effect: share, document: args.path.token, who: args.data.member_id, failed: *code}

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
  - name: feishu*.send_*_message
    effect: notify
    to: args.receiveId
    chat: result.chatId
    message: result.messageId
    key: args.idempotencyKey
    unanswered: *lost
  - {name: feishu*.add_drive_permission, effect: share, document: args.token, who: args.memberId, unanswered: *lost}

  # Any other Feishu tool.
  - {name: feishu*, failed: *refused, unanswered: *lost}
