-- One row.
CREATE TABLE contest (
    settings TEXT NOT NULL, deadline INTEGER NOT NULL, organiser_token TEXT NOT NULL, spectator_token TEXT NOT NULL,
    final_requested INTEGER NOT NULL DEFAULT 0, served_at TEXT NOT NULL DEFAULT '',
    -- The mean of the seconds from one game's end to the next, and over how many games.
    pace REAL NOT NULL DEFAULT 0, timed_games INTEGER NOT NULL DEFAULT 0,
    -- The ladder's games up to this one were played with other limits or rules.
    outdated_games INTEGER NOT NULL DEFAULT 0);

-- A removed entrant keeps their row, since their uploads and games refer to it.
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, listed TEXT NOT NULL, token TEXT UNIQUE,
    excluded INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0);
CREATE UNIQUE INDEX entrants_names ON entrants (name) WHERE NOT removed;

CREATE TABLE uploads (
    id INTEGER PRIMARY KEY, entrant INTEGER NOT NULL, number INTEGER NOT NULL, digest TEXT NOT NULL,
    file_name TEXT NOT NULL, bytes INTEGER NOT NULL, arrived INTEGER NOT NULL, state TEXT NOT NULL DEFAULT 'queued',
    reason TEXT, retry_at REAL NOT NULL DEFAULT 0, built_bytes INTEGER NOT NULL DEFAULT 0, version INTEGER,
    logs TEXT, UNIQUE (entrant, number), UNIQUE (entrant, digest));

-- An entrant's latest choice of a good upload before the deadline is their entry. A refused upload has no `upload`.
CREATE TABLE choices (
    id INTEGER PRIMARY KEY, entrant INTEGER NOT NULL, upload INTEGER, made INTEGER NOT NULL, uploaded INTEGER NOT NULL);
CREATE INDEX choices_of_entrant ON choices (entrant, made);

CREATE TABLE finals (
    id INTEGER PRIMARY KEY, began INTEGER NOT NULL, plan TEXT NOT NULL, entries TEXT NOT NULL,
    scheduled INTEGER NOT NULL, played INTEGER NOT NULL DEFAULT 0, standings TEXT, discarded INTEGER NOT NULL DEFAULT 0);

-- What keeps the ladder, the final or the queue from going on, for the organiser.
CREATE TABLE problems (topic TEXT PRIMARY KEY, text TEXT NOT NULL)
