-- name: insert memory
INSERT INTO memories (story, id, page, kind, character_name, text) VALUES ($1, $2, $3, $4, $5, $6);

-- name: insert terms
INSERT INTO terms (story, term, memory, run) SELECT $1, value, $2, $3 FROM json_each($4);

-- name: memories
SELECT id, page, kind, character_name, text FROM memories
WHERE story = $1 AND id IN (SELECT CAST(value AS INTEGER) FROM json_each($2))
ORDER BY id;

-- name: mentions
WITH RECURSIVE branch (run, last_memory) AS MATERIALIZED (
    SELECT run, last_memory FROM pages WHERE story = $1 AND id = $2
    UNION ALL
    SELECT parent_run, fork_memory FROM branch JOIN runs ON runs.story = $1 AND runs.id = branch.run
)
SELECT wanted.value, (
    SELECT string_agg(CAST(memory AS TEXT), ' ') FROM (
        SELECT memory FROM terms
        WHERE story = $1 AND term = wanted.value
          AND memory <= (SELECT last_memory FROM pages WHERE story = $1 AND id = $2)
          AND memory <= (SELECT last_memory FROM branch WHERE branch.run = terms.run)
        ORDER BY memory DESC LIMIT $4
    ) AS newest
)
FROM json_each($3) AS wanted;
