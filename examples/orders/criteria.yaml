task: daily-orders
timezone: Asia/Shanghai
records:
  name: orders
  in: export.csv
  where: {batch: "{{date}}"}
  count: 4
  equals: {state: confirmed}
  present: [owner]
  unique: [order]
  rows: expected.csv
  assert: all(rows, .amount > 0)
