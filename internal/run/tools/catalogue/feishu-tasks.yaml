# The tools that write Feishu's tasks. docs/own-tools.md and docs/catalogue.md explain the keys.

platform: feishu

tools:
  # lark-cli's shortcuts. A flag outranks the same field in --data.
  - command: lark-cli task +create
    <<: &cli
      format: feishu-task
      key: [args.idempotency-key, args.data.client_token]
      lossy: args.data!~{*
      failed: result.code!=0
    records:
      operation: add
      in: ["{{args.tasklist-id}}", "feishu:tasks/{{args.tasklist-id|args.data.tasklists.0.tasklist_guid}}", "feishu:tasks"]
      id: result.guid
      set:
        <<: &flags
          title: [args.summary, args.data.summary]
          description: [args.description, args.data.description]
          due: [{from: args.due, as: time}, args.data.due]
          start: args.data.start
          done: {from: args.data.completed_at, as: bool}
        assignees: [{from: args.assignee, as: list}, 'args.data.members.#(role=="assignee")#']
        followers: [{from: args.follower, as: list}, {when: "!args.assignee", from: 'args.data.members.#(role=="follower")#'}]
  - command: lark-cli task +update
    <<: *cli
    records: {operation: update, in: "feishu:tasks", ids: [result.tasks.#.guid, args.task-id], set: *flags}
  - command: lark-cli task +complete
    <<: *cli
    records: {operation: update, in: "feishu:tasks", id: &taskID [result.guid, args.task-id], set: {done: true}}
  - command: lark-cli task +reopen
    <<: *cli
    records: {operation: update, in: "feishu:tasks", id: *taskID, set: {done: false}}
  - command: lark-cli task +assign
    <<: *cli
    records:
      - {when: args.remove, operation: update, in: "feishu:tasks", id: *taskID, set: {assignees: {as: untold}}, continues: true}
      - {when: args.add, operation: extend, in: "feishu:tasks", id: *taskID, set: {assignees: {from: args.add, as: list}}}
  - command: lark-cli task +followers
    <<: *cli
    records:
      - {when: args.remove, operation: update, in: "feishu:tasks", id: *taskID, set: {followers: {as: untold}}, continues: true}
      - {when: args.add, operation: extend, in: "feishu:tasks", id: *taskID, set: {followers: {from: args.add, as: list}}}

  # The API, as any HTTP client, lark-cli's generated commands and lark-openapi-mcp call it.
  - name: ["*task_v2_task_create", "*task_v2_taskSubtask_create"]
    command: [lark-cli task tasks create, lark-cli task subtasks create]
    endpoint: [POST /open-apis/task/v2/tasks, POST /open-apis/task/v2/tasks/*/subtasks]
    <<: &api {format: feishu-task, key: args.data.client_token, failed: result.code!=0}
    expects: &newID [result.task.guid, result.subtask.guid]
    records:
      operation: add
      in: ["feishu:tasks/{{args.data.tasklists.0.tasklist_guid}}", "feishu:tasks"]
      rows: args.data
      id: *newID
      set:
        <<: [&fields {title: item.summary, description: item.description, due: item.due, start: item.start,
                      done: {from: item.completed_at, as: bool}},
             &members {assignees: 'item.members.#(role=="assignee")#', followers: 'item.members.#(role=="follower")#'}]
  - name: "*task_v2_task_patch"
    command: lark-cli task tasks patch
    endpoint: PATCH /open-apis/task/v2/tasks/{task_guid}
    <<: *api
    expects: result.task
    records:
      operation: update
      in: "feishu:tasks"
      id: &guid [args.path.task_guid, args.params.task_guid, args.task-guid, args.task_guid]
      rows: args.data.task
      only: args.data.update_fields
      set: *fields
  - name: "*task_v2_task_delete"
    command: lark-cli task tasks delete
    endpoint: DELETE /open-apis/task/v2/tasks/{task_guid}
    <<: *api
    records: {operation: delete, in: "feishu:tasks", id: *guid}
  - name: "*task_v2_task_addMembers"
    command: lark-cli task members add
    endpoint: POST /open-apis/task/v2/tasks/{task_guid}/add_members
    <<: *api
    expects: result.task
    records: {operation: extend, in: "feishu:tasks", id: *guid, rows: args.data, set: *members}
  - name: "*task_v2_task_removeMembers"
    command: lark-cli task members remove
    endpoint: POST /open-apis/task/v2/tasks/{task_guid}/remove_members
    <<: *api
    expects: result.task
    records:
      operation: update
      in: "feishu:tasks"
      id: *guid
      rows: args.data
      set:
        assignees: {from: 'item.members.#(role=="assignee")', as: untold}
        followers: {from: 'item.members.#(role=="follower")', as: untold}

  # A list's first tasks are made side by side, so their ids come in no order.
  - command: lark-cli task +tasklist-create
    when: args.data
    format: feishu-task
    records:
      operation: add
      in: "feishu:tasks/{{result.guid}}"
      rows: args.data
      set: {<<: [*fields, *members], assignees: [{from: item.assignee, as: list}, 'item.members.#(role=="assignee")#']}

  # openclaw-lark. A member with no role is an assignee of a new subtask, and a follower when added later.
  - name: [feishu_task_task.create, feishu_task_subtask.create]
    <<: &plugin
      format: feishu-task
      key: args.client_token
      expects: [result.task, result.subtask]
    records:
      operation: add
      in: ["feishu:tasks/{{args.tasklists.0.tasklist_guid}}", "feishu:tasks"]
      id: *newID
      set:
        <<: [*fields, *members]
        assignees: 'args.members.[#(role=="assignee")#,#(role==~null)#].@flatten'
  - name: feishu_task_task.patch
    <<: *plugin
    records:
      operation: update
      in: "feishu:tasks"
      id: *guid
      set: {<<: *fields, assignees: {from: args.members, as: untold}, followers: {from: args.members, as: untold}}
  - name: feishu_task_task.add_members
    <<: *plugin
    records:
      operation: extend
      in: "feishu:tasks"
      id: *guid
      set:
        <<: *members
        followers: 'args.members.[#(role=="follower")#,#(role==~null)#].@flatten'

formats:
  feishu-task:
    values:
      # People are read back by their open ids.
      - {when: [item.id & args.params.user_id_type!=open_id, item.id & args.user_id_type!=open_id], as: untold}
      - {from: item.id}
      - {when: item.is_all_day, from: item.timestamp, as: day}
      - {from: item.timestamp, as: time}
