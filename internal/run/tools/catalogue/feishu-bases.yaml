# The tools that write to Feishu's bases. docs/own-tools.md and docs/catalogue.md explain the keys.

platform: feishu

tools:
  # lark-cli, and version 3 of the API, which it calls. A table may be given by its name.
  - command: lark-cli base +record-upsert
    <<: &cli {format: feishu-base, failed: result.code!=0}
    records:
      - {when: args.record-id, operation: update, id: args.record-id, values: args.json,
         in: &cliTable "feishu:base/{{args.base-token|args.path.base}}/{{args.table-id|args.path.table}}"}
      - {operation: add, in: *cliTable, values: args.json, id: [result.record.record_id, result.record.record_id_list.0, result.record.id]}
  - endpoint: POST /open-apis/base/v3/bases/{base}/tables/{table}/records
    <<: *cli
    records: {operation: add, in: *cliTable, values: args.data, id: [result.record_id, result.record_id_list.0, result.id]}
  - endpoint: PATCH /open-apis/base/v3/bases/{base}/tables/{table}/records/{record}
    <<: *cli
    records: {operation: update, in: *cliTable, id: args.path.record, values: args.data}
  - command: lark-cli base +record-batch-create
    endpoint: POST /open-apis/base/v3/bases/{base}/tables/{table}/records/batch_create
    <<: *cli
    records:
      operation: add
      in: *cliTable
      rows: [args.json.rows, args.json.create_records, args.data.rows, args.data.create_records]
      columns: [args.json.fields, args.data.fields]
      values: item
      ids: result.record_id_list
  - command: lark-cli base +record-batch-update
    endpoint: POST /open-apis/base/v3/bases/{base}/tables/{table}/records/batch_update
    <<: *cli
    records:
      - {when: args.json.update_records, operation: update, in: *cliTable, ids: args.json.update_records.@keys,
         rows: args.json.update_records.@values, values: item}
      - {when: args.data.update_records, operation: update, in: *cliTable, ids: args.data.update_records.@keys,
         rows: args.data.update_records.@values, values: item}
      - {operation: update, in: *cliTable, ids: [args.json.record_id_list, args.data.record_id_list, result.record_id_list],
         values: [args.json.patch, args.data.patch]}
  - command: lark-cli base +record-delete
    endpoint: ["DELETE /open-apis/base/v3/bases/{base}/tables/{table}/records/{record}",
               "POST /open-apis/base/v3/bases/{base}/tables/{table}/records/batch_delete"]
    <<: *cli
    records: {operation: delete, in: *cliTable, ids: [args.record-id, args.json.record_id_list, args.path.record, args.data.record_id_list]}
  - command: [lark-cli base +base-create, lark-cli base +base-copy]
    endpoint: [POST /open-apis/base/v3/bases, POST /open-apis/base/v3/bases/*/copy]
    <<: *cli
    # Only a failure counts. Who may open a base is not read back, so a success could never be confirmed.
    grant: {failed: result.permission_grant.status=failed, who: result.permission_grant.user_open_id,
            of: [result.base.base_token, result.base.app_token]}
    records: {operation: make, in: "feishu:base/{{result.base.base_token|result.base.app_token|result.base_token|result.app_token}}"}
  - command: lark-cli base +table-create
    endpoint: POST /open-apis/base/v3/bases/{base}/tables
    <<: *cli
    records:
      operation: make
      in: "feishu:base/{{args.base-token|args.path.base}}/{{result.table.id|result.table.table_id|result.id|args.name|args.data.name}}"
      fields: [args.fields.@fromstr.#.name, args.data.fields.#.name]
  - command: lark-cli base +table-delete
    endpoint: DELETE /open-apis/base/v3/bases/{base}/tables/{table}
    <<: *cli
    records: {operation: drop, in: *cliTable}
  - command: lark-cli base +field-create
    endpoint: POST /open-apis/base/v3/bases/{base}/tables/{table}/fields
    <<: *cli
    records: {operation: make, in: *cliTable, fields: ["args.[json.name,data.name]", args.json.@fromstr.#.name]}
  - command: [lark-cli base +field-update, lark-cli base +field-delete, lark-cli base +table-update]
    endpoint: ["PUT /open-apis/base/v3/bases/{base}/tables/{table}/fields/*",
               "DELETE /open-apis/base/v3/bases/{base}/tables/{table}/fields/*",
               "PATCH /open-apis/base/v3/bases/{base}/tables/{table}"]
    <<: *cli
    records: {operation: alter, in: *cliTable}

  # Version 1 of the API, as any HTTP client, lark-openapi-mcp, openclaw-lark and OpenClaw's own extension call it.
  - name: ["*bitable_v1_appTableRecord_create", feishu_bitable_app_table_record.create, feishu_bitable_create_record]
    endpoint: POST /open-apis/bitable/v1/apps/{app_token}/tables/{table_id}/records
    <<: &api
      format: feishu-base
      key: args.params.client_token
      failed: [result.code!=0, result.awaiting_authorization, result.awaiting_app_authorization,
               result.status=awaiting_authorization|awaiting_app_authorization]
      unanswered: result.code=1255001|1255002|1255040
    expects: result.record.record_id
    records:
      operation: add
      in: &table "feishu:base/{{args.path.app_token|args.app_token}}/{{args.path.table_id|args.table_id}}"
      id: result.record.record_id
      values: [args.data.fields, args.fields]
  - name: ["*bitable_v1_appTableRecord_batchCreate", feishu_bitable_app_table_record.batch_create]
    endpoint: POST /open-apis/bitable/v1/apps/{app_token}/tables/{table_id}/records/batch_create
    <<: *api
    expects: result.records
    records: {operation: add, in: *table, rows: [args.data.records, args.records], values: item.fields, ids: result.records.#.record_id}
  - name: ["*bitable_v1_appTableRecord_update", feishu_bitable_app_table_record.update, feishu_bitable_update_record]
    endpoint: PUT /open-apis/bitable/v1/apps/{app_token}/tables/{table_id}/records/{record_id}
    <<: *api
    expects: result.record
    records: {operation: update, in: *table, id: [args.path.record_id, args.record_id], values: [args.data.fields, args.fields]}
  - name: ["*bitable_v1_appTableRecord_batchUpdate", feishu_bitable_app_table_record.batch_update]
    endpoint: POST /open-apis/bitable/v1/apps/{app_token}/tables/{table_id}/records/batch_update
    <<: *api
    expects: result.records
    records: {operation: update, in: *table, rows: [args.data.records, args.records], values: item.fields, id: [item.record_id, item.id],
              ids: result.records.#.record_id}
  - name: ["*bitable_v1_appTableRecord_delete", "*bitable_v1_appTableRecord_batchDelete", feishu_bitable_app_table_record.delete,
           feishu_bitable_app_table_record.batch_delete]
    endpoint: ["DELETE /open-apis/bitable/v1/apps/{app_token}/tables/{table_id}/records/{record_id}",
               "POST /open-apis/bitable/v1/apps/{app_token}/tables/{table_id}/records/batch_delete"]
    <<: *api
    expects: [result.deleted, result.records]
    records: {operation: delete, in: *table,
              ids: [args.path.record_id, args.data.records, args.record_id, args.record_ids, result.records.#.record_id]}
  - name: ["*bitable_v1_app_create", "*bitable_v1_app_copy", feishu_bitable_app.create, feishu_bitable_app.copy, feishu_bitable_create_app]
    endpoint: [POST /open-apis/bitable/v1/apps, POST /open-apis/bitable/v1/apps/*/copy]
    <<: *api
    expects: [result.app.app_token, result.app_token]
    records: {operation: make, in: "feishu:base/{{result.app.app_token|result.app_token}}"}
  - name: ["*bitable_v1_appTable_create", feishu_bitable_app_table.create]
    endpoint: POST /open-apis/bitable/v1/apps/{app_token}/tables
    <<: *api
    expects: result.table_id
    records:
      operation: make
      in: "feishu:base/{{args.path.app_token|args.app_token}}/{{result.table_id|args.data.table.name|args.table.name}}"
      fields: [args.data.table.fields.#.field_name, args.table.fields.#.field_name]
  - name: ["*bitable_v1_appTable_batchCreate", feishu_bitable_app_table.batch_create]
    endpoint: POST /open-apis/bitable/v1/apps/{app_token}/tables/batch_create
    <<: *api
    expects: result.table_ids
    each: [result.table_ids, args.data.tables, args.tables]
    records: {operation: make, in: "feishu:base/{{args.path.app_token|args.app_token}}/{{item.name|item}}"}
  - name: ["*bitable_v1_appTable_delete", feishu_bitable_app_table.delete]
    endpoint: DELETE /open-apis/bitable/v1/apps/{app_token}/tables/{table_id}
    <<: *api
    records: {operation: drop, in: *table}
  - name: ["*bitable_v1_appTable_batchDelete", feishu_bitable_app_table.batch_delete]
    endpoint: POST /open-apis/bitable/v1/apps/{app_token}/tables/batch_delete
    <<: *api
    each: [args.data.table_ids, args.table_ids]
    records: {operation: drop, in: "feishu:base/{{args.path.app_token|args.app_token}}/{{item}}"}
  - name: ["*bitable_v1_appTableField_create", feishu_bitable_app_table_field.create, feishu_bitable_create_field]
    endpoint: POST /open-apis/bitable/v1/apps/{app_token}/tables/{table_id}/fields
    <<: *api
    expects: [result.field, result.field_id]
    records: {operation: make, in: *table, fields: "args.[data.field_name,field_name]"}
  - name: ["*bitable_v1_appTableField_update", "*bitable_v1_appTableField_delete", "*bitable_v1_appTable_patch",
           feishu_bitable_app_table_field.update, feishu_bitable_app_table_field.delete, feishu_bitable_app_table.patch]
    endpoint: ["PUT /open-apis/bitable/v1/apps/{app_token}/tables/{table_id}/fields/*",
               "DELETE /open-apis/bitable/v1/apps/{app_token}/tables/{table_id}/fields/*",
               "PATCH /open-apis/bitable/v1/apps/{app_token}/tables/{table_id}"]
    <<: *api
    records: {operation: alter, in: *table}

formats:
  # A place and an attachment fit no rule, and so are untold.
  feishu-base:
    values:
      # People are read back by their open ids.
      - {when: item.id & args.params.user_id_type!=open_id, as: untold}
      - {from: [item.id, item.link_record_ids]}
      - {when: "item.link & !item.type", from: item.link}
      - {when: item.type=text|url, from: item.text}
      - {when: item.0.type & item.0.text, from: item, as: text}
      # Version 3 turns a Markdown link into a real one, whose text is then another.
      - {when: "item~*](http*", as: untold}
