#!/usr/bin/env bash
# Keeps one comment for each folder up to date. The token of a fork's pull request cannot write, which is no failure.
set -euo pipefail
marker="<!-- genscope $(printf %s "$DIR" | git hash-object --stdin) -->"
body="$RUNNER_TEMP/genscope-comment.md"
{ echo "$marker" && cat "$RUNNER_TEMP/genscope-report.md"; } >"$body"

write() {
  local issues="repos/$GITHUB_REPOSITORY/issues" user ours id
  # Only a comment of this token's own user counts, since anyone can write the marker.
  user=$(gh api user --jq .login 2>/dev/null) || user=
  ours="select(if \"$user\" == \"\" then .user.type == \"Bot\" else .user.login == \"$user\" end)"
  id=$(gh api --paginate "$issues/$NUMBER/comments" --jq ".[] | $ours | select(.body | startswith(\"$marker\")) | .id") || return
  if [ -n "$id" ]; then
    gh api --silent --method PATCH "$issues/comments/${id%%$'\n'*}" --field "body=@$body"
  else
    gh api --silent --method POST "$issues/$NUMBER/comments" --field "body=@$body"
  fi
}

write || echo "::notice title=genscope::The token cannot write a comment, as on a pull request from a fork. The job's summary has the same text."
