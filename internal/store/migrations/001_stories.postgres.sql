-- Queries pass lists as JSON. This gives PostgreSQL the json_each that SQLite has.
CREATE FUNCTION json_each(list TEXT) RETURNS TABLE (value TEXT)
    LANGUAGE sql IMMUTABLE ROWS 20
    AS 'SELECT jsonb_array_elements_text(CAST(list AS JSONB))';
