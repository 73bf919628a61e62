#!/bin/sh
# Has an agent add this week's section to a page that other people share.
# Run it in the folder that holds criteria.yaml and your agent's script.
set -eu

page=$1
acceptcheck snapshot "$page" -o before.json # before the agent can touch the page
./add-section "$page" >run.jsonl
acceptcheck verify "$page" -c criteria.yaml -r run.jsonl --before before.json
