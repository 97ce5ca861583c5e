SELECT
  list_sum(series),
  list_reduce(series, lambda s, x: s * 0.9::DOUBLE + x * 0.1::DOUBLE, 0::DOUBLE),
  list_reduce(series, lambda s, x: greatest(s + x - 50, 0), 0::DOUBLE)
FROM input
