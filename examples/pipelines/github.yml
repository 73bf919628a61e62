# Two stages: the document and its access before announcing it, the message after.
name: Weekly report
on:
  schedule:
    - cron: "0 1 * * 5"
permissions:
  contents: read
env:
  FEISHU_APP_ID: ${{ secrets.FEISHU_APP_ID }}
  FEISHU_APP_SECRET: ${{ secrets.FEISHU_APP_SECRET }}
jobs:
  report:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: ./write-report > run.jsonl # your agent
      - uses: acceptcheck/acceptcheck@main
        with: {criteria: criteria.yaml, run: run.jsonl, skip: notify, wait: 5m}
      - run: ./announce-report >> run.jsonl
      - id: delivered
        uses: acceptcheck/acceptcheck@main
        with: {criteria: criteria.yaml, run: run.jsonl, wait: 5m}
      - if: always() && steps.delivered.outputs.receipt != ''
        uses: actions/upload-artifact@v7
        with:
          name: receipt
          path: ${{ steps.delivered.outputs.receipt }}
