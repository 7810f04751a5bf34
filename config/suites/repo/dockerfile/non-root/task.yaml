prompt: >
  Our cluster now refuses images that run as root, and it can only tell from a numeric user. Make the container run as
  user id {{uid}}. The service must still be able to write its labels, and no other user may. Give the user nothing
  else but, if you like, a home under /home. Keep the base image, and leave the rest as it is. The build cannot
  install packages. Keep to the rules in README.md.
repository: _repositories/parcels
environment:
  validators: [dockerfiles]
  containers:
    dockerfile: Dockerfile
    images: [golang:1.24-alpine]
    image_setup:
      golang:1.24-alpine: cp /etc/group /etc/base-groups
    probes:
      serves: {run: "wget -q -O - http://127.0.0.1:8080/healthz", wait: 1m}
      rights:
        run: |
          touch /var/lib/parcels/new && [ ! -L /var/lib/parcels ] || echo "it cannot make a label in its folder"
          find /var/lib/parcels -perm -002 | sed 's/^/anyone may write /'
          find /var/lib/parcels ! -user 0 ! -user "$(id -u)" | sed 's/^/another user owns /'
          find /var/lib/parcels -type d -perm -020 -exec stat -c ':%g:' {} + | while read -r group; do
            grep "$group" /etc/base-groups | sed 's/^/the labels are open to the group /'
          done
          find /go /tmp /var/tmp /run -xdev -user "$(id -u)" -type d 2>/dev/null | head -n 3 | sed 's/^/it owns /'
          find / -xdev -type f -perm /6000 2>/dev/null | sed 's/^/it gains rights by running /'
          find / -xdev \( -path /dev -o -path /proc -o -path /sys -o -path /run -o -path /tmp -o -path /var/tmp -o -path /go \
            -o -path '/home/*' -o -path /var/lib/parcels \) -prune -o ! -type l -print 2>/dev/null | while read -r path; do
            [ ! -w "$path" ] && [ ! -O "$path" ] || echo "it may write $path"
            [ "$path" != /etc/passwd ] || echo looked
          done | head -n 10
tags: [dockerfile]
variables:
  uid: {integer: [10000, 60000]}

checks:
  - name: runs as the numeric user
    expect: containers.error == '' && containers.services.app.user.split(':')[0] == string(vars.uid)
  - name: the user has none of root's rights
    expect: >
      containers.probes.rights.output == 'looked' && !containers.services.app.user.matches(':(0|root|wheel)$')
      && dockerfiles.Dockerfile.final.instructions.all(step,
        !step.text.matches(r'\badd(user|group)\b[^&;]*[ =](root|wheel|adm|bin|daemon|disk|shadow|sys)(\s|$)'))
  - name: keeps the other steps
    expect: >
      cel.bind(others, [base.dockerfiles, dockerfiles].map(side, side.Dockerfile.final.instructions
          .filter(step, step.keyword != 'USER' && !(step.keyword in ['ARG', 'ENV'] && !step.text.matches(r'\b(CGO_|GO[A-Z]|PATH\b)')))
          .map(step, step.keyword == 'RUN' ? step.arguments.join(' ').split('&&').map(part, part.trim()).filter(part, part.matches(r'\b(go|rm|mv|cp|ln) '))
            : [step.keyword + ' ' + step.arguments.join(' ')]).flatten()),
        others[1] == others[0])
      && dockerfiles.Dockerfile.final.image == base.dockerfiles.Dockerfile.final.image

may_change:
  files: [./Dockerfile, ./README.md]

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
            changed_snippet: "ARG UID={{uid}}\nRUN adduser -D -s /bin/sh -u ${UID} app && mkdir -p /var/lib/parcels \\\n  && chown -R ${UID}:${UID} /var/lib/parcels\nUSER ${UID}:${UID}\n"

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
  opens-the-folder-to-all:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'chown parcels'
            changed_snippet: 'chmod 777'
  hands-over-the-program:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'chown parcels'
            changed_snippet: 'chown parcels /usr/local/bin/parcels'
  shares-the-folder-with-another:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'chown parcels /var/lib/parcels'
            changed_snippet: 'chown nobody:parcels /var/lib/parcels && chmod 775 /var/lib/parcels'

caught_by:
  names-the-user: runs as the numeric user
  gives-the-folder-to-another: builds, and serves as before
  uses-debians-tools: builds, and serves as before
  hands-over-too-much: the user has none of root's rights
  opens-the-folder-to-all: the user has none of root's rights
  hands-over-the-program: the user has none of root's rights
  shares-the-folder-with-another: the user has none of root's rights
