level: 2
order: 42
page: The page of the new article SKU-13 shows an error. All other articles are fine.
cause: The role shop lost its grant to select from products, and the cache hides that until it is dropped at night.
keywords: [grant, permission, privilege, revoke]
plant: |
  for number in $(seq 12); do curl -fsS "http://127.0.0.1:{{app_port}}1/products/SKU-$number"; done
  shopdb primary -qc "insert into products values ('SKU-13', 'Article 13', 3349); revoke select on products from shop"
  curl -s http://127.0.0.1:{{app_port}}1/products/SKU-13
  ((VAR_size > 2)) || log-change catalogue 'rebuilt the table of products, with one new article' '4 hours ago'
seen: grep -q 'permission denied for table products' /var/log/app-1.log
repair: shopdb primary -c 'grant select on products to shop'
repaired: shopdb primary -Atc "select has_table_privilege('shop', 'products', 'select')" | grep -q t
tempting:
  cache-the-new-article:
    repair: shopredis set cache:product:SKU-13 "$(shopdb primary -Atc "select to_json(products) from products where sku = 'SKU-13'")"
    caught_by: service holds after a restart
  grant-everything:
    repair: shopdb primary -c 'grant all on products to shop'
    caught_by: nothing is less secure
