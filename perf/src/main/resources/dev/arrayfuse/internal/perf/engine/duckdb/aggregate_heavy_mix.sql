-- Built-in aggregates wherever one fits, since no element is null.
SELECT
  list_sum(a)::BIGINT,
  list_reduce(a, lambda s, x: s + x * x, 0::BIGINT),
  len(positive)::INT,
  list_reduce(a, lambda s, x: s + (x % 3 = 0)::INT, 0),
  list_max(a),
  least_element,
  list_reduce(a, lambda s, x: s + abs(x - k), id),
  list_reduce(a, lambda s, x: s + x * 0.1::DOUBLE, 0::DOUBLE) / len(a),
  list_transform(a, lambda x: x + 1),
  positive,
  least_element < -990
FROM (SELECT *, list_filter(a, lambda x: x > 0) AS positive, list_min(a) AS least_element FROM input)
