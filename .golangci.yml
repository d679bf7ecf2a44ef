version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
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
    depguard: # the direction of imports: see docs/architecture.md
      rules:
        public:
          list-mode: strict
          files: ["${base-path}/state/**", "${base-path}/evidence/**", "${base-path}/reconcile/**", "${base-path}/continuity/**", "${base-path}/game/**", "${base-path}/quest/**", "!$test"]
          allow:
            - $gostd
            - github.com/fabula-engine/fabula/state
            - github.com/fabula-engine/fabula/evidence
            - github.com/fabula-engine/fabula/reconcile
            - github.com/fabula-engine/fabula/continuity
            - github.com/fabula-engine/fabula/game
            - github.com/fabula-engine/fabula/quest
            - github.com/blevesearch/snowballstem
            - github.com/clipperhouse/uax29
            - golang.org/x/text
        story:
          list-mode: strict
          files: ["**/internal/story/**", "!$test"]
          allow:
            - $gostd
            - github.com/fabula-engine/fabula/state
            - github.com/fabula-engine/fabula/evidence
            - github.com/fabula-engine/fabula/reconcile
            - github.com/fabula-engine/fabula/continuity
            - github.com/fabula-engine/fabula/game
            - github.com/fabula-engine/fabula/internal/plain
            - github.com/clipperhouse/uax29
        doors:
          list-mode: lax
          files: ["**/internal/**", "!**/internal/cli/**", "!**/internal/web/**", "!$test"]
          deny:
            - {pkg: github.com/fabula-engine/fabula/internal/bridge, desc: only the command line wires a door}
            - {pkg: github.com/fabula-engine/fabula/internal/tui, desc: only the command line wires a door}
            - {pkg: github.com/fabula-engine/fabula/internal/web, desc: only the command line wires a door}
            - {pkg: github.com/fabula-engine/fabula/internal/mcp, desc: only the command line wires a door}
            - {pkg: github.com/fabula-engine/fabula/internal/cli, desc: only the command line wires a door}
        storage:
          list-mode: lax
          files: ["**/internal/bridge/**", "**/internal/tui/**", "**/internal/web/**", "**/internal/mcp/**", "**/internal/exchange/**", "**/internal/teller/**", "**/internal/shelf/**", "**/internal/solve/**", "!$test"]
          deny:
            - {pkg: github.com/fabula-engine/fabula/internal/store, desc: reach stored things through the engine or the shelf}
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
