-- These run on PostgreSQL only. They read River's table, and leave writing it to River.

-- name: episodes without a job
SELECT id, need FROM bench_episodes episode
WHERE run = $1 AND state = 'waiting' AND NOT EXISTS (
    SELECT 1 FROM river_job job
    WHERE job.id = episode.job AND (
        job.state = 'available' OR job.state = 'running' AND job.attempted_at > now() - INTERVAL '10 seconds'))
ORDER BY position LIMIT $2
FOR UPDATE SKIP LOCKED;

-- name: set episode job
UPDATE bench_episodes SET job = $3 WHERE run = $1 AND id = $2;

-- name: jobs without an episode
SELECT id FROM river_job job
WHERE queue = $2 AND state = 'available' AND args ->> 'run' = $1 AND NOT EXISTS (
    SELECT 1 FROM bench_episodes episode
    WHERE episode.run = $1 AND episode.id = job.args ->> 'episode' AND episode.job = job.id AND episode.state = 'waiting');
