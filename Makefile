VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS := -s -w -X github.com/bundlelint/bundlelint/internal/version.stamp=$(VERSION)

.PHONY: build bin/bundlelint bin/bundlegather test test-slow lint demo

build: bin/bundlelint bin/bundlegather

bin/bundlelint bin/bundlegather:
	CGO_ENABLED=0 go build -ldflags '$(LDFLAGS)' -o $@ ./cmd/$(@F)

# The race detector needs a C compiler, so it is used where there is one.
RACE ?= $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)

test:
	go test $(RACE) -timeout 20m ./...

# The packages with a test that skips itself when the build's settings hold "-race".
test-slow:
	go test -timeout 20m $$(grep -rl --include='*_test.go' '"-race"' . | xargs -n1 dirname | sort -u)

# Cached results hold absolute paths, so those of another checkout would miss its //nolint lines and exclusions.
lint:
	GOLANGCI_LINT_CACHE=$(abspath bin/.lint-cache) golangci-lint run ./...
	go vet -tags e2e ./...

# Status 1 is the linter's word for "found a problem", which is what the demo is to show.
demo: bin/bundlelint
	@bin/bundlelint testdata/port-9443.tar.gz; test $$? -eq 1

include $(wildcard make/*.mk)
