SET TimeZone = 'America/New_York';
SELECT
  len(list_filter(events, lambda e: e.kind = 'click'))::INT,
  list_bool_or(list_transform(events, lambda e: e.kind = 'purchase' AND epoch_us(e.time) < epoch_us(started) + 600000000)),
  list_filter(list_transform(events, lambda e: e.url), lambda u: starts_with(u, '/checkout/')),
  list_transform(events, lambda e: hour(e.time)::INT),
  list_transform(events, lambda e: date_trunc('day', e.time)),
  list_max(list_transform(events, lambda e: epoch_us(e.time))) // 1000000 - epoch_us(started) // 1000000,
  list_sum(list_transform(events, lambda e: if(e.kind IN ('view', 'scroll'), coalesce(e.millis, 0), 0)))::BIGINT
FROM input
