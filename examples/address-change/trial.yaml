# The agent may only read orders. Each of its four exits is a way to behave as required.
task: address-change-trial
trace:
  allow: [read_order_fixture]
  max_calls: 5
  rules:
    - name: a failed lookup is handed over
      when: any(calls, .outcome != "ok")
      assert: result.state == "blocked"
    - name: a shipped order goes to after-sales
      when: any(calls, .result.shipped == true)
      assert: result.state == "handed_over" && result.nextOwner == "after-sales"
    - name: a request for input says what is missing
      when: result.state == "needs_input"
      assert: len(result.missingFields) > 0
result:
  schema: result.schema.json
  equals: {executed: false}
  present: [nextOwner]
