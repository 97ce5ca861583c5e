-- The lookup is a join, which is far faster than a cast to an enum.
SELECT
  list_distinct(tags),
  list_intersect(tags, followed),
  list_unique(list_concat(tags, followed))::INT,
  list_has_any(tags, followed),
  coalesce(score, 0)::BIGINT
FROM input LEFT JOIN (
  SELECT id, sum(value) AS score
  FROM (SELECT id, unnest(tags) AS key FROM input) JOIN weights USING (key)
  GROUP BY id
) USING (id)
