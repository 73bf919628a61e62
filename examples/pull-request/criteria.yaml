task: pull-request
records:
  - name: pull request
    in: github:/pulls/{{pull}}
    equals: {state: open, draft: false, base.ref: main, labels.name: agent}
    present: [body]
  - name: changed files
    in: github:/pulls/{{pull}}/files?per_page=100
    count: {max: 20}
    assert: none(rows, .filename startsWith ".github/")
