#!/usr/bin/env bash
# The body of action.yml: inputs in, and the receipt, the verdict and a step summary out.
set -euo pipefail

receipt=$(mktemp -d "$RUNNER_TEMP/acceptcheck.XXXXXX")/receipt.json
args=(verify --format markdown --receipt "$receipt")
option() { if [[ -n $2 ]]; then args+=("--$1=$2"); fi; }
option criteria "${INPUT_CRITERIA:-}"
option run "${INPUT_RUN:-}"
option draft "${INPUT_DRAFT:-}"
option before "${INPUT_BEFORE:-}"
option criteria-digest "${INPUT_DIGEST:-}"
option skip "${INPUT_SKIP:-}"
option wait "${INPUT_WAIT:-}"
option lang "${INPUT_LANG:-}"
while IFS= read -r assignment; do option var "${assignment%$'\r'}"; done <<<"${INPUT_VARS:-}"
if [[ -n ${INPUT_LINK:-} ]]; then args+=(-- "$INPUT_LINK"); fi

# An input that was left out must not hide the job's own variable.
setting() { if [[ -n $2 ]]; then export "$1=$2"; fi; }
setting NOTION_TOKEN "${INPUT_NOTION_TOKEN:-}"
setting NOTION_BASE_URL "${INPUT_NOTION_BASE_URL:-}"
setting SLACK_TOKEN "${INPUT_SLACK_TOKEN:-}"
setting SLACK_BASE_URL "${INPUT_SLACK_BASE_URL:-}"

# The report quotes the document, so the runner must not read commands in it.
pause=pause-$RANDOM$RANDOM$RANDOM$RANDOM
echo "::stop-commands::$pause"
status=0
acceptcheck "${args[@]}" | tee -a "$GITHUB_STEP_SUMMARY" || status=$?
echo "::$pause::"

verdicts=(accepted rejected error blocked unknown incomplete)
printf 'verdict=%s\nreceipt=%s\n' "${verdicts[status]:-error}" "$receipt" >>"$GITHUB_OUTPUT"
exit "$status"
