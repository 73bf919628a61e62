# Set FEISHU_APP_ID and FEISHU_APP_SECRET as masked variables, and put acceptcheck in the job's image.
weekly-report:
  script:
    - digest=$(acceptcheck lint criteria.yaml) # before the agent can touch the file
    - ./write-report > run.jsonl
    - acceptcheck verify -c criteria.yaml -r run.jsonl --criteria-digest "$digest" --skip notify --wait 5m --receipt receipt.json
    - ./announce-report >> run.jsonl
    - acceptcheck verify -c criteria.yaml -r run.jsonl --criteria-digest "$digest" --wait 5m --receipt receipt.json --format junit > junit.xml
  artifacts:
    when: always
    paths: [receipt.json]
    reports: {junit: junit.xml}
