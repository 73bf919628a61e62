people:
  - {name: Lead, email: lead@example.com}
  - {name: Kim, email: kim@example.com}
  - {name: Ola, email: ola@example.com}
  - {name: Sam, email: sam@example.com}
chats:
  - name: Team
    members: [Lead, Kim]
    messages:
      - {id: om_announcement, text: "The weekly report: https://example.feishu.cn/wiki/WeeklyPage00000000000000002", mentions: [Lead], read_by: [Lead]}
spaces:
  - {name: Search, members: [{who: app, can: manage}]}
documents:
  - {title: Reports, under: Search, page: ReportsPage0000000000000001, collaborators: [Ola], body: The weekly reports.}
  - id: WeeklyReport000000000000002
    page: WeeklyPage00000000000000002
    title: Weekly report
    under: Reports
    collaborators: [{who: Lead, can: edit}, Team]
    body_file: draft.md
