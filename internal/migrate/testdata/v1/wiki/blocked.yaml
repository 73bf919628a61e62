task: weekly-report
document:
  url: https://example.feishu.cn/wiki/WeeklyPage00000000000000002
  title: Weekly report
  under: https://example.feishu.cn/wiki/ReportsPage0000000000000001
  draft: draft.md
  updated_within: 24h
  readers: [{who: lead@example.com, can: edit}, kim@example.com, ola@example.com, sam@example.com]
  exposure: tenant
notify:
  - {chat: Team, mentions: kim@example.com, read_by: lead@example.com}
