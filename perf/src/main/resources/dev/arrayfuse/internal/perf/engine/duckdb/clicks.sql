SELECT
  list_filter(params, lambda p: p.key = 'page_location')[1].value.string_value,
  list_filter(params, lambda p: p.key = 'page_title')[1].value.string_value,
  list_filter(params, lambda p: p.key = 'source')[1].value.string_value,
  list_filter(params, lambda p: p.key = 'medium')[1].value.string_value,
  list_filter(params, lambda p: p.key = 'campaign')[1].value.string_value,
  list_filter(params, lambda p: p.key = 'session_id')[1].value.int_value,
  list_filter(params, lambda p: p.key = 'session_number')[1].value.int_value,
  list_filter(params, lambda p: p.key = 'engagement_ms')[1].value.int_value
FROM input
