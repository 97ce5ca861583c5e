-- A test of the extreme stands for exists and forall, since no element is null.
SELECT
  list_transform(a, lambda x: x + k),
  list_transform(a, lambda x: x * 0.5::DOUBLE + 1),
  list_filter(a, lambda x: x > k),
  list_filter(a, lambda x: x & 1 = 0),
  list_max(a) > 990,
  list_contains(a, k),
  list_transform(a, lambda x: x IS NULL OR x < 0),
  list_min(a) > -995
FROM input
