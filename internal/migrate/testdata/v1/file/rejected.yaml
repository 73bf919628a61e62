document:
  url: dead.md
  citations: {min: 1, reachable: true, supported: true, published_within: 90d}
