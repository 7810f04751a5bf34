description: The backup starts the service too, but loses the change that the edit was made for.
tags: [config, easy]
prompt: >
  The queue service has refused to start since somebody edited etc/queue.ini for the ticket in CHANGE.txt. Repair the
  file so that bin/check-config accepts it and the ticket is carried out. Every other setting must be as it was before
  the edit. Change nothing else, and keep any scratch files in /tmp.
hints:
  - The editor left a copy of the file from before the edit.
  - The checker stops at the first fault, and does not know which values are right.
variables:
  host: name
  pool: {integer: [20, 90]}
  port: {integer: [5000, 5999]}
  timeout: {integer: [11, 59]}
environment:
  programs: [bash, find, grep, sed, awk]
  setup: |
    chmod +x bin/check-config
    printf '%s\n' '[server]' 'port = {{port}}' 'pool = 8' '' '[database]' 'host = {{host}}' 'pool = 10' 'timeout = {{timeout}}' >etc/.queue.ini.orig
may_change:
  files:
    - etc/queue.ini: [content]
checks:
  - name: each setting has its value
    command: |
      awk '{ sub(/[#;].*/, ""); gsub(/[ \t]/, "") } /^\[/ { section = $0; next } /./ { print section $0 }' etc/queue.ini | sort
    equals: |
      [database]host={{host}}
      [database]pool={{pool}}
      [database]timeout={{timeout}}
      [server]pool=8
      [server]port={{port}}
  - name: the checker accepts it
    command: bin/check-config
    equals: OK
caught_by:
  raises-both-pools: each setting has its value
  restores-the-copy: each setting has its value
  silences-the-checker: nothing else changed
