MODULES := appset helm kustomize selector
GO_FLAGS := -tags kustomize_disable_go_plugin_support -ldflags='-s -w'
# The linter, the tests and the binary then share one set of compiled packages.
export GOFLAGS += -trimpath
export CGO_ENABLED = 0
GZIP_LEVEL ?= 9
ADDR ?= 127.0.0.1:8080
NPM := web/node_modules/.package-lock.json

.PHONY: run site modules wasm types test test-go test-web test-docusaurus browser bench lint format clean FORCE
.SECONDARY:
.DELETE_ON_ERROR:

run: binary
	.build/genscope serve --addr $(ADDR)

site: wasm $(NPM)
	cd web && npx vite build --logLevel warn

modules: $(MODULES:%=.build/wasm/%.wasm) .build/wasm/wasm_exec.js

wasm: modules $(MODULES:%=.build/wasm/%.wasm.gz)

# Go knows when a module is out of date. Copying only a changed one spares the compression.
.build/wasm/%.wasm: FORCE
	@mkdir -p .build/wasm .build/link
	GOOS=js GOARCH=wasm GOWORK='$(CURDIR)/wasm/standins/$(if $(filter helm,$*),helm,go).work' go build $(GO_FLAGS) -o .build/link/$*.wasm ./wasm/$*
	@cmp -s .build/link/$*.wasm $@ || cp .build/link/$*.wasm $@

# Without inlining a module is a sixth smaller. The packages that every keystroke spends its time in keep theirs.
INLINED := runtime internal/... strings bytes path sync/... unicode/... math/bits ./core/internal/manifest
.build/wasm/appset.wasm .build/wasm/helm.wasm .build/wasm/selector.wasm: GO_FLAGS += -gcflags=all=-l $(INLINED:%=-gcflags=%=)

# With inlining the linker sees that nothing uses apimachinery's CBOR codec, and drops the JSON decoder that it names.
.build/wasm/appset.wasm .build/wasm/selector.wasm: GO_FLAGS += -gcflags=github.com/fxamacker/cbor/v2= -gcflags=k8s.io/apimachinery/pkg/runtime/serializer/cbor/...=

%.wasm.gz: %.wasm
	gzip -$(GZIP_LEVEL) -n -c $< > $@

# The empty declaration keeps tsc from checking Go's file.
.build/wasm/wasm_exec.js: FORCE
	@mkdir -p .build/wasm
	@echo 'export {};' > $(@:.js=.d.ts)
	@cat "$$(go env GOROOT)/lib/wasm/wasm_exec.js" > $@

$(NPM): web/package-lock.json
	cd web && npm ci --ignore-scripts --no-audit --no-fund

types:
	go run ./wasm/internal/typegen

test: test-go test-web

test-go: wasm
	go test ./...

test-web: binary browser
	cd web && npx vitest run && npx playwright test

# Installing and building Docusaurus takes minutes, so it is no part of test.
test-docusaurus: site browser
	mkdir -p .build/docusaurus && cp web/tests/support/docusaurus/package.json .build/docusaurus/
	cd .build/docusaurus && npm install --ignore-scripts --no-audit --no-fund
	cd web && DOCUSAURUS='$(CURDIR)/.build/docusaurus' npx playwright test sites.spec.ts -g Docusaurus

browser: $(NPM)
	@sh web/tests/support/ensure-browser.sh

bench: binary browser .build/tools/kustomize .build/tools/helm
	go test -run '^$$' -bench . -benchtime 1x -timeout 30m ./cmd/genscope
	go test -run '^$$' -bench . -benchmem -p 1 ./core/...
	cd web && npx playwright test --config bench

.build/tools/helm:
	GOBIN=$(CURDIR)/.build/tools go install helm.sh/helm/v4/cmd/helm@v4.2.1

.build/tools/kustomize:
	GOBIN=$(CURDIR)/.build/tools go install sigs.k8s.io/kustomize/kustomize/v5@v5.8.1

lint: $(NPM)
	actionlint
	golangci-lint run ./...
	GOOS=js GOARCH=wasm GOWORK='$(CURDIR)/wasm/standins/helm.work' golangci-lint run ./wasm/...
	cd web && npx biome ci . && npx tsc

format: $(NPM)
	gofmt -w cmd core internal wasm
	cd web && npx biome check --write .

clean:
	rm -rf .build dist web/test-results

-include web/release.mk
