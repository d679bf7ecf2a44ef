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
          deny:
            - {pkg: database/sql, desc: the Go API does no I/O}
            - {pkg: net/http, desc: the Go API does no I/O}
            - {pkg: os$, desc: the Go API does no I/O}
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
        parts:
          list-mode: lax
          files: ["${base-path}/internal/plain/**", "${base-path}/internal/atomicfile/**", "${base-path}/internal/llm/**", "${base-path}/internal/guards/**", "${base-path}/internal/story/**", "!$test"]
          deny:
            - {pkg: github.com/fabula-engine/fabula/internal, desc: these stand on the Go API alone}
          allow:
            - github.com/fabula-engine/fabula/internal/plain
        quests:
          list-mode: lax
          files: ["${base-path}/internal/questyaml/**", "${base-path}/internal/demo/**", "${base-path}/internal/flow/**", "${base-path}/internal/solve/**", "${base-path}/internal/check/**", "${base-path}/internal/progress/**", "!$test"]
          deny:
            - {pkg: github.com/fabula-engine/fabula/internal, desc: a quest knows no story or database}
          allow:
            - github.com/fabula-engine/fabula/internal/plain
            - github.com/fabula-engine/fabula/internal/questyaml
            - github.com/fabula-engine/fabula/internal/flow
            - github.com/fabula-engine/fabula/internal/solve
        on-the-engine:
          list-mode: lax
          files: ["${base-path}/internal/teller/**", "${base-path}/internal/measure/**", "${base-path}/internal/shelf/**", "${base-path}/internal/exchange/**", "!$test"]
          deny:
            - {pkg: github.com/fabula-engine/fabula/internal, desc: only the command line wires a store or a door}
          allow:
            - github.com/fabula-engine/fabula/internal/plain
            - github.com/fabula-engine/fabula/internal/atomicfile
            - github.com/fabula-engine/fabula/internal/llm
            - github.com/fabula-engine/fabula/internal/story
            - github.com/fabula-engine/fabula/internal/demo
            - github.com/fabula-engine/fabula/internal/shelf
        store:
          list-mode: lax
          files: ["${base-path}/internal/store/**", "!$test"]
          deny:
            - {pkg: github.com/fabula-engine/fabula/internal, desc: the store only keeps what story and shelf name}
          allow:
            - github.com/fabula-engine/fabula/internal/story
            - github.com/fabula-engine/fabula/internal/shelf
            - github.com/fabula-engine/fabula/internal/store
        bench:
          list-mode: lax
          files: ["${base-path}/internal/bench/**", "!$test"]
          deny:
            - {pkg: github.com/fabula-engine/fabula/internal, desc: the benchmark knows no story or door}
          allow:
            - github.com/fabula-engine/fabula/internal/plain
            - github.com/fabula-engine/fabula/internal/atomicfile
            - github.com/fabula-engine/fabula/internal/llm
            - github.com/fabula-engine/fabula/internal/questyaml
            - github.com/fabula-engine/fabula/internal/solve
            - github.com/fabula-engine/fabula/internal/progress
            - github.com/fabula-engine/fabula/internal/shelf
            - github.com/fabula-engine/fabula/internal/store
            - github.com/fabula-engine/fabula/internal/bench
        doors:
          list-mode: lax
          files: ["${base-path}/internal/bridge/**", "${base-path}/internal/tui/**", "${base-path}/internal/web/**", "${base-path}/internal/mcp/**", "!$test"]
          deny:
            - {pkg: github.com/fabula-engine/fabula/internal, desc: a door reaches the database through the engine or the shelf}
          allow:
            - github.com/fabula-engine/fabula/internal/plain
            - github.com/fabula-engine/fabula/internal/llm
            - github.com/fabula-engine/fabula/internal/guards
            - github.com/fabula-engine/fabula/internal/story
            - github.com/fabula-engine/fabula/internal/teller/offline
            - github.com/fabula-engine/fabula/internal/shelf
            - github.com/fabula-engine/fabula/internal/exchange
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
