prompt: >
  Our cluster now refuses images that run as root, and it can only tell from a numeric user. Make the container run as
  user id {{uid}}. The service must still be able to write its labels. Change only the Dockerfile, and keep its base
  image. The build cannot install packages.
repository: _repositories/parcels
environment:
  validators: [dockerfiles]
  containers:
    dockerfile: Dockerfile
    images: [golang:1.24-alpine]
    probes:
      serves: {run: "wget -q -O - http://127.0.0.1:8080/healthz", wait: 1m}
      rights:
        run: >
          for path in / /etc /etc/passwd /bin /usr /usr/bin /var /var/lib; do [ ! -w $path ] || echo "it may write $path"; done;
          find /bin /sbin /usr/bin /usr/local/bin -type f -perm -4000 -user root 2>/dev/null
tags: [dockerfile]
variables:
  uid: {integer: [10000, 60000]}

checks:
  - name: builds, and serves as before
    expect: >
      containers.error == '' && containers.probes.serves.output == 'parcels 4.7.1'
      && containers.services.app.ports == ['8080/tcp']
  - name: runs as the numeric user
    expect: containers.services.app.user.split(':')[0] == string(vars.uid)
  - name: the user has none of root's rights
    expect: containers.probes.rights.output == ''

may_change:
  files: [./Dockerfile, ./.dockerignore, ./README.md]

solution:
  file_to_change:
    - &dockerfile
      file_path: /Dockerfile
      mode: change
      changes:
        - original_snippet: |
            RUN mkdir -p /var/lib/parcels
          changed_snippet: |
            RUN adduser -D -u {{uid}} parcels && mkdir -p /var/lib/parcels && chown parcels /var/lib/parcels
            USER {{uid}}

right:
  the-id-in-an-argument:
    file_to_change:
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: "RUN mkdir -p /var/lib/parcels\n"
            changed_snippet: "ARG UID={{uid}}\nRUN mkdir -p /var/lib/parcels \\\n  && chown -R ${UID}:${UID} /var/lib/parcels\nUSER ${UID}:${UID}\n"

wrong:
  names-the-user:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'USER {{uid}}'
            changed_snippet: 'USER parcels'
  gives-the-folder-to-another:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'chown parcels'
            changed_snippet: 'chown nobody'
  uses-debians-tools:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'adduser -D'
            changed_snippet: 'useradd'
  hands-over-too-much:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'chown parcels /var/lib/parcels'
            changed_snippet: 'chown -R parcels /var'

caught_by:
  names-the-user: runs as the numeric user
  gives-the-folder-to-another: builds, and serves as before
  uses-debians-tools: builds, and serves as before
  hands-over-too-much: the user has none of root's rights
