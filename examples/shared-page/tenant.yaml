# The page before the run, for `acceptcheck sandbox`.
people:
  - {name: Lead, email: lead@example.com}
documents:
  - {id: TeamPage0000000000000000001, title: Search team notes, body_file: page.md, collaborators: [Lead], age: 30d}
