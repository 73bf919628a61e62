-- Version 2 lets one receipt accept several documents, and bind its intent to all of them.

DROP VIEW watched;
DROP VIEW bound;

CREATE TABLE new_bindings (
  receipt INTEGER NOT NULL REFERENCES receipts,
  intent TEXT NOT NULL,
  provider TEXT NOT NULL,
  document TEXT NOT NULL
) STRICT;
INSERT INTO new_bindings SELECT receipt, intent, provider, document FROM bindings;
DROP TABLE bindings;
ALTER TABLE new_bindings RENAME TO bindings;
CREATE INDEX bindings_by_intent ON bindings (intent);

-- An acceptance of version 1 keeps its receipt's id, by which the looks refer to it.
CREATE TABLE new_acceptances (
  id INTEGER PRIMARY KEY,
  receipt INTEGER NOT NULL REFERENCES receipts,
  document TEXT NOT NULL,
  bare INTEGER NOT NULL,
  terms INTEGER NOT NULL REFERENCES texts,
  draft INTEGER REFERENCES texts,
  content INTEGER NOT NULL REFERENCES texts,
  acceptance BLOB NOT NULL,
  task TEXT NOT NULL
) STRICT;
INSERT INTO new_acceptances SELECT receipt, receipt, document, bare, terms, draft, content, acceptance, task FROM acceptances;
DROP TABLE acceptances;
ALTER TABLE new_acceptances RENAME TO acceptances;
CREATE INDEX acceptances_by_document ON acceptances (document);

CREATE VIEW watched AS SELECT * FROM acceptances a
  WHERE id = (SELECT max(id) FROM acceptances WHERE document = a.document AND task = a.task)
  AND NOT EXISTS (SELECT 1 FROM forgotten WHERE document = a.document AND through >= a.receipt);

-- On each provider, an intent is bound to the documents of the last receipt that bound it there.
CREATE VIEW bound AS SELECT * FROM bindings b
  WHERE receipt = (SELECT max(receipt) FROM bindings WHERE intent = b.intent AND provider = b.provider)
  AND NOT EXISTS (SELECT 1 FROM forgotten WHERE document = b.document AND through >= b.receipt);
