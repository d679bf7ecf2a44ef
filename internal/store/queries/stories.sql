-- name: stories
SELECT id, title, premise, settings, first_page, newest_page, bookmark, page_count,
       input_tokens, output_tokens, known_cost, unpriced_calls, created_at, updated_at
FROM stories ORDER BY updated_at DESC, id;

-- name: story
SELECT id, title, premise, settings, first_page, newest_page, bookmark, page_count,
       input_tokens, output_tokens, known_cost, unpriced_calls, created_at, updated_at
FROM stories WHERE id = $1;

-- name: insert story
INSERT INTO stories (id, title, premise, settings, first_page, newest_page, bookmark, page_count, memory_count,
                     attempt_count, input_tokens, output_tokens, known_cost, unpriced_calls, created_at, updated_at, edition)
VALUES ($1, $2, $3, $4, $5, 0, 0, 0, 0, $6, $7, $8, $9, $10, $11, $12, $13)
ON CONFLICT DO NOTHING;

-- name: charge story
UPDATE stories
SET attempt_count = attempt_count + $2, input_tokens = input_tokens + $3, output_tokens = output_tokens + $4,
    known_cost = known_cost + $5, unpriced_calls = unpriced_calls + $6, updated_at = $7
WHERE id = $1
RETURNING newest_page, memory_count, attempt_count;

-- name: count pages
UPDATE stories SET page_count = page_count + $2, newest_page = $3, bookmark = $4, memory_count = $5 WHERE id = $1;

-- name: set first page
UPDATE stories SET first_page = $2 WHERE id = $1;

-- name: lock story
UPDATE stories SET bookmark = bookmark WHERE id = $1;

-- name: settings
SELECT settings FROM stories WHERE id = $1;

-- name: set settings
UPDATE stories SET settings = $2 WHERE id = $1;

-- name: set bookmark
UPDATE stories SET bookmark = $2, updated_at = $3
WHERE id = $1 AND EXISTS (SELECT 1 FROM pages WHERE story = $1 AND id = $2);

-- name: delete story
DELETE FROM stories WHERE id = $1;

-- name: lore
SELECT lore.body FROM stories LEFT JOIN lore ON lore.story = stories.id WHERE stories.id = $1;

-- name: set lore
INSERT INTO lore (story, body) SELECT id, $2 FROM stories WHERE id = $1
ON CONFLICT (story) DO UPDATE SET body = excluded.body;

-- name: insert attempt
INSERT INTO attempts (story, parent, id, body) VALUES ($1, $2, $3, $4);

-- name: attempts
SELECT parent, id, body FROM attempts
WHERE story = $1 AND (parent, id) > ($2, $3) AND parent <= $4
ORDER BY parent, id LIMIT $5;
