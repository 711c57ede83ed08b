# What is served, installed and released. The Makefile includes this; paths are from the repository's root.

PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
DIST := dist
LICENCES := LICENSE .build/THIRD_PARTY_LICENSES.txt
BUILD_WITH_SITE = go build $(GO_FLAGS) -overlay .build/packed/overlay.json

.PHONY: packed-site binary package edge dist host-dist

packed-site: site
	node web/scripts/pack-site.mjs

binary: packed-site
	$(BUILD_WITH_SITE) -o .build/genscope ./cmd/genscope

.build/THIRD_PARTY_LICENSES.txt: go.sum web/scripts/licences.mjs $(NPM)
	@mkdir -p .build
	node web/scripts/licences.mjs > $@

package: wasm $(LICENCES) $(NPM)
	rm -rf .build/package
	cd web && npx vite build --logLevel warn --config package/vite.config.ts && npx tsc -p package
	node web/scripts/finish-package.mjs
	cp $(LICENCES) .build/package/

edge: site $(LICENCES)
	cd web && npx vite build --logLevel warn --config edge/vite.config.ts
	cp web/edge/wrangler.json $(patsubst %,.build/wasm/%.wasm,$(filter-out helm,$(MODULES))) .build/edge/
	cp -R .build/site .build/edge/site
	cp $(LICENCES) .build/edge/site/

dist host-dist: packed-site package
	rm -rf $(DIST) && mkdir -p $(DIST)
	cp -R .build/site $(DIST)/site
	cp $(LICENCES) $(DIST)/ && cp $(LICENCES) $(DIST)/site/
	npm pack --silent --pack-destination $(DIST) ./.build/package
	for platform in $(PLATFORMS); do \
		export GOOS=$${platform%/*} GOARCH=$${platform#*/}; \
		$(BUILD_WITH_SITE) -o $(DIST)/genscope-$$GOOS-$$GOARCH$$(go env GOEXE) ./cmd/genscope || exit; \
	done
	node web/scripts/checksums.mjs $(DIST)

# The release that the tests install.
host-dist: DIST := .build/dist
host-dist: PLATFORMS = $(shell go env GOHOSTOS)/$(shell go env GOHOSTARCH)

test-web: edge host-dist
