CREATE TABLE stories (
    id             TEXT PRIMARY KEY,
    edition        BIGINT NOT NULL, -- random, to tell it from a deleted story of the same id
    title          TEXT NOT NULL,
    premise        TEXT NOT NULL, -- JSON, as are settings and every body
    settings       TEXT NOT NULL,
    first_page     INTEGER NOT NULL,
    newest_page    INTEGER NOT NULL,
    bookmark       INTEGER NOT NULL,
    page_count     INTEGER NOT NULL,
    memory_count   INTEGER NOT NULL,
    attempt_count  INTEGER NOT NULL,
    input_tokens   BIGINT NOT NULL,
    output_tokens  BIGINT NOT NULL,
    known_cost     DOUBLE PRECISION NOT NULL,
    unpriced_calls INTEGER NOT NULL,
    created_at     BIGINT NOT NULL, -- milliseconds since 1970
    updated_at     BIGINT NOT NULL
);

CREATE TABLE lore (
    story TEXT PRIMARY KEY,
    body  TEXT NOT NULL
);

-- A page is never updated. Its first columns repeat what the tree and the branch need. Its narrative
-- and outline, as JSON, stand apart from its body, since later pages want only those.
CREATE TABLE pages (
    story        TEXT NOT NULL,
    id           INTEGER NOT NULL,
    parent       INTEGER NOT NULL,
    choice_index INTEGER NOT NULL,
    depth        INTEGER NOT NULL,
    run          INTEGER NOT NULL,
    last_memory  INTEGER NOT NULL,
    is_ending    BOOLEAN NOT NULL,
    action       TEXT NOT NULL,
    summary      TEXT NOT NULL,
    outline      TEXT NOT NULL,
    narrative    TEXT NOT NULL,
    body         TEXT NOT NULL,
    PRIMARY KEY (story, id)
);

CREATE TABLE links (
    story        TEXT NOT NULL,
    page         INTEGER NOT NULL,
    choice_index INTEGER NOT NULL,
    next_page    INTEGER NOT NULL,
    typed_action TEXT NOT NULL, -- empty for a choice that the page has in its body
    PRIMARY KEY (story, page, choice_index)
) WITHOUT ROWID;

-- A run has the id of its first page. One that begins at an opening has no row.
CREATE TABLE runs (
    story       TEXT NOT NULL,
    id          INTEGER NOT NULL,
    parent_run  INTEGER NOT NULL,
    fork_memory INTEGER NOT NULL,
    PRIMARY KEY (story, id)
) WITHOUT ROWID;

CREATE TABLE memories (
    story          TEXT NOT NULL,
    id             INTEGER NOT NULL,
    page           INTEGER NOT NULL,
    kind           TEXT NOT NULL,
    character_name TEXT NOT NULL,
    text           TEXT NOT NULL,
    PRIMARY KEY (story, id)
) WITHOUT ROWID;

CREATE TABLE terms (
    story  TEXT NOT NULL,
    term   TEXT NOT NULL,
    memory INTEGER NOT NULL,
    run    INTEGER NOT NULL,
    PRIMARY KEY (story, term, memory)
) WITHOUT ROWID;

CREATE TABLE attempts (
    story  TEXT NOT NULL,
    parent INTEGER NOT NULL,
    id     INTEGER NOT NULL,
    body   TEXT NOT NULL,
    PRIMARY KEY (story, parent, id)
);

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

CREATE TABLE bench_runs (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    number        INTEGER NOT NULL, -- from 1, among the runs of one name
    day           TEXT NOT NULL,
    budget_cost   DOUBLE PRECISION NOT NULL, -- 0 is no limit
    budget_tokens BIGINT NOT NULL,
    UNIQUE (name, number)
);

-- Quests travel through the database, so that a worker needs no shared disk.
CREATE TABLE bench_quests (
    run        TEXT NOT NULL,
    digest     TEXT NOT NULL,
    file       BYTEA NOT NULL,
    milestones TEXT NOT NULL, -- JSON, as are task, result and body
    PRIMARY KEY (run, digest)
);

CREATE TABLE bench_episodes (
    run      TEXT NOT NULL,
    id       TEXT NOT NULL,
    position INTEGER NOT NULL, -- from 1; 0 once the run's config no longer asks for it
    state    TEXT NOT NULL,    -- waiting, running, halted, failed or done
    holder   TEXT NOT NULL,    -- the one claim that may write
    beats    INTEGER NOT NULL, -- rises while the holder lives
    claims   INTEGER NOT NULL, -- since anything was last saved
    job      BIGINT NOT NULL,  -- in the queue, on PostgreSQL
    cost     DOUBLE PRECISION NOT NULL,
    tokens   BIGINT NOT NULL,
    need     TEXT NOT NULL,
    task     TEXT NOT NULL,
    result   TEXT NOT NULL,
    PRIMARY KEY (run, id)
);

CREATE TABLE bench_steps (
    run     TEXT NOT NULL,
    episode TEXT NOT NULL,
    number  INTEGER NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (run, episode, number)
) WITHOUT ROWID;
