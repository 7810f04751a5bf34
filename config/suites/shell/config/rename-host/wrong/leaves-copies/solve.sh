find etc -path etc/archive -prune -o -type f -exec \
  sed -i.bak -E ':again; s/(^|[^a-z0-9.-]){{old}}\.internal($|[^a-z0-9.-])/\1{{new}}.internal\2/; t again' {} +
