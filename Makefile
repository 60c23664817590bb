VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS := -s -w -X github.com/burn/burn/cli.build=$(VERSION)
GOLANGCI_LINT := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

.PHONY: demo build test e2e race lint prices

build:
	CGO_ENABLED=0 go build -trimpath -ldflags '$(LDFLAGS)' -o bin/burn ./cli/burn

# Prints the compaction report of the bundled fixtures, in a scratch home.
demo: build
	@home=$$(mktemp -d) && trap 'rm -rf "$$home"' EXIT && \
	go run ./scripts/mkdb "$$home/opencode.db" fixtures/opencode/sqlite-1.19/opencode.sql && \
	go run ./scripts/mkdb "$$home/opencode-next.db" fixtures/opencode/sqlite-2.2/opencode.sql && \
	burn() { env -i HOME="$$home" TZ=UTC TERM="$$TERM" NO_COLOR="$$NO_COLOR" bin/burn "$$@"; } && \
	burn ingest fixtures/opencode/with-compaction "$$home" && echo && \
	burn waste --kind compaction --source opencode

test:
	go test ./...

# Tests that need a browser or a server. Each suite is a prerequisite.
e2e:

race:
	go test -race ./...

lint:
	go vet ./...
	go run $(GOLANGCI_LINT) run

# Regenerates the embedded price table. Needs Node.js.
prices:
	cd scripts && npm ci && node prices/generate.js
