unlimited: true
departments:
  - {id: od-eng, name: Engineering}
  - {id: od-secret, name: Skunkworks, parent: Engineering, hidden: true}
  - {id: od-search, name: Search, parent: Skunkworks}
people:
  - {id: ou_ana, name: Ana, email: Ana@example.com, mobile: 13800000001, token: u-ana, departments: Search}
  - {id: ou_bo, name: Bo, email: bo@example.com, token: u-bo}
  - {id: ou_cy, name: Cy, email: cy@example.com, hidden: true}
groups:
  - {id: g1, name: Leads, members: [Bo, Search]}
chats:
  - id: oc_team
    name: Team
    members: [Ana, Bo]
    messages:
      - {id: om_root, text: see this, mentions: Ana, read_by: Bo, age: 3h, replies: [{id: om_reply, from: Bo, text: thanks}]}
      - {id: om_gone, text: oops, recalled: true, age: 2h}
      - {id: om_card, type: interactive, content: '{"schema":"2.0","url":"https://example.com/c"}', age: 1h}
      - {id: om_old, text: long ago, age: 8d}
  - {id: oc_private, name: Private, members: Bo, without_app: true}
folders:
  - {id: fldReports, name: Reports, owner: Bo, members: [{who: app, can: edit}, Engineering]}
  - {id: fldClosed, name: Closed, owner: Bo}
spaces:
  - {id: 7001, name: Handbook, members: [app, Ana, {who: Cy, can: manage}]}
  - {id: 7002, name: Board}
documents:
  - id: Report000000000000000000001
    title: Report
    body_file: report.md
    under: Reports
    age: 2d
    embeds:
      - {at: FIGURES, sheet: [[Item, Count], [Bugs, 3]]}
      - {synced: Shared words}
      - {synced: Private words, hidden: true}
      - {block_type: 43}
  - {id: Viewed000000000000000000001, title: Viewed, body: One, owner: Bo, collaborators: [app, Team], hides_collaborators: true}
  - {id: Secret000000000000000000001, title: Secret, owner: Bo, collaborators: Leads}
  - {id: Gone00000000000000000000001, title: Gone, deleted: true}
  - {id: Linked000000000000000000001, title: Linked, link_sharing: anyone_editable, external_access: true}
  - {id: Home00000000000000000000001, page: HomePage0000000000000000001, title: Home, under: Handbook, collaborators: {who: Bo, can: edit, single_page: true}}
  - {id: Child0000000000000000000001, page: ChildPage000000000000000001, title: Child, under: Home}
  - {title: Locked, under: Home, locked: true}
