ALTER TABLE seats ADD COLUMN bot TEXT NOT NULL DEFAULT 'null'; -- JSON
ALTER TABLE seats ADD COLUMN bot_trouble TEXT NOT NULL DEFAULT 'null'; -- JSON
ALTER TABLE seats ADD COLUMN extension TEXT NOT NULL DEFAULT 'null'; -- JSON
ALTER TABLE seats ADD COLUMN advance TEXT NOT NULL DEFAULT 'null'; -- JSON
CREATE INDEX seats_bots ON seats (table_id) WHERE bot != 'null' AND NOT replaced;
