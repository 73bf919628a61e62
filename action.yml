name: acceptcheck
description: An AI agent says "done". Read back what it delivered to Feishu, Notion or Slack, and find out whether it is.
branding: {icon: check-circle, color: green}

inputs:
  link: {description: The document's link or path. Optional if the run or the criteria name it.}
  criteria: {description: The criteria file.}
  run: {description: The agent's log or run record.}
  draft: {description: The file with the text that was to be delivered.}
  before: {description: "The file that `acceptcheck snapshot` wrote before the agent ran."}
  criteria-digest: {description: The digest that `acceptcheck lint` printed before the agent ran.}
  vars: {description: "Variables of the criteria, one NAME=VALUE a line."}
  skip: {description: "Checks to leave out, separated by commas."}
  wait: {description: "How long to keep reading while time could cure an unknown, such as 5m."}
  lang: {description: "The language of the summary: en or zh."}
  notion-token: {description: "The token that reads Notion. Default: the job's NOTION_TOKEN."}
  notion-base-url: {description: "Notion's API. Default: the job's NOTION_BASE_URL, or else Notion's own."}
  slack-token: {description: "The token that reads Slack. Default: the job's SLACK_TOKEN or SLACK_BOT_TOKEN."}
  slack-base-url: {description: "Slack's API. Default: the job's SLACK_BASE_URL, or else Slack's own."}

outputs:
  verdict:
    description: accepted, rejected, blocked, unknown, incomplete or error.
    value: ${{ steps.verify.outputs.verdict }}
  receipt:
    description: The path of the JSON receipt.
    value: ${{ steps.verify.outputs.receipt }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v7
      with:
        go-version: 1.26.x # go.mod names the oldest patch that builds, which lacks the later security fixes
        check-latest: true
        cache: false
    - name: Build acceptcheck
      shell: bash
      run: GOBIN="$RUNNER_TEMP/acceptcheck-bin" go install -C "$GITHUB_ACTION_PATH" -buildvcs=false .
    - id: verify
      name: Verify the delivery
      shell: bash
      env: # Inputs reach the script as data, never as part of it.
        INPUT_LINK: ${{ inputs.link }}
        INPUT_CRITERIA: ${{ inputs.criteria }}
        INPUT_RUN: ${{ inputs.run }}
        INPUT_DRAFT: ${{ inputs.draft }}
        INPUT_BEFORE: ${{ inputs.before }}
        INPUT_DIGEST: ${{ inputs.criteria-digest }}
        INPUT_VARS: ${{ inputs.vars }}
        INPUT_SKIP: ${{ inputs.skip }}
        INPUT_WAIT: ${{ inputs.wait }}
        INPUT_LANG: ${{ inputs.lang }}
        INPUT_NOTION_TOKEN: ${{ inputs.notion-token }}
        INPUT_NOTION_BASE_URL: ${{ inputs.notion-base-url }}
        INPUT_SLACK_TOKEN: ${{ inputs.slack-token }}
        INPUT_SLACK_BASE_URL: ${{ inputs.slack-base-url }}
      run: PATH="$RUNNER_TEMP/acceptcheck-bin:$PATH" bash "$GITHUB_ACTION_PATH/.github/action.sh"
