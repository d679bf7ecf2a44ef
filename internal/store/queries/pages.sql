-- name: page
SELECT id, body, outline, narrative FROM pages WHERE story = $1 AND id = $2;

-- name: narrative
SELECT narrative FROM pages WHERE story = $1 AND id = $2;

-- name: outline
SELECT outline FROM pages WHERE story = $1 AND id = $2;

-- name: pages
SELECT id, body, outline, narrative FROM pages WHERE story = $1 AND id > $2 ORDER BY id LIMIT $3;

-- name: links
SELECT page, choice_index, next_page, typed_action FROM links
WHERE story = $1 AND page BETWEEN $2 AND $3 ORDER BY page, choice_index;

-- name: tree
SELECT pages.id, parent, pages.choice_index, action, depth, summary, is_ending,
       pages.id <> COALESCE(next_page, first_page)
FROM pages
JOIN stories ON stories.id = pages.story
LEFT JOIN links ON links.story = pages.story AND links.page = parent AND links.choice_index = pages.choice_index
WHERE pages.story = $1 ORDER BY pages.id;

-- name: place
SELECT run, last_memory FROM pages WHERE story = $1 AND id = $2;

-- name: insert page
INSERT INTO pages (story, id, parent, choice_index, depth, run, last_memory, is_ending, action, summary, outline, narrative, body)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13);

-- name: insert run
INSERT INTO runs (story, id, parent_run, fork_memory) VALUES ($1, $2, $3, $4);

-- name: link
INSERT INTO links (story, page, choice_index, next_page, typed_action) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (story, page, choice_index) DO UPDATE SET next_page = excluded.next_page;

-- name: page stamp
-- A link only ever moves to a newer page, so their sum rises with every change.
SELECT edition + COALESCE((SELECT SUM(next_page) FROM links WHERE story = $1 AND page = $2), 0) FROM stories WHERE id = $1;
