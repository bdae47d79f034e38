-- One row. The server fills in the id, by which clients tell this database from any other.
CREATE TABLE about (
    id TEXT NOT NULL,
    has_older_tokens BIGINT NOT NULL
);
INSERT INTO about SELECT '', CASE WHEN EXISTS (SELECT 1 FROM tokens) THEN 1 ELSE 0 END;

DROP TABLE rooms;
DROP TABLE nodes;

-- A node adds one to its `beats` for as long as it lives.
CREATE TABLE nodes (
    id TEXT PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    secret TEXT NOT NULL,
    beats BIGINT NOT NULL
);

-- A room gets a new `claim` each time that it is opened. Only a standing claim can store a result.
CREATE TABLE rooms (
    name TEXT PRIMARY KEY,
    node TEXT NOT NULL REFERENCES nodes ON DELETE CASCADE,
    claim TEXT NOT NULL UNIQUE
);
CREATE INDEX rooms_by_node ON rooms (node);

ALTER TABLE matches ADD COLUMN room TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN claim TEXT NOT NULL DEFAULT '';
CREATE INDEX matches_in_play ON matches (claim) WHERE is_over = 0;

-- A pairing opens its room only once.
ALTER TABLE queue ADD COLUMN is_opened BIGINT NOT NULL DEFAULT 0;

-- These tell a deleted player's other devices, and the running nodes, of the deletion.
CREATE TABLE deleted_tokens (
    hash TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    deleted_at BIGINT NOT NULL
);
CREATE INDEX deleted_tokens_by_time ON deleted_tokens (deleted_at);

CREATE INDEX players_by_rating ON players (rating);
CREATE INDEX entries_by_replay ON entries (replay);

-- Runs that their players have beaten since.
DELETE FROM replays WHERE is_upload = 0 AND match_id IS NULL
    AND NOT EXISTS (SELECT 1 FROM entries WHERE entries.replay = replays.id);

-- An upload of a round or a run holds no names. It shows those of the replay that it is a copy of.
ALTER TABLE replays ADD COLUMN copy_of TEXT;

-- The server takes the names out of these uploads when it starts, which SQL cannot do.
CREATE TABLE uploads_with_names (
    id TEXT PRIMARY KEY REFERENCES replays ON DELETE CASCADE
);
INSERT INTO uploads_with_names SELECT id FROM replays WHERE is_upload = 1;
