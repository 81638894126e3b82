version: "2"

run:
  build-tags: [long]

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - exhaustive
    - gocognit
    - gocritic
    - gosec
    - loggercheck
    - modernize
    - nilerr
    - nolintlint
    - promlinter
    - revive
    - thelper
    - unparam
    - usetesting
  settings:
    depguard:
      rules:
        no-clients:
          files: ["**/pkg/internal/plan/**", "**/pkg/internal/source/**", "**/pkg/internal/tenancy/**", "**/pkg/internal/budget/**", "**/pkg/internal/expiry/**", "**/pkg/internal/rotation/**", "**/pkg/apis/**", "!$test"]
          deny:
            - { pkg: k8s.io/client-go, desc: the planner and the API types do no I/O }
            - { pkg: sigs.k8s.io/controller-runtime, desc: the planner and the API types do no I/O }
            - { pkg: net/http, desc: the planner and the API types do no I/O }
        no-fakes:
          deny:
            - { pkg: sigs.k8s.io/controller-runtime/pkg/client/fake, desc: test on the real control plane with test/harness }
            - { pkg: k8s.io/client-go/kubernetes/fake, desc: test on the real control plane with test/harness }
    exhaustive:
      default-signifies-exhaustive: true
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
    rules:
      # Tests and tools run programs, read files and draw lots on a developer's behalf.
      - path: ^(hack|test)/|_test\.go$
        linters: [gosec]
        text: "^G(101|107|204|304|404|70[234]):"

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/allotment-dev/allotment]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
