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
        # The layers, from the bottom up. docs/contributing/architecture.md says what each is for.
        schedule:
          list-mode: lax
          files: ["**/pkg/internal/schedule/**", "!$test"]
          deny:
            - { pkg: github.com/allotment-dev/allotment/pkg/internal, desc: "schedule knows nothing of Allotment" }
        model:
          list-mode: lax
          files: ["**/pkg/internal/model/**", "!$test"]
          allow:
            - github.com/allotment-dev/allotment/pkg/internal/model
          deny:
            - { pkg: github.com/allotment-dev/allotment/pkg/internal, desc: "model uses no other layer" }
        decide:
          list-mode: lax
          files: ["**/pkg/internal/decide/**", "!$test"]
          allow:
            - github.com/allotment-dev/allotment/pkg/internal/model
            - github.com/allotment-dev/allotment/pkg/internal/decide
          deny:
            - { pkg: github.com/allotment-dev/allotment/pkg/internal, desc: "decide uses only model" }
        client:
          list-mode: lax
          files: ["**/pkg/internal/client/**", "!$test"]
          allow:
            - github.com/allotment-dev/allotment/pkg/internal/model
            - github.com/allotment-dev/allotment/pkg/internal/schedule
            - github.com/allotment-dev/allotment/pkg/internal/client
          deny:
            - { pkg: github.com/allotment-dev/allotment/pkg/internal, desc: "client uses only model and schedule" }
        observe:
          list-mode: lax
          files: ["**/pkg/internal/observe/**", "!$test"]
          allow:
            - github.com/allotment-dev/allotment/pkg/internal/model
            - github.com/allotment-dev/allotment/pkg/internal/schedule
            - github.com/allotment-dev/allotment/pkg/internal/decide
            - github.com/allotment-dev/allotment/pkg/internal/client
            - github.com/allotment-dev/allotment/pkg/internal/observe
          deny:
            - { pkg: github.com/allotment-dev/allotment/pkg/internal, desc: "observe uses nothing that writes copies, reconciles or prints" }
        deliver:
          list-mode: lax
          files: ["**/pkg/internal/deliver/**", "!$test"]
          allow:
            - github.com/allotment-dev/allotment/pkg/internal/model
            - github.com/allotment-dev/allotment/pkg/internal/schedule
            - github.com/allotment-dev/allotment/pkg/internal/decide
            - github.com/allotment-dev/allotment/pkg/internal/client
            - github.com/allotment-dev/allotment/pkg/internal/observe
            - github.com/allotment-dev/allotment/pkg/internal/deliver
          deny:
            - { pkg: github.com/allotment-dev/allotment/pkg/internal, desc: "deliver uses no reconciler and no command" }
        manifests:
          files: ["**/pkg/internal/manifests/*.go", "!$test"]
          deny:
            - { pkg: github.com/allotment-dev/allotment/pkg/internal, desc: "manifests holds the CRDs, and uses no layer" }
        controller:
          list-mode: lax
          files: ["**/pkg/internal/controller/**", "!$test"]
          allow:
            - github.com/allotment-dev/allotment/pkg/internal/model
            - github.com/allotment-dev/allotment/pkg/internal/schedule
            - github.com/allotment-dev/allotment/pkg/internal/decide
            - github.com/allotment-dev/allotment/pkg/internal/client
            - github.com/allotment-dev/allotment/pkg/internal/observe
            - github.com/allotment-dev/allotment/pkg/internal/deliver
            - github.com/allotment-dev/allotment/pkg/internal/controller/base
          deny:
            - { pkg: github.com/allotment-dev/allotment/pkg/internal, desc: "a reconciler uses no other; take an interface, and let engine connect them" }
        cli:
          list-mode: lax
          files: ["**/pkg/internal/cli/**", "!**/pkg/internal/cli/cmd/run/**", "!$test"]
          allow:
            - github.com/allotment-dev/allotment/pkg/internal/model
            - github.com/allotment-dev/allotment/pkg/internal/schedule
            - github.com/allotment-dev/allotment/pkg/internal/decide
            - github.com/allotment-dev/allotment/pkg/internal/client
            - github.com/allotment-dev/allotment/pkg/internal/observe/usage
            - github.com/allotment-dev/allotment/pkg/internal/manifests
            - github.com/allotment-dev/allotment/pkg/internal/cli
          deny:
            - { pkg: github.com/allotment-dev/allotment/pkg/internal, desc: "a command reads the cluster itself, and uses no part of the running controller" }
        commands:
          files: ["**/pkg/internal/cli/**", "!$test"]
          deny:
            - { pkg: github.com/allotment-dev/allotment/pkg/internal/cli/cmd, desc: "a command uses no other; move what two share into a package beside cmd" }
        no-clients:
          files: ["**/pkg/internal/model/**", "**/pkg/internal/decide/**", "**/pkg/apis/**", "!$test"]
          deny:
            - { pkg: k8s.io/client-go, desc: "values, decisions and the API types do no I/O" }
            - { pkg: sigs.k8s.io/controller-runtime, desc: "values, decisions and the API types do no I/O" }
            - { pkg: net/http, desc: "values, decisions and the API types do no I/O" }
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
