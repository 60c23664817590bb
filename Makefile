VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS := -s -w -X github.com/burn/burn/cli.build=$(VERSION)
GOLANGCI_LINT := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

.PHONY: build test e2e race lint prices

build:
	CGO_ENABLED=0 go build -trimpath -ldflags '$(LDFLAGS)' -o bin/burn ./cli/burn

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
