-- DuckDB's own vector functions. Those for fixed-size arrays are slower, even on a FLOAT[768] column.
SELECT
  list_inner_product(v, getvariable('q')),
  list_cosine_similarity(v, getvariable('q')),
  list_distance(v, getvariable('q'))
FROM input
