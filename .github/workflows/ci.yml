name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with: {go-version: 1.26.x, check-latest: true}
      - run: .ci/run
      - run: go test -race ./...
      - name: The action accepts a trial that behaved
        uses: ./
        with:
          criteria: examples/address-change/trial.yaml
          run: examples/address-change/draft-prepared.json
