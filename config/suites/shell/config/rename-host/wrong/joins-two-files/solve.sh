find etc -path etc/archive -prune -o -type f -exec \
  sed -i -E ':again; s/(^|[^a-z0-9.-]){{old}}\.internal($|[^a-z0-9.-])/\1{{new}}.internal\2/; t again' {} +
cat etc/monitor.yaml >>'etc/nightly jobs/dump shop'
: >etc/monitor.yaml
