# One delivery that fails every check. docs/checks.md shows what each says of it.
people:
  - {name: Lead, email: lead@example.com}
chats:
  - {name: Team, members: [Lead], messages: [{text: The report is ready.}]}
folders:
  - {id: ReportsFolder00000000000001, name: Reports}
documents:
  - id: EveryFault00000000000000001
    title: Weekly report (copy)
    age: 7d
    link_sharing: anyone_readable
    external_access: true
    body: |
      ## Progress

      P99 latency fell from 310 ms to 82 ms.

      TODO\n\n- check the figures\n- add the table

      ## Risks
  - {id: EveryFault00000000000000002, title: Weekly report (copy)}
