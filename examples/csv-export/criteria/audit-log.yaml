task: csv-export-audit-log
document:
  url: ../deliveries/audit-log.md
  sections:
    - What changed
    - {heading: Tests, contains: [user id], blocks: {table: 1}}
  forbids: [TODO, not tested]
