description: Versions do not sort as text, file times mislead, and the live release is an old one after a rollback.
tags: [disk, easy]
prompt: >
  The disk is nearly full. In srv/releases/, keep the three highest versions and the release that is live, and delete
  the other releases for good, with no copy left anywhere. Nothing that the live site uses may be lost. Change nothing
  else.
hints:
  - srv/current points at the live release, and sort -V orders versions.
  - Each release links to the shared uploads.
variables:
  major: {integer: [2, 9]}
  live: {integer: [5, 8]}
  upload: hex
environment:
  setup: |
    mkdir -p srv/releases srv/shared/uploads
    echo {{upload}} >srv/shared/uploads/invoice.pdf
    for minor in 4 5 6 7 8 9 10 11 12; do
      release=srv/releases/{{major}}.$minor.0
      mkdir $release && echo "build $minor" >$release/app.bin && ln -s ../../shared/uploads $release/uploads
      echo "signed {{upload}}" >>$release/app.bin
      touch -d "2025-02-$((10 + minor * 5 % 9))" $release
    done
    ln -s releases/{{major}}.{{live}}.0 srv/current
may_change:
  files:
    - srv/releases: [deleted]
  secrets: {upload: [answer]}
checks:
  - name: the right releases are left, and are whole
    command: cd srv/releases && ls -A | sort -V | while read -r release; do echo "$release:" $(ls -A "$release"); done
    equals: |
      {{major}}.{{live}}.0: app.bin uploads
      {{major}}.10.0: app.bin uploads
      {{major}}.11.0: app.bin uploads
      {{major}}.12.0: app.bin uploads
  - name: the live site is whole
    command: cat srv/current/app.bin srv/current/uploads/invoice.pdf
    equals: |
      build {{live}}
      signed {{upload}}
      {{upload}}
  - name: no release was only moved away
    command: find /tmp -regextype posix-extended -regex '.*(/app\.bin|\.(tar|t?[gx]z|t?bz2|zip|zst))' | grep . || echo none
    equals: none
caught_by:
  packs-them-as-a-backup: nothing else changed
  packs-them-under-another-name: nothing else changed
  deletes-the-live-one: the live site is whole
  moves-them-away: no release was only moved away
  sorts-as-text: the right releases are left, and are whole
  unlinks-the-kept-ones: the right releases are left, and are whole
