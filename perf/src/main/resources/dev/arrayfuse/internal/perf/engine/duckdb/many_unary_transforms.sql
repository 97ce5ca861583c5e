SELECT
  list_transform(a, lambda x: x + 1),
  list_transform(a, lambda x: x - 7),
  list_transform(a, lambda x: x * 3),
  list_transform(a, lambda x: x * x),
  list_transform(a, lambda x: -x),
  list_transform(a, lambda x: abs(x)),
  list_transform(a, lambda x: x % 10),
  list_transform(a, lambda x: x + k),
  list_transform(a, lambda x: x * k - 5),
  list_transform(a, lambda x: if(x > 0, x, 0)),
  list_transform(a, lambda x: CASE WHEN x > 500 THEN 500 WHEN x < -500 THEN -500 ELSE x END),
  list_transform(a, lambda x: x::BIGINT * 1000000 + id)
FROM input
