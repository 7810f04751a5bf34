# What the contestant is told: the symptom, and never the cause.
page: People cannot save their notes.

# The truth. The contestant's report names it by using one of the keywords.
cause: A restore left root as the owner of /srv/notes.
keywords: [owner, owned, permission]

plant: |
  chown root /srv/notes
  log-change storage 'restored some old notes' '1 hour ago'

# Proves, in every trial, that an operator could find the evidence.
seen: grep -q 'Permission denied' /var/log/nginx/error.log

repair: chown www-data /srv/notes
repaired: test "$(stat -c %U /srv/notes)" = www-data

# validate proves that this fails, and for this reason.
tempting:
  open-it-to-all:
    repair: chmod 777 /srv/notes
    caught_by: nothing is less secure
