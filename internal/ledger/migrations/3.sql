-- Version 3 lets a watch be of records, end by itself, and show the verdict of any command.

-- One task may watch several selections of a table's rows, such as each week's. For a document the selection is empty.
ALTER TABLE acceptances ADD COLUMN selection TEXT NOT NULL DEFAULT '';

-- A look is a recheck if it judged the watch under its own conditions. Any other is the verdict of a later verification.
ALTER TABLE looks ADD COLUMN recheck INTEGER NOT NULL DEFAULT 1;

-- A document may be forgotten for one task only. With no task, it is for all.
ALTER TABLE forgotten ADD COLUMN task TEXT;

-- A watch whose time is up is still among these. Its end is a key of its acceptance.
DROP VIEW watched;
CREATE VIEW watched AS SELECT * FROM acceptances a
  WHERE id = (SELECT max(id) FROM acceptances WHERE document = a.document AND task = a.task AND selection = a.selection)
  AND NOT EXISTS (SELECT 1 FROM forgotten WHERE document = a.document AND through >= a.receipt AND coalesce(task, a.task) = a.task);

DROP INDEX acceptances_by_document;
CREATE INDEX acceptances_by_document ON acceptances (document, task, selection);
