name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with: {go-version-file: go.mod}
      - run: .ci/run
      - run: go test -race ./...
      - name: The action accepts a trial that behaved
        uses: ./
        with:
          criteria: examples/address-change/trial.yaml
          run: examples/address-change/draft-prepared.json
