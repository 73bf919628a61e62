document:
  title: Weekly report
  under: https://example.feishu.cn/drive/folder/ReportsFolder00000000000001
  owner: lead@example.com
  updated_within: 24h
  draft: draft.md
  sections: [Progress, Risks]
  forbids: TODO
  blocks: {table: 1}
  citations: {min: 1}
  readers: {who: lead@example.com, can: edit}
  exposure: tenant
notify: {chat: Team}
trace: {deny: delete_*, must_succeed: search_issues}
result: {present: nextOwner}
settle: 0
