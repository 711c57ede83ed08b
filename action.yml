name: genscope
description: Says what a pull request does to the clusters of an Argo CD repository, and fails it on a loss.
inputs:
  path:
    description: The repository's folder, which has been checked out.
    default: .
  base:
    description: The revision to compare with. By default, the branch that the pull request is merged into.
    default: ""
  fail-on:
    description: The gates, from delete, prune, refused and unknown. Empty for none.
    default: delete,prune,refused
  comment:
    description: Whether to keep a comment on the pull request up to date.
    default: "true"
  token:
    description: Writes the comment, and reads the base if the checkout lacks it.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - id: version
      shell: bash
      run: '"$GITHUB_ACTION_PATH/.github/action/version.sh"'
    - id: binary
      uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/genscope-bin
        key: genscope-${{ runner.os }}-${{ runner.arch }}-${{ steps.version.outputs.digest }}
    - if: steps.binary.outputs.cache-hit != 'true'
      uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false
    - if: steps.binary.outputs.cache-hit != 'true'
      shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/genscope-bin/genscope" ./cmd/genscope
    - uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/genscope-cache
        key: genscope-charts-${{ github.sha }}
        restore-keys: genscope-charts-
    - id: diff
      shell: bash
      env:
        DIR: ${{ inputs.path }}
        BASE: ${{ inputs.base }}
        TARGET: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        FAIL_ON: ${{ inputs.fail-on }}
        TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/.github/action/diff.sh"'
    - if: inputs.comment == 'true' && github.event.pull_request.number
      shell: bash
      env:
        DIR: ${{ inputs.path }}
        NUMBER: ${{ github.event.pull_request.number }}
        GH_TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/.github/action/comment.sh"'
    # Last, so that the summary and the comment are there when the gate fails.
    - shell: bash
      env:
        STATUS: ${{ steps.diff.outputs.status }}
      run: exit "$STATUS"
