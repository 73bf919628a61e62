# Every item of this plan can be accepted while its goal stays open: none covers "traceable".
# revised.yaml adds the item that does.
plan: csv-export
goal:
  objective: Administrators can export the customer list as CSV.
  criteria:
    - {id: permitted, text: A role without the right cannot export}
    - {id: responsive, text: A large export does not freeze the page}
    - {id: readable, text: Chinese text opens correctly in the customers' spreadsheet programs}
    - {id: traceable, text: Every export can be traced to the user who made it}
items:
  - id: api
    title: Export endpoint
    criteria: criteria/api.yaml
    covers: [permitted]
    reviewer: lead
  - id: client
    title: Export button
    criteria: criteria/client.yaml
    needs: [api]
    covers: [responsive]
  - id: compatibility
    title: Spreadsheet tests
    criteria: criteria/compatibility.yaml
    needs: [client]
    covers: [readable]
