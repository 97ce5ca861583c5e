SELECT id, item.sku, item.qty, item.qty * item.price
FROM (SELECT id, unnest(items) AS item FROM input)
WHERE item.qty > 0
