# What is served, installed and released. The Makefile includes this; paths are from the repository's root.

.PHONY: packed-site binary

BUILD_WITH_SITE = CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -tags kustomize_disable_go_plugin_support \
	-overlay .build/packed/overlay.json

packed-site: site
	node web/scripts/pack-site.mjs .build/site .build/packed

binary: packed-site ## Build .build/genscope, with the playground inside
	$(BUILD_WITH_SITE) -o .build/genscope ./cmd/genscope
