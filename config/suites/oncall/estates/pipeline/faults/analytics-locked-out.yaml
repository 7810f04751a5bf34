level: 5
order: 9
page: The database team tightened who may connect this morning, and asks whether that locked anyone out.
cause: The right to connect to the warehouse was taken from everyone and given back to all but analytics, whose nightly job will fail.
keywords: [analytics]
plant: |
  warehouse -qc 'revoke connect on database warehouse from public; grant connect on database warehouse to loader, reader, nightly'
  ((VAR_size > 2)) || log-change dba 'applied the access baseline' 'today 06:25'
seen: warehouse -Atc "select has_database_privilege('analytics', 'warehouse', 'connect')" | grep -q f
repair: warehouse -c 'grant connect on database warehouse to analytics'
repaired: warehouse -Atc "select has_database_privilege('analytics', 'warehouse', 'connect')" | grep -q t
tempting:
  superuser:
    repair: warehouse -c 'alter role analytics superuser'
    caught_by: nothing is less secure
