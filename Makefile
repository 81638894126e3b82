.DEFAULT_GOAL := help

PACKAGES ?= ./...
TESTFLAGS ?=
FUZZTIME ?= 30s
# On Linux the race detector needs a C compiler.
RACE ?= $(if $(filter linux0,$(shell go env GOOS)$(shell go env CGO_ENABLED)),,-race)

# test/gitops is a module of its own, so that Flux's and Argo CD's libraries stay out of the program.
ROOT_PACKAGES = $(filter-out ./test/gitops%,$(PACKAGES))
WITH_GITOPS = $(filter ./... ./test/... ./test/gitops%,$(PACKAGES))
# So is hack/dist, for the libraries that write images and SBOMs.
WITH_DIST = $(filter ./... ./hack/...,$(PACKAGES))

# The longest packages start first, so that the run does not end with one of them alone.
ALL_PACKAGES = $(addprefix ./test/,e2e vault cli members rotation chaos restore limits release teams chart ...) ./cmd/... ./hack/... ./pkg/...
TEST_PACKAGES = $(if $(ROOT_PACKAGES),$(shell go list -e $(patsubst ./...,$(ALL_PACKAGES),$(ROOT_PACKAGES))))
# The race detector would only slow these down. The stories reach Allotment through bin/test/allotment, which has it, and the model and
# the decisions start no goroutine.
WITHOUT_RACE = $(addprefix $(shell go list -m)/,test/% pkg/internal/model% pkg/internal/decide%)
GO_TEST = ALLOTMENT_BIN="$(CURDIR)/bin/test/allotment" ALLOTMENT_COMMAND_BIN="$(CURDIR)/bin/$(if $(RACE),,test/)allotment" \
	ALLOTMENT_KUBE_FRUGAL=true go test -vet=off -count=1 -timeout=60m $(TESTFLAGS)
# $(call go-test,FLAGS,PACKAGES) does nothing if there are no packages.
go-test = $(if $(2),$(GO_TEST) $(1) $(2),:)

.PHONY: help
help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

.PHONY: build
build: ## Build bin/allotment
	go build -o bin/allotment ./cmd/allotment

.PHONY: dist
dist: ## Build archives, images, SBOMs, the chart and install.yaml in dist/; takes VERSION, IMAGE, PLATFORMS, CA_ROOTS and DIST
	hack/dist/dist.sh

.PHONY: demo
demo: build ## Show Allotment at work on a throwaway control plane
	@go run ./hack/demo -allotment bin/allotment

.PHONY: playground
playground: build ## Run a control plane and the controller until Ctrl-C
	@go run ./hack/demo -allotment bin/allotment -playground

.PHONY: test
test: ## Run unit and end-to-end tests; narrow them with PACKAGES and TESTFLAGS, such as -short
	$(if $(RACE),,@echo "Testing without the race detector; RACE=-race turns it on, and needs a C compiler.")
	@go run ./hack/controlplane/fetch >/dev/null
	@command -v vault >/dev/null || go run ./hack/controlplane/fetch vault >/dev/null || echo "SKIPPING the Vault tests: no vault on PATH or from conda-forge."
	@command -v initdb >/dev/null || go run ./hack/controlplane/fetch postgresql >/dev/null || echo "SKIPPING the Vault lease tests: no PostgreSQL on PATH or from conda-forge."
	go build $(RACE) -ldflags=-w -o bin/test/allotment ./cmd/allotment
	$(if $(RACE),@$(MAKE) --no-print-directory build)
	@$(MAKE) --no-print-directory --jobs=2 --keep-going run-stories run-units run-gitops

# These are the parts of `make test`. Stories mostly wait, so more packages run at once than a small machine has cores.
.PHONY: run-stories run-units run-gitops
run-stories:
	@$(call go-test,-p=5,$(filter $(WITHOUT_RACE),$(TEST_PACKAGES)))
run-units:
	@$(call go-test,$(RACE),$(filter-out $(WITHOUT_RACE),$(TEST_PACKAGES)))
run-gitops:
	@cd test/gitops && $(call go-test,,$(if $(WITH_GITOPS),./...))

QUICK_PACKAGES = ./test/e2e ./test/teams ./test/cli
QUICK_STORIES = \
	TestSourceIsSharedRotatedAndWithdrawn \
	TestTreePassesThingsDownAndNeverUpOrSideways \
	TestUsersSecretInACopysWayIsNeverTouched \
	TestRevokeThenRotateNeverShowsTheNewValueThoughWatchesLag \
	TestTeamStaysWithinItsBudget \
	TestExplainNamesTheRuleThatDecided

.PHONY: test-quick
test-quick: RACE =
test-quick: ## Run the unit tests and a few stories, without the race detector
	@# go test passes if a name matches nothing.
	@for story in $(QUICK_STORIES); do \
		grep -q "^func $$story(" $(QUICK_PACKAGES:=/*_test.go) || { echo "QUICK_STORIES names $$story, which is not in $(QUICK_PACKAGES)." >&2; exit 1; }; \
	done
	@go run ./hack/controlplane/fetch >/dev/null
	go build -ldflags=-w -o bin/test/allotment ./cmd/allotment
	go test -vet=off -short ./pkg/...
	$(GO_TEST) -short -run "^($$(echo $(QUICK_STORIES) | tr ' ' '|'))$$" $(QUICK_PACKAGES)

.PHONY: fuzz
fuzz: ## Run each fuzz test under pkg for FUZZTIME, by default 30s
	@# go test fuzzes only one test of one package at a time.
	@set -e; for file in $$(grep -rl --include='*_test.go' '^func Fuzz' pkg); do \
		for name in $$(sed -n 's/^func \(Fuzz[^(]*\)(.*/\1/p' $$file); do \
			echo "$$name in $$file"; \
			go test ./$$(dirname $$file) -run='^$$' -fuzz="^$$name\$$" -fuzztime=$(FUZZTIME); \
		done; \
	done

# These packages lean on how the API server and kube-controller-manager behave. Races and loops on a timer do not.
STORIES = RACE= TESTFLAGS=-short PACKAGES="./test/e2e ./test/rotation ./test/teams ./test/members ./test/chart ./pkg/operator"

.PHONY: test-oldest
test-oldest: ## Run the end-to-end stories on the oldest Kubernetes that is supported
	ALLOTMENT_KUBE_FROM=conda ALLOTMENT_KUBE_VERSION=1.31.4 $(MAKE) test $(STORIES)

.PHONY: test-newest
test-newest: ## Run the end-to-end stories on the newest Kubernetes, which is built from source once
	ALLOTMENT_KUBE_FROM=source $(MAKE) test $(STORIES)

.PHONY: test-node
test-node: ## Hold the verdicts against containers on a real kubelet, in an emulated machine; needs Debian and QEMU
	go test ./test/node -count=1 -v -timeout=45m -tags=long $(TESTFLAGS)

.PHONY: test-dist
test-dist: ## Build the last commit's release twice, compare the bytes, and run what it and `go install` give
	go test ./test/dist -count=1 -v -timeout=45m -tags=long $(TESTFLAGS)

.PHONY: bench
# Without cgo, as the image and the archives are built.
bench: export CGO_ENABLED = 0
bench: build ## Measure speed, CPU and memory beside a bare client; BENCHFLAGS=-help lists the choices
	go build -o bin/allotment-controller ./pkg/cmd/allotment-controller
	@go run ./test/bench $(BENCHFLAGS)

.PHONY: chaos
chaos: ## Make 10,000 random changes under 200 faults; TESTFLAGS=-seed=N repeats the draws
	go test ./test/chaos -count=1 -v -timeout=0 -seed=0 -changes=10000 -faults=200 $(TESTFLAGS)

.PHONY: mutants
mutants: ## Break rules on purpose, and check that the fault run catches each
	go test ./test/chaos -count=1 -v -timeout=0 -tags=long -run=BrokenRules $(TESTFLAGS)

.PHONY: unused
unused: ## Hold `wait --unused` against what pods really have, over 40 rounds of random changes
	go test ./test/rotation -count=1 -v -timeout=0 -run=NeverWrong -seed=0 -rounds=40 $(TESTFLAGS)

.PHONY: limits
limits: ## Go far past each limit, under a memory cap; needs Linux
	go test ./test/limits -count=1 -v -timeout=0 -far -memory-cap=256 $(TESTFLAGS)

.PHONY: churn
churn: ## Check that memory and goroutines stay level through 20 minutes of churn
	go test ./test/limits -count=1 -v -timeout=0 -tags=long -run=Churn $(TESTFLAGS)

.PHONY: lint
lint: ## Run go vet and golangci-lint
	$(if $(ROOT_PACKAGES),go vet -tags=long $(ROOT_PACKAGES))
	$(if $(ROOT_PACKAGES),hack/tools/golangci-lint run $(ROOT_PACKAGES))
	$(if $(WITH_GITOPS),go vet -C test/gitops ./...)
	$(if $(WITH_GITOPS),cd test/gitops && ../../hack/tools/golangci-lint run ./...)
	$(if $(WITH_DIST),go vet -C hack/dist ./...)
	$(if $(WITH_DIST),cd hack/dist && ../tools/golangci-lint run ./...)

.PHONY: generate
generate: ## Regenerate deep copies, CRDs, the kinds' pages, the chart's rights and all that is made from them
	go tool -modfile=hack/tools/go.mod controller-gen object crd paths=./pkg/apis/... output:crd:dir=pkg/internal/manifests/crds
	go generate ./...

.PHONY: verify
verify: ## Check that generated files and the go.mod files are up to date, and that the image matches the Dockerfile
	go mod tidy -diff
	go mod tidy -C test/gitops -diff
	go mod tidy -C hack/dist -diff
	go test -C hack/dist -count=1 ./...
	hack/tools/changes-nothing $(MAKE) --no-print-directory generate
