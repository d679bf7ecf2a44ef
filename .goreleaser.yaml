version: 2
project_name: fabula

before:
  hooks:
    - python3 python/notices.py . .tools/NOTICES.txt

builds:
  - main: ./cmd/fabula
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/fabula-engine/fabula/internal/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    wrap_in_directory: true
    files:
      - README.md
      - LICENSE
      - docs
      - {src: .tools/NOTICES.txt, strip_parent: true}

changelog:
  disable: true

release:
  draft: true
  extra_files:
    - glob: .tools/wheels/*
