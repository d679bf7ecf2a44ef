CREATE TABLE quests (
    id       TEXT PRIMARY KEY,
    title    TEXT NOT NULL,
    added_at BIGINT NOT NULL,
    file     BYTEA NOT NULL
);

CREATE TABLE games (
    id         TEXT PRIMARY KEY,
    quest      TEXT NOT NULL,
    title      TEXT NOT NULL,
    seed       TEXT NOT NULL,
    wording    TEXT NOT NULL,
    steps      INTEGER NOT NULL,
    status     TEXT NOT NULL,
    updated_at BIGINT NOT NULL
);

-- One for each step of a game, from 0.
CREATE TABLE saves (
    game TEXT NOT NULL,
    step INTEGER NOT NULL,
    save TEXT NOT NULL,
    PRIMARY KEY (game, step)
);
