task: csv-export-client
document:
  url: ../deliveries/client.md
  sections:
    - What changed
    - {heading: Tests, contains: ["100,000 rows", cancel], blocks: {table: 1}}
  forbids: [TODO, not tested]
