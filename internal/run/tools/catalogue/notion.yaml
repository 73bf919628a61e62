# The tools that reach Notion. docs/own-tools.md and docs/catalogue.md explain the keys.
# The local MCP server has one tool for each endpoint of the API, so one entry serves both.

platform: notion
hosts: [api.notion.com]

ids:
  uuids: true
  document_link: '^https://(?:(?:www\.)?notion\.so|app\.notion\.com|[\w-]+\.notion\.site)/[^?#]*[0-9a-f]{32}(?:[?#]|$)'

arguments:
  encoded: [parent, properties, children, position, template, pages, content_updates,
            replace_content, update_content, insert_content, replace_content_range]
  # The first three hold the parts of an HTTP request. The hosted server once wrapped its arguments in data too.
  wrappers: [path, params, data, type, replace_content, update_content, insert_content, replace_content_range]

tools:
  # Making a row. It is a document too if it is given a body. With allow_async the answer is a task, which a later poll settles.
  - name: &postPage API-post-page
    endpoint: &postPages POST /v1/pages
    when: [args.markdown & args.parent.data_source_id, args.markdown & args.parent.database_id]
    <<: &newRow
      effect: change
      format: notion-blocks
      records:
        operation: add
        in: &table ["notion:data_source/{{args.parent.data_source_id|result.parent.data_source_id}}",
                    "notion:page/{{args.parent.database_id}}"]
        ids: &newID ['result.[@this].#(object=="page").id', result.result.id]
        values: args.properties
      running: &running result.object=async_task & result.status=queued|running|retrying
      task: &task [result.id, result.async_task.id]
    content: args.markdown
    dialect: notion
  - {name: *postPage, endpoint: *postPages, when: &underTable [args.parent.data_source_id, args.parent.database_id], <<: *newRow,
     json: args.children}
  - name: &createPages "*notion*create-pages"
    when: *underTable
    <<: *newRow
    format: notion-plain-values
    records: {operation: add, in: *table, rows: args.pages, ids: [result.pages.#.id, result.result.pages.#.id], values: item.properties}
    content: item.content
    dialect: notion

  # Making a page.
  - name: *postPage
    endpoint: *postPages
    when: args.markdown
    <<: &newPage
      effect: create
      document: *newID
      title: &title [args.properties.*.title, args.properties.title]
      title_format: notion-title
      parent: args.parent.page_id
      lossy: args.template.type!=none
      running: *running
      task: *task
    content: args.markdown
    dialect: notion
  - {name: *postPage, endpoint: *postPages, <<: *newPage, json: args.children, format: notion-blocks}
  - name: *createPages
    <<: *newPage
    each: args.pages
    each_result: [result.pages, result.result.pages]
    document: [result.id, result.url]
    title: item.properties.title
    content: item.content
    dialect: notion
    lossy: item.template_id

  # Putting a page or a row in the trash, and changing a page's title or a row's values.
  - name: &patchPage API-patch-page
    endpoint: &patchPages PATCH /v1/pages/{page_id}
    when: [args.in_trash=true, args.archived=true]
    effect: change
    mode: delete
    document: args.page_id
    is_document: args.page_id
    records: &deleteRow
      {when: result.parent.data_source_id, operation: delete, in: "notion:data_source/{{result.parent.data_source_id}}", id: result.id}
  - name: *patchPage
    endpoint: *patchPages
    when: args.properties.title & args.properties.@keys.#=1 & !result.parent.data_source_id
    effect: write
    document: args.page_id
    title: *title
    title_format: notion-title
    edits: [{operation: restyle}]
  - name: *patchPage
    endpoint: *patchPages
    <<: &updateRow
      effect: change
      object: args.page_id
      repeatable: true
      records:
        when: args.properties
        operation: update
        in: ["notion:data_source/{{result.parent.data_source_id}}", "notion:page/{{args.page_id}}"]
        id: args.page_id
        values: args.properties
    format: notion-blocks

  # Writing blocks. A block's id leads to its page, so it may stand for the document.
  - name: API-patch-block-children
    endpoint: PATCH /v1/blocks/{block_id}/children
    effect: write
    document: [result.results.0.parent.page_id, args.block_id]
    block: args.block_id
    json: args.children
    format: notion-blocks
    new_blocks: result.results
    edits:
      - {when: [args.after, args.position.after_block], operation: insert_after, blocks: [args.after, args.position.after_block.id]}
      # Inside another block, and at the start, the log does not tell what stands beside the new blocks.
      - {when: [result.results.0.parent.block_id, args.position.type=start], operation: insert_after}
      - {operation: insert_after, parent: args.block_id}
  - name: &deleteBlock API-delete-a-block
    endpoint: &deleteBlocks DELETE /v1/blocks/{block_id}
    when: result.type=child_page|child_database
    effect: change
    mode: delete
    document: args.block_id
    is_document: args.block_id
    records: *deleteRow
  - name: *deleteBlock
    endpoint: *deleteBlocks
    <<: &editBlock
      effect: write
      document: [result.parent.page_id, result.parent.block_id]
      block: args.block_id
      format: notion-blocks
    old_block: result
    edits: [{operation: delete, blocks: args.block_id}]
  - name: &updateBlock API-update-a-block
    endpoint: &patchBlocks PATCH /v1/blocks/{block_id}
    when: [args.to_do.rich_text & args.to_do.checked=true|false, args.table_row.cells, args.equation.expression]
    <<: *editBlock
    json: args
    edits: [{operation: replace, blocks: args.block_id}]
  # A tick names no words. The answer has them, and by them the box is found if the log has not shown it.
  - name: *updateBlock
    endpoint: *patchBlocks
    when: args.to_do.checked=true|false & !args.to_do.rich_text & !args.in_trash & !args.archived
    <<: *editBlock
    json: args.*.rich_text
    old_block: result
    edits:
      - {when: args.to_do.checked=true, operation: tick, blocks: args.block_id}
      - {operation: untick, blocks: args.block_id}
  - name: *updateBlock
    endpoint: *patchBlocks
    <<: *editBlock
    json: args.*.rich_text
    edits:
      - {when: [args.in_trash=true, args.archived=true], operation: delete, blocks: args.block_id}
      - {when: args.*.rich_text~*, operation: replace, blocks: args.block_id, keeps_kind: true}
      - {when: args.to_do.checked=true, operation: tick, blocks: args.block_id}
      - {when: args.to_do.checked=false, operation: untick, blocks: args.block_id}
      - {operation: alter, blocks: args.block_id}

  # Writing Markdown. The two servers have the same edits under nearly the same names.
  - name: &updatePage "*notion*update-page"
    when: args.command=update_properties & args.properties.title & args.properties.@keys.#=1
    effect: write
    document: args.page_id
    title: args.properties.title
    dialect: notion
    edits: [{operation: restyle}]
  - {name: *updatePage, when: args.command=update_properties|update_verification, <<: *updateRow, format: notion-plain-values}
  - name: [API-update-page-markdown, *updatePage]
    endpoint: PATCH /v1/pages/{page_id}/markdown
    effect: write
    document: args.page_id
    dialect: notion
    each: args.content_updates
    content: [item.new_str, args.new_str, args.content]
    replace_when: [args.type=replace_content, args.command=replace_content]
    append_when:
      - args.type=insert_content & !args.after & !args.position
      - args.command=insert_content & !args.after & !args.position
      - args.position.type=end
    edits:
      - {when: item.replace_all_matches, operation: replace, text: item.old_str, everywhere: true}
      - {when: item.old_str, operation: replace, text: item.old_str}
      - when: [args.type=replace_content_range, args.command=replace_content_range]
        operation: replace
        range: [args.content_range, args.selection_with_ellipsis]
      - when: [args.type=insert_content, args.command=insert_content|insert_content_after]
        operation: insert_after
        range: [args.after, args.selection_with_ellipsis]
    lossy: args.command=apply_template
    running: *running
    task: *task

  # Reads that show a page's text.
  - name: API-get-block-children
    endpoint: GET /v1/blocks/{block_id}/children
    effect: read
    document: args.block_id
    json: result.results
    format: notion-blocks
    partial:
      - result.has_more
      - args.start_cursor
      - result.results.0.parent.block_id
      - result.results.#.has_children.@ugly~*true*
    contiguous: result.results
  - name: API-retrieve-page-markdown
    endpoint: GET /v1/pages/{page_id}/markdown
    effect: read
    document: args.page_id
    content: result.markdown
    dialect: notion
    partial: [result.truncated, result.unknown_block_ids]
  - name: "*notion*fetch"
    effect: read
    document: [args.id, result.url]
    content: [result.text, result]
    content_tag: content
    empty_tag: blank-page
    dialect: notion
    partial: [result.truncated, result.unknown_block_ids]

  # Other reads. Some are POSTs, and some have no verb that reads.
  - {name: "*notion*get-async-task", endpoint: "GET /v1/async_tasks/{task_id}", effect: read, task: [args.task_id, args.id, result.id],
     running: *running}
  - {name: [API-retrieve-a-page, API-retrieve-a-page-property], effect: read, document: args.page_id}
  - name: [API-retrieve-a-*, API-list-data-source-templates, API-query-data-source, API-post-search, API-get-user, API-get-users,
           API-get-self, "*notion*search", "*notion*query-*", "*notion*get-comments", "*notion*get-users", "*notion*get-teams"]
    endpoint: ["POST /v1/search", "POST /v1/data_sources/{id}/query", "POST /v1/databases/{id}/query"]
    effect: read

  # Making and altering tables.
  - name: API-create-a-data-source
    endpoint: POST /v1/data_sources
    effect: change
    records: {operation: make, in: "notion:data_source/{{result.id}}", fields: args.properties.@keys}
  - name: [API-update-a-data-source, "*notion*update-data-source"]
    endpoint: PATCH /v1/data_sources/{data_source_id}
    effect: change
    object: args.data_source_id
    repeatable: true
    records: {operation: alter, in: "notion:data_source/{{args.data_source_id}}"}

  # Changes that are not read back.
  - {name: [API-move-page, "*notion*move-pages"], effect: change, object: [args.page_id, args.page_or_database_ids.0], repeatable: true}
  - {name: ["*notion*update-database", "*notion*update-view"], effect: change, object: [args.database_id, args.view_id], repeatable: true}
  - name: [API-create-a-comment, "*notion*create-comment", "*notion*create-database", "*notion*create-view", "*notion*duplicate-page"]
    effect: change

formats:
  # The hosted server's values, which are plain. Text is Markdown, and a list may be JSON in a string.
  notion-plain-values:
    fields: ['^userDefined:(.+)$', '^date:(.+):start$', '^date:.+:(?:end|is_datetime|time_zone)$', '^place:.+:\w+$']
    values:
      - {when: item=__YES__, literal: "true"}
      - {when: item=__NO__, literal: "false"}
      # A page in a relation is read back by its id, which a link may hold among other words.
      - {when: "item~*notion.*/*-*|*notion.*/*[?]*", as: untold}
      - {when: 'item~[[]"*|[[]]', from: item, as: list}
      - {when: 'item~*[*]*|*\*|*`*|*](*|*<*>*|*~~*|*$*$*', as: untold}
      # A date drops the seconds of a time and a text keeps them, and nothing here tells which the column is.
      - {when: "item~????-??-??T??:??:[1-5]*|????-??-??T??:??:0[1-9]*", as: untold}

  # A title in rich text. One with a mention shows words that Notion chooses.
  notion-title:
    rules:
      - {when: item.text, as: '{{.Text "text.content"}}'}

  # Blocks and rich text, as they are sent and as they are read, in the XML dialect; and the values of a row.
  # A writer may leave out "type", so the rules go by the key that it would name. The * in a path stands for that key.
  notion-blocks:
    id: id
    # The API's values. A mention and a place fit no rule, and so are untold.
    values:
      - {from: [item.title, item.rich_text], as: text}
      - {when: item.0.text, from: item, as: text}
      - from: [item.text.content, item.number, item.checkbox, item.url, item.email, item.phone_number,
               item.select, item.status, item.multi_select, item.people, item.relation, item.date, item.files]
      # Notion drops the seconds of a time.
      - {from: item.start, as: minute, zone: item.time_zone}
      - {when: [item.object=user, item.name, "!item.type"], from: [item.id, item.name]}
    rules:
      - when: item.text
        as: >-
          {{$link := .XML "text.link.url"}}
          {{- $struck := .Has "annotations.strikethrough"}}
          {{- $code := .Has "annotations.code"}}
          {{- if $link}}<a href="{{$link}}">{{end}}{{if $struck}}<del>{{end}}{{if $code}}<code>{{end}}
          {{- .XML "text.content"}}
          {{- if $code}}</code>{{end}}{{if $struck}}</del>{{end}}{{if $link}}</a>{{end}}
      - {when: item.mention.user, as: '<cite type="user" user-id="{{.XML "mention.user.id"}}"></cite>'}
      - {when: [item.mention.page, item.mention.database], as: '<cite type="doc" doc-id="{{.XML "mention.*.id"}}"></cite>'}
      - when: item.mention.date
        as: '{{printf "%.10s" (.XML "mention.date.start")}}{{with .XML "mention.date.end"}} → {{printf "%.10s" .}}{{end}}'
      - {when: item.mention & item.href, as: '<cite type="doc" doc-id="{{.XML "href"}}"></cite>'}
      - {when: item.mention & item.plain_text, as: '{{.XML "plain_text"}}'}
      - {when: item.equation & item.object=block, as: '<p{{.ID}}><latex>{{.XML "equation.expression"}}</latex></p>'}
      - {when: item.equation, as: '<latex>{{.XML "equation.expression"}}</latex>'}

      - {when: item.child_page, as: '<subpage-block{{.ID}}/>'}
      - {when: item.child_database, as: '<bitable{{.ID}}/>'}
      - {when: item.type=unsupported, as: '<placeholder-block{{.ID}}/>'}
      # An answer shows one level of blocks, and only says which of them hold more.
      # A list item is known by its own words all the same, since a draft shows what stands in one.
      - {when: "item.has_children & item.type!=bulleted_list_item|numbered_list_item|to_do", as: '<div{{.ID}}>{{.Unknown}}</div>'}
      - {when: [item.paragraph, item.toggle, item.template], as: '<p{{.ID}}>{{.Inline "*.rich_text"}}{{.Inline "*.children"}}</p>'}
      - {when: item.heading_1, as: '<h1{{.ID}}>{{.Inline "*.rich_text"}}</h1>{{.Inline "*.children"}}'}
      - {when: item.heading_2, as: '<h2{{.ID}}>{{.Inline "*.rich_text"}}</h2>{{.Inline "*.children"}}'}
      - {when: item.heading_3, as: '<h3{{.ID}}>{{.Inline "*.rich_text"}}</h3>{{.Inline "*.children"}}'}
      - {when: item.heading_4, as: '<h4{{.ID}}>{{.Inline "*.rich_text"}}</h4>{{.Inline "*.children"}}'}
      - {when: item.bulleted_list_item, as: '<ul><li{{.ID}}>{{.Inline "*.rich_text"}}{{.Inline "*.children"}}</li></ul>'}
      - {when: item.numbered_list_item, as: '<ol><li{{.ID}}>{{.Inline "*.rich_text"}}{{.Inline "*.children"}}</li></ol>'}
      - when: item.to_do.children
        as: >-
          <ul><li><input type="checkbox"{{if .Has "to_do.checked"}} checked{{end}}/>
          {{- .Inline "*.rich_text"}}{{.Inline "*.children"}}</li></ul>
      - {when: item.to_do, as: '<checkbox{{.ID}} done="{{.Has "to_do.checked"}}">{{.Inline "*.rich_text"}}</checkbox>'}
      - {when: item.quote, as: '<blockquote{{.ID}}>{{.Inline "*.rich_text"}}{{.Inline "*.children"}}</blockquote>'}
      - {when: item.callout.children, as: '<callout><p>{{.Inline "*.rich_text"}}</p>{{.Inline "*.children"}}</callout>'}
      - {when: item.callout, as: '<callout><p{{.ID}}>{{.Inline "*.rich_text"}}</p></callout>'}
      - {when: item.code, as: '<pre{{.ID}}>{{.Inline "*.rich_text"}}</pre>{{with .Inline "code.caption"}}<p>{{.}}</p>{{end}}'}
      - {when: item.divider~*, as: '<hr{{.ID}}/>'}
      - {when: item.table, as: '<table{{.ID}}>{{.Inline "table.children"}}</table>'}
      - {when: item.table_row, as: '<tr{{.ID}}>{{range .Each "table_row.cells"}}<td>{{.}}</td>{{end}}</tr>'}
      - {when: item.synced_block.synced_from, as: '<placeholder-block{{.ID}}/>'}
      - when: [item.column_list~*, item.column~*, item.tab~*, item.synced_block~*, item.table_of_contents~*, item.breadcrumb~*]
        as: '<div{{.ID}}>{{.Inline "*.children"}}</div>'
      - {when: item.image, as: '<img{{.ID}} src="image"/>'}
      - {when: [item.file, item.pdf, item.video, item.audio], as: '<file{{.ID}}/>'}
      - {when: item.embed, as: '<iframe{{.ID}}/>'}
      - when: [item.bookmark, item.link_preview]
        as: '<p{{.ID}}><a href="{{.XML "*.url"}}">{{.XML "*.url"}}</a></p>{{with .Inline "*.caption"}}<p>{{.}}</p>{{end}}'
      - when: [item.link_to_page.page_id, item.link_to_page.database_id]
        as: '<p{{.ID}}><cite type="doc" doc-id="{{.XML "link_to_page.page_id"}}{{.XML "link_to_page.database_id"}}"></cite></p>'
      - {when: item.id, as: '<div{{.ID}}>{{.Unknown}}</div>'}
