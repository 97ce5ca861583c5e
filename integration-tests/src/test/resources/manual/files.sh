# Makes the working folder look like a built checkout, with the files that the manual's examples name.
mkdir -p no-drivers cli/target events
cp -a "$ROOT/cli/target/arrayfuse" "$ROOT"/cli/target/arrayfuse-*.tar.gz cli/target
ln -s cli/target/arrayfuse/bin/arrayfuse arrayfuse
cp -r "$ROOT/examples" examples
cp "$resources/in.jsonl" in.jsonl

arrayfuse run --input in.jsonl --select '*' --output in.arrow --schema '
  id BIGINT, k INT, raw STRING, a ARRAY<INT>, v ARRAY<FLOAT>, prices ARRAY<DOUBLE>,
  readings ARRAY<INT>, scores ARRAY<INT>, skus ARRAY<BIGINT>'
arrayfuse run --input in.arrow --select '*' --output in.parquet
arrayfuse run --input in.arrow --select 'id, k' --output prices.parquet
cp in.parquet orders.parquet
cp in.arrow data.arrow
cp in.parquet events.parquet
cp in.parquet events/part-0.parquet
