#!/bin/sh
# Delivers in two stages, so that a broken document is never announced.
# Run it in the folder that holds criteria.yaml and your agent's two scripts.
set -eu

digest=$(acceptcheck lint criteria.yaml) # before the agent can touch the file
verify() { acceptcheck verify -c criteria.yaml -r run.jsonl --criteria-digest "$digest" --wait 5m "$@"; }

./write-report >run.jsonl
verify --skip notify
./announce-report >>run.jsonl
verify --ledger ledger.db --intent "weekly-report/$(date +%G-W%V)"
