#!/usr/bin/env bash
# Names the binary's cache after its sources, since a tag or a branch of the action can move.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"
digest=$(find go.mod go.sum cmd core internal -type f -not -path '*/testdata/*' | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
echo "digest=$digest" >>"$GITHUB_OUTPUT"
