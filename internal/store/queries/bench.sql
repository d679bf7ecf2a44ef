-- name: newest bench run
SELECT id, number, day FROM bench_runs WHERE name = $1 ORDER BY number DESC LIMIT 1;

-- name: insert bench run
INSERT INTO bench_runs (id, name, number, day, budget_cost, budget_tokens) VALUES ($1, $2, $3, $4, 0, 0)
ON CONFLICT DO NOTHING;

-- name: set budget
UPDATE bench_runs SET budget_cost = $2, budget_tokens = $3 WHERE id = $1;

-- name: budget is spent
SELECT 1 FROM bench_runs
WHERE id = $1 AND (
    budget_cost > 0 AND budget_cost <= (SELECT SUM(cost) FROM bench_episodes WHERE run = $1 AND position > 0) OR
    budget_tokens > 0 AND budget_tokens <= (SELECT SUM(tokens) FROM bench_episodes WHERE run = $1 AND position > 0));

-- name: run quest
SELECT file, milestones FROM bench_quests WHERE run = $1 AND digest = $2;

-- name: insert run quest
INSERT INTO bench_quests (run, digest, file, milestones) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING;

-- name: unplan episodes
UPDATE bench_episodes SET position = 0 WHERE run = $1;

-- name: plan episode
INSERT INTO bench_episodes (run, id, position, state, holder, beats, claims, job, cost, tokens, need, task, result)
VALUES ($1, $2, $3, 'waiting', '', 0, 0, 0, 0, 0, $4, $5, 'null')
ON CONFLICT (run, id) DO UPDATE SET position = excluded.position, need = excluded.need, task = excluded.task;

-- name: reopen episodes
UPDATE bench_episodes SET state = 'waiting', holder = '', claims = 0, job = 0
WHERE run = $1 AND position > 0 AND (state IN ('halted', 'failed') OR state = 'running' AND $2);

-- name: halt episodes
UPDATE bench_episodes SET state = 'halted', holder = ''
WHERE run = $1 AND state IN ('waiting', 'running') AND (position = 0 OR $2);

-- name: waiting episodes
SELECT id FROM bench_episodes WHERE run = $1 AND state = 'waiting' ORDER BY position;

-- name: tally episodes
SELECT state, CASE WHEN state = 'running' THEN id ELSE '' END, MAX(holder), MAX(beats),
       COUNT(*), SUM(cost), CAST(SUM(tokens) AS BIGINT)
FROM bench_episodes WHERE run = $1 AND position > 0 GROUP BY 1, 2;

-- name: episode results
SELECT id, result FROM bench_episodes WHERE run = $1;

-- name: claim episode
UPDATE bench_episodes SET state = 'running', holder = $3, claims = claims + 1
WHERE run = $1 AND id = $2 AND (state = 'waiting' OR holder = $3)
RETURNING task, result, claims, cost, tokens;

-- name: beat episode
UPDATE bench_episodes SET beats = beats + 1 WHERE run = $1 AND id = $2 AND holder = $3;

-- name: release episode
UPDATE bench_episodes SET state = 'waiting', holder = '', job = 0
WHERE run = $1 AND id = $2 AND holder = $3 AND state = 'running';

-- name: save episode
UPDATE bench_episodes SET state = $4, cost = $5, tokens = $6, result = $7, claims = 0
WHERE run = $1 AND id = $2 AND holder = $3;

-- name: delete steps from
DELETE FROM bench_steps WHERE run = $1 AND episode = $2 AND number >= $3;

-- name: insert step
INSERT INTO bench_steps (run, episode, number, body) VALUES ($1, $2, $3, $4);

-- name: episode steps
SELECT body FROM bench_steps WHERE run = $1 AND episode = $2 ORDER BY number;
