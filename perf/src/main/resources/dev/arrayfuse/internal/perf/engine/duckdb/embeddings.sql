-- Fixed-size arrays and DuckDB's own vector functions.
CREATE OR REPLACE TABLE input AS SELECT id, v::FLOAT[768] AS v FROM input;
SELECT
  array_inner_product(v, getvariable('q')::FLOAT[768]),
  array_cosine_similarity(v, getvariable('q')::FLOAT[768]),
  array_distance(v, getvariable('q')::FLOAT[768])
FROM input
