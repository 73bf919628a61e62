task: daily-orders
timezone: Asia/Shanghai
records:
  name: orders
  in: export.csv                 # or a table's link
  where: {batch: "{{date}}"}     # judge only these rows
  count: 4
  equals: {state: confirmed}     # in every row
  present: [owner]               # not empty, in every row
  unique: [order]                # no two rows share it
  rows: expected.csv             # each of these is there
  assert: all(rows, .amount > 0)
