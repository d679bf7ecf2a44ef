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
