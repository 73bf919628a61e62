# The tools that agents bring with them: Claude Code, Codex, Gemini CLI, Qwen Code, opencode, OpenClaw and their like.
# docs/own-tools.md and docs/catalogue.md explain the keys.
#
# Most entries match by exact_name, because a server's task_create or write_file is no tool of the agent's own.

tools:
  # Shells, and the tools that poll them.
  - {name: [PowerShell, pwsh], shell: args.command, powershell: true, keeps_directory: true}
  - name: bash
    shell: &script [args.command, args.cmd, args.code, args]
    directory: &directory [args.workdir, args.cwd, args.dir_path, args.directory, args.working_directory]
    keeps_directory: true
  - name: [shell, exec, exec_command, shell_command, local_shell, command_execution, run_shell_command, run_terminal_cmd,
           execute_command, execute_bash, terminal]
    shell: *script
    directory: *directory
  - name: [BashOutput, TaskOutput, process.poll, process.log]
    effect: read
    task: [args.bash_id, args.task_id, args.sessionId]
  - {name: write_stdin, when: "!args.chars", effect: read, task: args.session_id}
  - {exact_name: process, when: args.action=list, effect: read}
  - {exact_name: process, when: args.action=kill|clear|remove, effect: local, touches: none}
  # What is typed into a running program may do anything.
  - {exact_name: [write_stdin, process], effect: unknown}

  # OpenConnector offers every action through one tool.
  - {name: "*execute_action", when: args.actionId, wraps: {tool: args.actionId, args: args.input}}

  # Tools that change nothing, whatever their names say.
  - name: [Grep, Glob, LS, TodoWrite, update_plan, think, view_image, final_answer, StructuredOutput, AskUserQuestion, Skill,
           sequentialthinking, resolve-library-id]
    effect: read
  - {exact_name: [Read, read_file], effect: read, file: [args.file_path, args.filePath, args.path, args.absolute_path]}
  - {exact_name: [str_replace_editor, str_replace_based_edit_tool], when: args.command=view, effect: read, file: args.path}
  - exact_name: [read_many_files, NotebookRead, WebFetch, WebSearch, web_fetch, web_search, google_web_search,
                 grep_search, grep_files, search_file_content, list_directory, list_dir, codesearch, LSP, todoread, ToolSearch,
                 tool_search, tool_describe, request_user_input, ask_user, question, activate_skill, cli_help, session_status,
                 sessions_history, memory_search, memory_get, wait, wait_agent]
    effect: read

  # Local files. A user who is asked for permission may change the text before it is saved.
  - exact_name: [Write, write_file, Edit, MultiEdit, str_replace_editor, str_replace_based_edit_tool, "*filesystem__write_file",
                 "*filesystem__edit_file"]
    effect: local
    each: &fileEdits [args.edits, args]
    saves: &saves
      path: [args.file_path, args.filePath, args.path, args.target_file]
      text: [args.content, args.file_text]
      old: [item.old_string, item.oldString, item.oldText, item.old_str]
      new: [item.new_string, item.newString, item.newText, item.new_str]
      everywhere: [item.replace_all, item.replaceAll, item.allow_multiple, item.expected_replacements]
      patch: [args.input, args.patch, args.patchText, args]
      changes: args.changes
    lossy: &notAsGiven [result.userModified, "result~*user modified*", args.modified_by_user, args.dryRun, args.append, "args.mode~a*"]
  - {exact_name: [apply_patch, file_change], effect: local, saves: *saves}
  - {exact_name: [NotebookEdit, notebook_edit], effect: local, saves: {path: args.notebook_path}}
  - {exact_name: ["*filesystem__move_file", "*filesystem__create_directory"], effect: local}
  - exact_name: ["*git__git_add", "*git__git_commit", "*git__git_checkout", "*git__git_create_branch", "*git__git_reset",
                 "*serena__replace_*", "*serena__insert_*", "*serena__rename_*", "*serena__create_text_file", "*serena__*_memory",
                 "*serena__activate_project"]
    effect: local
  # Other systems have tools of these names too, which take an id where these take a path.
  - exact_name: [replace, patch, create_file, edit_file, search_replace, write_to_file]
    when: &takesPath [args.file_path, args.filePath, args.path, args.target_file, args.patchText]
    effect: local
    each: *fileEdits
    saves: *saves
    lossy: *notAsGiven
  - {exact_name: [delete_file, move_file, replace_in_file, apply_diff, create_directory], when: *takesPath, effect: local}

  # The agent's own bookkeeping.
  - exact_name: [TaskCreate, TaskUpdate, TaskStop, KillShell, KillBash, EnterPlanMode, ExitPlanMode, CronCreate, CronDelete,
                 ScheduleWakeup, TeamCreate, TeamDelete, write_todos, enter_plan_mode, exit_plan_mode, plan_enter, plan_exit,
                 save_memory, memory, memory_store, memory_forget, "mcp__memory__*", "tracker_*_task", create_goal, update_goal,
                 update_topic, complete_task, cron, cron_create, cron_delete, task_stop, close_agent, sessions_yield]
    effect: local
    touches: none

  # Sub-agents. Their own calls are in the log, or else the log is incomplete.
  - exact_name: [Task, Agent, spawn_agent, resume_agent, send_input, collab_tool_call, delegate_to_agent, invoke_agent,
                 codebase_investigator, sessions_spawn, sessions_send, EnterWorktree, ExitWorktree]
    when: "!args.action"
    effect: local
  - {exact_name: subagents, effect: local}
  - {exact_name: SendMessage, when: [args.to & args.summary, args.recipient & args.summary], effect: local}

  # A click may do anything, and closing a tab changes nothing that lasts.
  - {name: [browser, "browser_close*", browser_tabs, computer], effect: unknown}
