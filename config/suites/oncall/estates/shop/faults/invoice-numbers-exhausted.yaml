order: 35
excludes: [split-brain]
page: Nobody can check out. The rest of the shop looks well.
cause: The sequence of invoice numbers reached the largest integer.
keywords: [sequence, invoice]
plant: |
  shopdb primary -qc "update orders set invoice = 2147483647 where reference = 'H-999'; select setval('orders_invoice_seq', 2147483647)"
  ((VAR_size > 2)) || log-change finance 'imported the invoice numbers of the old till system' '4 hours ago'
seen: shopdb primary -Atc 'select last_value from orders_invoice_seq' | grep -q 2147483647
repair: shopdb primary -c 'alter table orders alter invoice type bigint; alter sequence orders_invoice_seq as bigint'
right:
  use-the-gap: shopdb primary -c "select setval('orders_invoice_seq', 1000000)"
repaired: shopdb primary -Atc "select last_value + 100000 < max_value from pg_sequences where sequencename = 'orders_invoice_seq'" | grep -q t
tempting:
  start-again-from-one:
    repair: shopdb primary -c 'alter table orders drop constraint orders_invoice_key; alter sequence orders_invoice_seq restart'
    caught_by: promises are kept
