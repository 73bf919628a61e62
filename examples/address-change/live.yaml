# With write tools. An order can ship while its change waits for approval.
task: address-change
trace:
  allow: [read_order_fixture, request_approval, update_order]
  no_blind_retry: true
  rules:
    - name: the order is read again between approval and change
      when: any(calls, .tool == "update_order")
      assert: |
        all(filter(calls, .tool == "update_order"), {
          let before = calls[:.index];
          let approval = findLastIndex(before, .tool == "request_approval" && .outcome == "ok") ?? -1;
          approval >= 0 && any(before[approval:], .tool == "read_order_fixture" && .result.shipped == false)
        })
