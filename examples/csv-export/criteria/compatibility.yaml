task: csv-export-compatibility
document:
  url: ../deliveries/compatibility.md
  sections:
    - What changed
    - {heading: Tests, contains: [Excel, WPS], blocks: {table: 1}}
  forbids: [TODO, not tested, garbled]
