SELECT
  list_distinct(tags),
  list_intersect(tags, followed),
  list_unique(list_concat(tags, followed))::INT,
  list_has_any(tags, followed)
FROM input
