# Three deliveries of one report, for `acceptcheck sandbox`.
people:
  - {name: Lead, email: lead@example.com}
chats:
  - name: Team
    members: [Lead]
    messages:
      - {text: "The weekly report: https://example.feishu.cn/docx/WeeklyReportWhole0000000001", mentions: [Lead]}
documents:
  # Whole, shared and announced.
  - id: WeeklyReportWhole0000000001
    title: Search weekly report
    body_file: draft.md
    collaborators: [Lead]
  # Its last section never arrived.
  - id: WeeklyReportCut000000000002
    title: Search weekly report
    collaborators: [Lead]
    body: |
      ## Progress

      The new index serves all queries. P99 latency fell from 310 ms to **42 ms**.

      | Service | P99 | Errors |
      | --- | --- | --- |
      | Search | 42 ms | 0.02% |
      | Suggest | 18 ms | 0.01% |

      ## Risks

      - The replica in Shanghai runs at 85% of its memory.
      - The load test is not repeated until the budget is approved.
  # Only the bot can open it.
  - id: WeeklyReportUnshared0000003
    title: Search weekly report
    body_file: draft.md
