-- An outgoing mail knows whom it is for, so that it gets its address and links when it is sent.
ALTER TABLE outbox ADD COLUMN seat_id INTEGER REFERENCES seats;
ALTER TABLE outbox ADD COLUMN to_master INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN copy_of INTEGER;
ALTER TABLE outbox ADD COLUMN opens INTEGER;
ALTER TABLE outbox ADD COLUMN access TEXT NOT NULL DEFAULT '{}'; -- JSON
CREATE INDEX outbox_seat ON outbox (seat_id, opens);
CREATE INDEX outbox_stuck ON outbox (status) WHERE problem != '';
CREATE INDEX outbox_notices ON outbox (status) WHERE to_master;

UPDATE outbox SET to_master = 1
WHERE subject LIKE '%The game master is needed' OR subject LIKE '%Die Spielleitung wird gebraucht';

-- A receipt is for the author of its mail. The farewell to a replaced player keeps its address, and has no seat.
UPDATE outbox SET seat_id = coalesce(
    (SELECT max(seat_id) FROM mails WHERE mails.table_id = outbox.table_id AND mails.message_id = outbox.in_reply_to),
    (SELECT max(seats.id) FROM seats, json_each(seats.addresses)
     WHERE seats.table_id = outbox.table_id AND json_each.value = outbox.recipient),
    (SELECT id FROM seats WHERE seats.table_id = outbox.table_id AND instr(outbox.text, '/play/' || seats.token))
)
WHERE NOT to_master AND text NOT LIKE 'Your seat in %' AND text NOT LIKE 'Dein Platz in %';

-- What is left was written to an address that has been removed since.
UPDATE outbox SET status = 'kept', problem = 'its address is no longer in use'
WHERE status IN ('waiting', 'refused') AND seat_id IS NULL AND NOT to_master
    AND text NOT LIKE 'Your seat in %' AND text NOT LIKE 'Dein Platz in %';

UPDATE outbox SET copy_of = (
    SELECT min(id) FROM outbox AS other
    WHERE other.seat_id = outbox.seat_id AND other.written = outbox.written AND other.text = outbox.text
);

-- Only reports and opening mails have an HTML part.
UPDATE outbox SET opens = coalesce(
    (SELECT iif(taken_back, 0, number + 1) FROM rounds
     WHERE rounds.table_id = outbox.table_id AND resolved = outbox.written AND rounds.pictures = outbox.pictures),
    (SELECT count(*) + 1 FROM rounds
     WHERE rounds.table_id = outbox.table_id AND NOT taken_back AND resolved <= outbox.written)
)
WHERE html IS NOT NULL;

WITH leads (name, lead, start) AS (
    VALUES ('home', 'with the binding deadline: ', 'http'),
           ('home', 'mit dem verbindlichen ZAT: ', 'http'),
           ('private', 'Keep its link to yourself:' || char(10), 'http'),
           ('private', 'Behalte den Link für dich:' || char(10), 'http'),
           ('password', 'this line:' || char(10) || 'Password: ', ''),
           ('password', 'Zeile enthalten:' || char(10) || 'Passwort: ', '')
)
UPDATE outbox SET access = (
    SELECT json_group_object(name, substr(rest, 1, instr(rest, char(10)) - 1))
    FROM (SELECT name, substr(outbox.text, instr(outbox.text, lead || start) + length(lead)) AS rest
          FROM leads WHERE instr(outbox.text, lead || start))
)
WHERE seat_id IS NOT NULL;

-- A player's words that are no orders, and late mail, wait for the game master until they are marked as read.
ALTER TABLE mails ADD COLUMN words TEXT NOT NULL DEFAULT '';
ALTER TABLE mails ADD COLUMN seen INTEGER NOT NULL DEFAULT 0;
CREATE INDEX mails_unread ON mails (table_id) WHERE NOT seen AND (words != '' OR status = 'late');
UPDATE mails SET words = trim(body) WHERE status = 'no_orders';
UPDATE mails SET seen = 1 WHERE round < (SELECT round FROM tables WHERE id = table_id);

-- Text from a page that showed a resolved round was filed under the coming one.
UPDATE mails SET status = 'late', round = round - 1 WHERE source = 'page' AND status = 'other_round' AND round > 1;

-- Where the mails lie that the server would not hand over.
CREATE TABLE unfetched (
    mail_id INTEGER PRIMARY KEY REFERENCES mails,
    mailbox TEXT NOT NULL,
    folder TEXT NOT NULL,
    validity INTEGER NOT NULL,
    uid INTEGER NOT NULL
);

-- The open tasks of which the game master has been notified. Those of no single table have the table 0.
CREATE TABLE notified (
    table_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (table_id, key)
) WITHOUT ROWID;

ALTER TABLE tables ADD COLUMN ruled_on TEXT NOT NULL DEFAULT '';

-- The next tick finds out again whether the account has a problem, and which tables need the game master.
DELETE FROM config WHERE name IN ('fetch_problem', 'send_problem');
UPDATE tables SET due = 0 WHERE NOT finished;
