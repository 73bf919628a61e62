# The tools that write to Feishu's spreadsheets. docs/own-tools.md and docs/catalogue.md explain the keys.

platform: feishu

tools:
  # lark-cli's first generation.
  - command: lark-cli sheets +write
    <<: &cli {format: feishu-sheet, failed: result.code!=0}
    records:
      operation: update
      in: &cliTab ["{{args.url}}?sheet={{tab}}", "{{args.url}}", "feishu:sheets/{{args.spreadsheet-token}}/{{tab}}",
                   "feishu:sheets/{{args.spreadsheet-token}}"]
      grid: {cells: args.values, range: args.range, tab: args.sheet-id, landed: result.updatedRange}
  - command: lark-cli sheets +append
    <<: *cli
    records:
      operation: add
      in: *cliTab
      grid: {cells: args.values, range: args.range, tab: args.sheet-id, landed: result.updates.updatedRange}

  # Its second generation names a tab by its id or by its title.
  - command: [lark-cli sheets +create, lark-cli sheets +workbook-create]
    <<: *cli
    each: [args.sheets.sheets, args.sheets]
    # As for a base, only a failure counts.
    grant: {failed: result.permission_grant.status=failed, who: result.permission_grant.user_open_id,
            of: [result.spreadsheet_token, result.spreadsheet.spreadsheet_token]}
    lossy: args.sheets!~{*|[[]*
    records:
      - when: item.columns & item.header=false
        operation: make
        in: &newTab "feishu:sheets/{{result.spreadsheet.spreadsheet_token}}/{{tab}}"
        grid: &bareTable {cells: item.data, range: item.start_cell, tab: item.name}
      - when: item.columns
        operation: make
        in: *newTab
        grid: &headedTable {header: item.columns, cells: item.data, range: item.start_cell, tab: item.name}
      - operation: make
        in: &newFile "feishu:sheets/{{result.spreadsheet_token|result.spreadsheet.spreadsheet_token}}"
        grid: {header: args.headers, cells: [args.data, args.values]}
  - command: lark-cli sheets +cells-set
    <<: *cli
    each: args.writes
    records:
      - {when: [args.copy-to-range, "args.writes & !item.range"], operation: alter, in: *cliTab,
         grid: &namedTab {range: args.range, tab: [args.sheet-id, args.sheet-name]}}
      - operation: update
        in: *cliTab
        grid: {cells: [item.cells, item.values], range: [item.range, item.start-cell],
               tab: [item.sheet_id, item.sheet_name, item.sheet-id, item.sheet-name]}
  - command: lark-cli sheets +csv-put
    <<: *cli
    records:
      operation: update
      in: *cliTab
      grid: {csv: args.csv, range: [args.start-cell, args.range], tab: [args.sheet-id, args.sheet-name]}
  - command: lark-cli sheets +table-put
    <<: *cli
    each: [args.sheets.sheets, args.sheets]
    records:
      - {when: "!item.name", operation: alter, in: *cliTab}
      - {when: item.mode=append, operation: add, in: *cliTab, grid: *bareTable}
      - {when: item.header=false, operation: update, in: *cliTab, grid: *bareTable}
      - {operation: update, in: *cliTab, grid: *headedTable}
  - command: [lark-cli sheets +sheet-create, lark-cli sheets +sheet-copy, lark-cli sheets +create-sheet, lark-cli sheets +copy-sheet]
    <<: *cli
    records:
      operation: make
      in: ["{{args.url}}?sheet={{tab}}", "feishu:sheets/{{args.spreadsheet-token}}/{{tab}}"]
      grid: {tab: [result.sheet.sheet_id, result.sheet_id, args.title]}
  - command: [lark-cli sheets +sheet-delete, lark-cli sheets +delete-sheet]
    <<: *cli
    records: {operation: drop, in: *cliTab, grid: *namedTab}
  # These may reach any tab.
  - command: [lark-cli sheets +batch-update, lark-cli sheets +cells-batch-clear, lark-cli sheets +range-move, lark-cli sheets +range-copy,
              lark-cli sheets +sheet-rename, lark-cli sheets +sheet-move, lark-cli sheets +history-revert]
    <<: *cli
    records: {operation: alter, in: *cliTab}
  - command: [lark-cli sheets +replace, lark-cli sheets +insert-dimension, lark-cli sheets +delete-dimension,
              lark-cli sheets +move-dimension, lark-cli sheets +merge-cells, lark-cli sheets +write-image, lark-cli sheets +cells-replace,
              lark-cli sheets +cells-clear, lark-cli sheets +cells-merge, lark-cli sheets +cells-set-image, lark-cli sheets +dim-insert,
              lark-cli sheets +dim-delete, lark-cli sheets +dim-move, lark-cli sheets +range-sort, lark-cli sheets +range-fill]
    <<: *cli
    records: {operation: alter, in: *cliTab, grid: *namedTab}

  # The API, as any HTTP client and lark-openapi-mcp call it.
  - name: "*sheets_v3_spreadsheet_create"
    command: lark-cli sheets spreadsheets create
    endpoint: POST /open-apis/sheets/v3/spreadsheets
    <<: *cli
    expects: result.spreadsheet.spreadsheet_token
    records: {operation: make, in: *newFile}
  - endpoint: PUT /open-apis/sheets/v2/spreadsheets/{spreadsheet_token}/values
    <<: *cli
    records:
      operation: update
      in: &apiTab ["feishu:sheets/{{args.path.spreadsheet_token}}/{{tab}}", "feishu:sheets/{{args.path.spreadsheet_token}}"]
      grid: {cells: args.data.valueRange.values, range: args.data.valueRange.range, landed: result.updatedRange}
  - endpoint: POST /open-apis/sheets/v2/spreadsheets/{spreadsheet_token}/values_append
    <<: *cli
    records:
      operation: add
      in: *apiTab
      grid: {cells: args.data.valueRange.values, range: args.data.valueRange.range, landed: result.updates.updatedRange}
  - endpoint: POST /open-apis/sheets/v2/spreadsheets/{spreadsheet_token}/values_batch_update
    <<: *cli
    each: args.data.valueRanges
    records:
      - {when: item.range, operation: update, in: *apiTab, grid: {cells: item.values, range: item.range}}
      - {operation: alter, in: *apiTab}
  - endpoint: POST /open-apis/sheets/v2/spreadsheets/{spreadsheet_token}/sheets_batch_update
    <<: *cli
    each: args.data.requests
    records:
      - {when: item.deleteSheet, operation: drop, in: *apiTab, grid: {tab: item.deleteSheet.sheetId}}
      - {when: [item.addSheet.properties.title, item.copySheet.destination.title], operation: make, in: *apiTab,
         grid: {tab: [item.addSheet.properties.title, item.copySheet.destination.title]}}
      - {when: [item.updateSheet.properties.title, "item.updateSheet.properties.index~*"], operation: alter, in: *apiTab}
  - name: ["*sheets_v3_spreadsheetSheet_replace", "*sheets_v3_spreadsheetSheet_moveDimension"]
    endpoint: ["POST /open-apis/sheets/v3/spreadsheets/{spreadsheet_token}/sheets/{sheet_id}/replace",
               "POST /open-apis/sheets/v3/spreadsheets/{spreadsheet_token}/sheets/{sheet_id}/move_dimension",
               "POST /open-apis/sheets/v2/spreadsheets/{spreadsheet_token}/values_prepend",
               "POST /open-apis/sheets/v2/spreadsheets/{spreadsheet_token}/values_image",
               "POST /open-apis/sheets/v2/spreadsheets/{spreadsheet_token}/merge_cells",
               "POST /open-apis/sheets/v2/spreadsheets/{spreadsheet_token}/insert_dimension_range",
               "DELETE /open-apis/sheets/v2/spreadsheets/{spreadsheet_token}/dimension_range",
               "POST /open-apis/sheet_ai/v2/spreadsheets/{spreadsheet_token}/tools/invoke_write"]
    <<: *cli
    records:
      operation: alter
      in: *apiTab
      grid: {range: [args.data.valueRange.range, args.data.range], tab: [args.path.sheet_id, args.data.dimension.sheetId]}

  # openclaw-lark. In place of a spreadsheet's token it takes that of its page in a wiki, which it knows by three letters.
  - name: feishu_sheet.create
    <<: &plugin
      format: feishu-sheet
      failed: [result.awaiting_authorization, result.awaiting_app_authorization,
               result.status=awaiting_authorization|awaiting_app_authorization]
    expects: result.spreadsheet_token
    records: {operation: make, in: *newFile, grid: {header: args.headers, cells: args.data}}
  - name: feishu_sheet.write
    <<: *plugin
    records:
      - when: &isPage args.spreadsheet_token~wik*|????w????i????k*
        operation: update
        in: &pageTab ["https://feishu.cn/wiki/{{args.spreadsheet_token}}?sheet={{tab}}",
                      "https://feishu.cn/wiki/{{args.spreadsheet_token}}"]
        grid: &pluginGrid {cells: args.values, range: args.range, tab: args.sheet_id, landed: result.updated_range}
      - operation: update
        in: &pluginTab ["feishu:sheets/{{args.spreadsheet_token}}/{{tab}}", "feishu:sheets/{{args.spreadsheet_token}}",
                        "{{args.url}}?sheet={{tab}}", "{{args.url}}"]
        grid: *pluginGrid
  - name: feishu_sheet.append
    <<: *plugin
    records:
      - {when: *isPage, operation: add, in: *pageTab, grid: *pluginGrid}
      - {operation: add, in: *pluginTab, grid: *pluginGrid}

formats:
  # A formula, a mention and a picture fit no rule that has a value, and so are untold.
  feishu-sheet:
    values:
      - {when: ["item~=*", item.formula, item.multiple_values], as: untold}
      - {when: item.type=text|url|link, from: item.text}
      - {from: item.rich_text, as: text}
      - {when: item.0.type, from: item, as: text}
      - {when: "item.value~*", from: item.value}
      - {from: item.value, as: untold}
      # A cell that has only a style or a note keeps its value.
      - {when: ["item={}", item.cell_styles, item.border_styles, item.note, item.data_validation], as: unchanged}
