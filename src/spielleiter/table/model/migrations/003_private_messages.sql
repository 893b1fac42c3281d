CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables,
    round INTEGER NOT NULL,
    sent INTEGER NOT NULL,
    seat_id INTEGER NOT NULL REFERENCES seats,
    sender TEXT NOT NULL,
    addressees TEXT NOT NULL, -- JSON
    readers TEXT NOT NULL, -- JSON
    text TEXT NOT NULL,
    key TEXT NOT NULL
);
CREATE INDEX messages_table ON messages (table_id);
CREATE INDEX messages_seat ON messages (seat_id, sent);
