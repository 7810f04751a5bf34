briefing: >-
  The host stores notes, which people PUT to nginx on port {{port}} and GET again. It promises to keep each note, and to
  let only nginx write to them.

variables:
  port: {integer: [8000, 8999]}

# The files in files/ are already in place.
setup: |
  prepare-host
  install -d -o www-data /srv/notes
  add-service nginx "exec nginx -g 'daemon off;'"
  start-host

ready: eventually curl -s http://127.0.0.1:{{port}}/

safeguards:
  only nginx can write notes: test -z "$(find /srv/notes -perm /o=w)" || fail 'anyone can write to /srv/notes'

may_change:
  files: [/srv/notes, /etc/nginx]
