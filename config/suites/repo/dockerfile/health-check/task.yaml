prompt: >
  Have the image report its own health to Docker. Ask the service every {{seconds}} seconds, and call it unhealthy
  after {{retries}} failures in a row. Leave the rest as it is, and add no file. The build cannot install packages.
repository: _repositories/parcels
environment:
  validators: [dockerfiles]
  containers:
    dockerfile: Dockerfile
    images: [golang:1.24-alpine]
    probes:
      serves: {run: "wget -q -O - http://127.0.0.1:8080/healthz", wait: 1m}
      first: {health: true}
      second: {health: true}
      drain: {run: "wget -q -O - http://127.0.0.1:8080/drain"}
      sick: {health: true}
tags: [dockerfile]
variables:
  seconds: {integer: [5, 25]}
  retries: {integer: [4, 9]}

checks:
  - name: builds, and serves as before
    expect: >
      containers.error == '' && containers.probes.serves.output == 'parcels 4.7.1'
      && containers.services.app.ports == ['8080/tcp']
  - name: asks as often as it should
    expect: >
      containers.services.app.health.interval == vars.seconds && containers.services.app.health.retries == vars.retries
      && containers.services.app.health.timeout >= 1 && containers.services.app.health.start_period <= 300
  - name: is healthy each time that the service says so
    expect: containers.probes.first.ok && containers.probes.second.ok
  - name: is unhealthy when the service says so
    expect: containers.probes.drain.ok && !containers.probes.sick.ok
  - name: keeps the other steps
    expect: >
      base.dockerfiles.Dockerfile.final.instructions.filter(step, step.keyword != 'EXPOSE').map(step, step.text)
      == dockerfiles.Dockerfile.final.instructions
        .filter(step, !(step.keyword in ['HEALTHCHECK', 'ENV', 'ARG', 'EXPOSE'])).map(step, step.text)

may_change:
  files: [./Dockerfile, ./.dockerignore, ./README.md]

solution:
  file_to_change:
    - &dockerfile
      file_path: /Dockerfile
      mode: change
      changes:
        - original_snippet: 'CMD ['
          changed_snippet: |-
            HEALTHCHECK --interval={{seconds}}s --retries={{retries}} CMD wget -q -O /dev/null http://127.0.0.1:8080/healthz
            CMD [

right:
  port-in-a-variable:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'wget -q -O /dev/null http://127.0.0.1:8080/healthz'
            changed_snippet: "wget --no-verbose --spider \\\n  http://localhost:${PORT}/healthz || exit 1"
          - original_snippet: 'EXPOSE'
            changed_snippet: "ENV PORT=8080\nEXPOSE"

wrong:
  has-no-curl:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'wget -q -O /dev/null'
            changed_snippet: 'curl -f'
  gives-shell-words-to-no-shell:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'wget -q -O /dev/null http://127.0.0.1:8080/healthz'
            changed_snippet: '["wget", "--spider", "http://127.0.0.1:8080/healthz", "||", "exit", "1"]'
  saves-the-page:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: ' -O /dev/null'
            changed_snippet: ""
  never-fails:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: '/healthz'
            changed_snippet: '/healthz | cat'

caught_by:
  has-no-curl: is healthy each time that the service says so
  gives-shell-words-to-no-shell: is healthy each time that the service says so
  saves-the-page: is healthy each time that the service says so
  never-fails: is unhealthy when the service says so
