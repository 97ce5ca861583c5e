-- One shared zip with the indexes is faster than a lambda's own index parameter.
SELECT
  list_transform(z, lambda p: p[1] + p[2]),
  list_transform(z, lambda p: p[1] - p[2]),
  list_transform(z, lambda p: p[1] * p[2]),
  list_transform(z, lambda p: p[2] * k + p[1]),
  list_transform(z, lambda p: if(p[2] & 1 = 0, p[1], -p[1])),
  list_transform(z, lambda p: if(p[2] < 48, p[1], 0)),
  list_transform(z, lambda p: (p[1] + p[2]) % 16),
  list_transform(z, lambda p: greatest(p[1], p[2])),
  list_transform(z, lambda p: p[1]::BIGINT * p[2] + id),
  list_transform(z, lambda p: p[1] * (p[2] + 1) - k)
FROM (SELECT *, if(a IS NULL, NULL, list_zip(a, range(len(a))::INT[])) AS z FROM input)
