-- Version 3 lets a watch end by itself, be of records, and show the verdict of any command.
-- The first two are keys of an acceptance, which an earlier release would pass over and so misjudge.

-- A look is a recheck if it judged the watch under its own conditions. Any other is the verdict of a later verification.
ALTER TABLE looks ADD COLUMN recheck INTEGER NOT NULL DEFAULT 1;
