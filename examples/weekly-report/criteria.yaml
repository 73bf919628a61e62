task: weekly-report
vars: {team: Search}
document:
  title: "{{team}} weekly report"
  draft: draft.md
  sections: [Progress, Risks, Next week]
  forbids: [TODO]
  readers: [lead@example.com]
  exposure: tenant
notify:
  - {chat: Team, mentions: [lead@example.com]}
