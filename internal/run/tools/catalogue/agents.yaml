# The tools that agents bring with them. docs/tools.md explains the keys.

tools:
  # Shells, and the tools that poll them.
  - name: [bash, shell, exec, exec_command, shell_command, local_shell, command_execution, run_shell_command, run_terminal_cmd, execute_command, execute_bash, terminal]
    shell: [args.command, args.cmd, args]
  - name: [BashOutput, TaskOutput, process.poll, process.log]
    effect: read
    task: [args.bash_id, args.task_id, args.sessionId]
  - {name: write_stdin, when: "!args.chars", effect: read, task: args.session_id}

  # Built-in tools that change nothing outside the agent, although their names do not say so.
  - name: [Grep, Glob, LS, TodoWrite, update_plan, think, view_image, final_answer, StructuredOutput, AskUserQuestion, Skill]
    effect: read

  # OpenConnector offers every action through one tool.
  - {name: "*execute_action", when: args.actionId, wraps: {tool: args.actionId, args: args.input}}
