SELECT
  if(a IS NULL, NULL, coalesce(list_sum(list_filter(list_transform(a, lambda x: x * 3 + k), lambda y: y > 0)), 0))::BIGINT,
  list_transform(list_filter(list_transform(a, lambda x: x - k), lambda y: abs(y) > 900), lambda y: y * 0.01::DOUBLE)
FROM input
