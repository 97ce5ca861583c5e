SELECT
  list_transform(tags, lambda t: lower(trim(t))),
  list_transform(tags, lambda t: '#' || split_part(t, '/', 2))
FROM input
