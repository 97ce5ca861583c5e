SELECT
  list_transform(lines, lambda l: round(l.price * l.quantity * (1 - l.discount), 2)),
  list_sum(list_transform(lines, lambda l: l.price * l.quantity))::DECIMAL(18,2),
  list_sum(list_transform(lines, lambda l: l.quantity))::BIGINT,
  list_max(list_transform(lines, lambda l: l.price)),
  list_transform(list_filter(lines, lambda l: l.status = 'returned'), lambda l: l.product),
  list_bool_or(list_transform(lines, lambda l: l.discount >= 0.25 AND l.price > 500)),
  len(list_filter(lines, lambda l: l.shipped - ordered > 7))::INT
FROM input
