version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - lll
    - misspell
    - modernize
    - nestif
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocognit:
      min-complexity: 15
    lll:
      line-length: 140
    nestif:
      min-complexity: 4
    misspell:
      ignore-rules: [cancelled, sectoins]
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/acceptcheck/acceptcheck]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
