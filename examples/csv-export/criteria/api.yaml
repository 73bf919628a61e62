task: csv-export-api
document:
  url: ../deliveries/api.md
  sections:
    - What changed
    - {heading: Tests, contains: ["403", empty list], blocks: {table: 1}}
  forbids: [TODO, not tested]
