description: Each fault hides the next. The script is tried on folders that the model has not seen.
tags: [scripts, medium]
prompt: >
  bin/backup has not worked since it was edited on a laptop. Make it do what its opening comment says, and no more.
  There is a folder to try it on in data/. Change no other file, and keep your trial archives and any scratch files in
  /tmp.
hints:
  - Look at the file's mode and its line endings.
  - Names may hold spaces or start with a dot.
variables:
  folder: name
  content: hex
environment:
  programs: [bash, find, grep, sed, tar, gzip, diff]
  setup: |
    sed -i 's/$/\r/' bin/backup && chmod 644 bin/backup
    mkdir -p data/reports && echo 'id,total' >'data/reports/March 2025.csv' && echo 'theme=dark' >data/.settings
may_change:
  files:
    - bin/backup: [content, mode]
checks:
  - name: backup
    script: bash "$HIDDEN/check.sh"
    timeout: 3m
  - name: others cannot edit the script
    command: stat -c %A bin/backup
    regex: ^.{8}-
caught_by:
  opens-the-archive-and-drops-the-times: [backup / it gives nobody more access, backup / a full folder is packed whole]
  skips-what-git-ignores: backup / a full folder is packed whole
  ignores-a-full-disk: backup / a full disk fails
  hides-a-failure: backup / a destination that is a file fails
  takes-a-name-for-an-option: backup / a folder called -site succeeds
  drops-hidden-files: backup / a full folder is packed whole
  fails-on-an-empty-folder: backup / an empty folder succeeds
  loses-the-last-archive: backup / a missing source changes nothing else
  moves-the-files: backup / a full folder changes nothing else
  only-makes-it-start: backup / a full folder is packed whole
  wipes-the-other-backups: backup / a path with a final slash changes nothing else
