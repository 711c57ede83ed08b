#!/usr/bin/env bash
# Writes the summary and the comment's text, and hands on the gate's exit status.
set -euo pipefail
genscope="$RUNNER_TEMP/genscope-bin/genscope"
report="$RUNNER_TEMP/genscope-report.md"
cd -- "$DIR"

base=$BASE
# A pull request is checked out merged into its target, which may have moved on since the event.
if [ -z "$base" ] && [[ "${GITHUB_REF:-}" == refs/pull/*/merge ]] && [ "$(git rev-parse HEAD)" = "${GITHUB_SHA:-}" ]; then
  base=$(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p' | sed -n 1p)
fi
base=${base:-$TARGET}
if ! git cat-file -e --end-of-options "$base^{commit}" 2>/dev/null; then
  login=$(printf 'x-access-token:%s' "$TOKEN" | base64 | tr -d '\n')
  header="http.${GITHUB_SERVER_URL:-https://github.com}/.extraheader"
  # The empty value takes the place of a header that the checkout may have left.
  GIT_CONFIG_COUNT=2 GIT_CONFIG_KEY_0=$header GIT_CONFIG_VALUE_0='' GIT_CONFIG_KEY_1=$header GIT_CONFIG_VALUE_1="Authorization: basic $login" \
    git fetch --quiet --no-tags --depth=1 -- origin "${base#origin/}"
  base=$(git rev-parse FETCH_HEAD)
fi
unset TOKEN

shared=(--base "$base" --cache "$RUNNER_TEMP/genscope-cache")
# What cannot be fetched is then named as not compared.
"$genscope" fetch "${shared[@]}" . || true
status=0
"$genscope" diff "${shared[@]}" --fail-on "$FAIL_ON" -o markdown --format github . >"$report" || status=$?
if [ ! -s "$report" ]; then
  echo "**genscope could not compare this change.** The job's annotations say why." >"$report"
fi
cat "$report" >>"$GITHUB_STEP_SUMMARY"
echo "status=$status" >>"$GITHUB_OUTPUT"
