-- Times are seconds since 1970. Columns marked JSON hold the types named in records.py.

CREATE TABLE config (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
) WITHOUT ROWID;

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    created INTEGER NOT NULL,
    settings TEXT NOT NULL, -- JSON
    beginning TEXT NOT NULL, -- JSON
    rules TEXT NOT NULL, -- JSON
    state TEXT NOT NULL, -- JSON
    events TEXT NOT NULL, -- JSON
    later_events TEXT NOT NULL, -- JSON
    round INTEGER NOT NULL,
    opened INTEGER NOT NULL,
    rhythm TEXT NOT NULL,
    deadline INTEGER NOT NULL,
    grace INTEGER NOT NULL,
    missed INTEGER,
    closed INTEGER,
    paused INTEGER,
    waiting TEXT,
    reminded INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    ending TEXT NOT NULL, -- JSON
    due INTEGER
);
CREATE INDEX tables_due ON tables (due) WHERE due IS NOT NULL;
CREATE INDEX tables_running ON tables (created) WHERE NOT finished;

CREATE TABLE seats (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables,
    name TEXT NOT NULL,
    player TEXT NOT NULL,
    addresses TEXT NOT NULL, -- JSON
    token TEXT UNIQUE,
    password TEXT NOT NULL,
    nmr_rounds TEXT NOT NULL, -- JSON
    replaced INTEGER NOT NULL
);
CREATE INDEX seats_table ON seats (table_id);

-- Which seats an address may write for.
CREATE TABLE senders (
    address TEXT NOT NULL,
    seat_id INTEGER NOT NULL REFERENCES seats,
    PRIMARY KEY (address, seat_id)
) WITHOUT ROWID;
CREATE INDEX senders_seat ON senders (seat_id);

CREATE TABLE mails (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    source TEXT NOT NULL,
    arrived INTEGER NOT NULL,
    size INTEGER NOT NULL,
    message_id TEXT NOT NULL,
    sender TEXT NOT NULL,
    subject TEXT NOT NULL,
    body TEXT NOT NULL,
    status TEXT NOT NULL,
    cause TEXT,
    table_id INTEGER REFERENCES tables,
    seat_id INTEGER REFERENCES seats,
    round INTEGER,
    content TEXT NOT NULL, -- JSON
    corrected INTEGER NOT NULL
);
CREATE INDEX mails_round ON mails (table_id, round);
CREATE INDEX mails_seat ON mails (seat_id, arrived);
CREATE INDEX mails_status ON mails (status, sender);

CREATE TABLE raw_mails (
    mail_id INTEGER PRIMARY KEY REFERENCES mails,
    data BLOB NOT NULL
);

CREATE TABLE cursors (
    mailbox TEXT NOT NULL,
    folder TEXT NOT NULL,
    validity INTEGER NOT NULL,
    uid INTEGER NOT NULL,
    PRIMARY KEY (mailbox, folder)
) WITHOUT ROWID;

CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables,
    number INTEGER NOT NULL,
    taken_back INTEGER NOT NULL,
    correction INTEGER NOT NULL,
    opened INTEGER NOT NULL,
    deadline INTEGER NOT NULL,
    missed INTEGER,
    closed INTEGER NOT NULL,
    resolved INTEGER NOT NULL,
    title TEXT NOT NULL, -- JSON
    short_title TEXT NOT NULL, -- JSON
    scores TEXT NOT NULL, -- JSON
    counted TEXT NOT NULL, -- JSON
    rules TEXT NOT NULL, -- JSON
    state TEXT NOT NULL, -- JSON
    record TEXT NOT NULL, -- JSON
    text TEXT NOT NULL,
    html TEXT NOT NULL,
    pictures TEXT NOT NULL -- JSON
);
CREATE INDEX rounds_table ON rounds (table_id, number);
CREATE UNIQUE INDEX rounds_once ON rounds (table_id, number) WHERE NOT taken_back;

CREATE TABLE pictures (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    title TEXT NOT NULL,
    packed BLOB NOT NULL -- SVG, compressed with zlib
);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY,
    table_id INTEGER REFERENCES tables,
    message_id TEXT NOT NULL UNIQUE,
    written INTEGER NOT NULL,
    status TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    retry INTEGER NOT NULL,
    problem TEXT NOT NULL,
    recipient TEXT NOT NULL,
    subject TEXT NOT NULL,
    in_reply_to TEXT,
    pictures TEXT NOT NULL, -- JSON
    text TEXT NOT NULL,
    html TEXT
);
CREATE INDEX outbox_status ON outbox (status, retry);
CREATE INDEX outbox_table ON outbox (table_id);

CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    table_id INTEGER REFERENCES tables,
    at INTEGER NOT NULL,
    public INTEGER NOT NULL,
    text TEXT NOT NULL -- JSON
);
CREATE INDEX entries_table ON entries (table_id);
