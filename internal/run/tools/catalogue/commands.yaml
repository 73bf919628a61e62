# Ordinary commands inside a shell call. docs/tools.md explains the keys.

tools:
  - command: [cd, pwd, ls, cat, echo, printf, head, tail, wc, grep, jq, cut, tr, test, "[[]", "true", "false", ":", set, exit, read, sleep, which, basename, dirname]
    effect: read
