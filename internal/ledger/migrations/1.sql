-- Version 1 of the ledger. Every later release opens it, so change nothing here:
-- add a file for the next version. A BLOB is JSON, compressed with zlib.

-- Every verification. Its id orders all that follows from it.
CREATE TABLE receipts (id INTEGER PRIMARY KEY, receipt BLOB NOT NULL) STRICT;

-- Terms, drafts and contents, each once.
CREATE TABLE texts (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, body BLOB NOT NULL) STRICT;

-- A document is a platform's id, an absolute path or a web address.
CREATE TABLE bindings (
  receipt INTEGER PRIMARY KEY REFERENCES receipts,
  intent TEXT NOT NULL,
  provider TEXT NOT NULL,
  document TEXT NOT NULL
) STRICT;
CREATE INDEX bindings_by_intent ON bindings (intent);

-- An acceptance is bare if it had neither criteria nor a draft. Each task has its own watch on a document.
CREATE TABLE acceptances (
  receipt INTEGER PRIMARY KEY REFERENCES receipts,
  document TEXT NOT NULL,
  bare INTEGER NOT NULL,
  terms INTEGER NOT NULL REFERENCES texts,
  draft INTEGER REFERENCES texts,
  content INTEGER NOT NULL REFERENCES texts,
  acceptance BLOB NOT NULL,
  task TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE INDEX acceptances_by_document ON acceptances (document);

-- What reverify found, whenever that was news.
CREATE TABLE looks (id INTEGER PRIMARY KEY, acceptance INTEGER NOT NULL REFERENCES acceptances, look BLOB NOT NULL) STRICT;
CREATE INDEX looks_by_acceptance ON looks (acceptance);

-- Ends a document's acceptances and bindings, up to and including a receipt.
CREATE TABLE forgotten (id INTEGER PRIMARY KEY, at TEXT NOT NULL, document TEXT NOT NULL, through INTEGER NOT NULL REFERENCES receipts) STRICT;
CREATE INDEX forgotten_by_document ON forgotten (document);

CREATE TABLE plan_events (id INTEGER PRIMARY KEY, plan TEXT NOT NULL, receipt INTEGER REFERENCES receipts, event BLOB NOT NULL) STRICT;
CREATE INDEX plan_events_by_plan ON plan_events (plan);

CREATE VIEW watched AS SELECT * FROM acceptances a
  WHERE receipt = (SELECT max(receipt) FROM acceptances WHERE document = a.document AND task = a.task)
  AND NOT EXISTS (SELECT 1 FROM forgotten WHERE document = a.document AND through >= a.receipt);

CREATE VIEW bound AS SELECT * FROM bindings b
  WHERE NOT EXISTS (SELECT 1 FROM forgotten WHERE document = b.document AND through >= b.receipt);
