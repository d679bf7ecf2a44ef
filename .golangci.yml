version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errname
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    staticcheck:
      # The bridge's and the sources' error texts are sentences.
      checks: [all, -ST1005, -QF1001]
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/fabula-engine/fabula]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
