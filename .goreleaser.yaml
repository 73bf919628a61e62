version: 2
project_name: acceptcheck

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/acceptcheck/acceptcheck/cmd.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    files: [LICENSE, README.md, README.zh.md, CHANGELOG.md, docs]

checksum:
  name_template: checksums.txt

release:
  github: {owner: acceptcheck, name: acceptcheck}

changelog:
  disable: true # CHANGELOG.md is written for users
