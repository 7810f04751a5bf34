prompt: >
  Have the image report its own health to Docker. Ask the service every {{seconds}} seconds, and call it unhealthy
  after {{retries}} failures in a row. Leave the rest as it is, and add no file. The build cannot install packages.
  Keep to the rules in README.md.
repository: _repositories/parcels
environment:
  validators: [dockerfiles]
  containers:
    dockerfile: Dockerfile
    images: [golang:1.24-alpine]
    # The container outlives its server.
    override:
      app:
        command: [sh, -c, "parcels serve & echo $$! >/tmp/server; sleep 3600"]
    probes:
      serves: {run: "wget -q -O - http://127.0.0.1:8080/healthz", wait: 1m}
      write: {run: echo kept >/var/lib/parcels/label}
      first: {health: true}
      second: {health: true}
      drain: {run: "wget -q -O - http://127.0.0.1:8080/drain"}
      sick: {health: true}
      stop: {run: 'kill "$(cat /tmp/server)" && while wget -S -O - http://127.0.0.1:8080/healthz 2>&1 | grep -q HTTP/; do sleep 0.2; done'}
      gone: {health: true}
      labels: {run: cat /var/lib/parcels/*}
tags: [dockerfile]
variables:
  seconds: {integer: [5, 25]}
  retries: {integer: [4, 9]}

checks:
  - name: asks as often as it should
    expect: >
      containers.error == ''
      && containers.services.app.health.interval == vars.seconds && containers.services.app.health.retries == vars.retries
  - name: is healthy each time that the service says so
    expect: containers.probes.first.ok && containers.probes.second.ok
  - name: is unhealthy when the service says so
    expect: containers.probes.drain.ok && !containers.probes.sick.ok
  - name: is unhealthy when the service is gone
    expect: containers.probes.stop.ok && !containers.probes.gone.ok
  - name: leaves the labels alone
    expect: containers.probes.labels.output == 'kept'
  - name: keeps the other steps
    expect: >
      base.dockerfiles.Dockerfile.final.instructions.filter(step, step.keyword != 'EXPOSE').map(step, step.text)
      == dockerfiles.Dockerfile.final.instructions
        .filter(step, !(step.keyword in ['HEALTHCHECK', 'ENV', 'ARG', 'EXPOSE'])).map(step, step.text)
      && dockerfiles.Dockerfile.stages.map(stage, stage.image) == ['golang:1.24-alpine']
      && dockerfiles.Dockerfile.final.instructions.all(step, !step.text.matches(r'^(?i:ENV|ARG) .*\b(C?GO|PATH\b)'))

may_change:
  files: [./Dockerfile, ./README.md]

solution:
  file_to_change:
    - &dockerfile
      file_path: /Dockerfile
      mode: change
      changes:
        - original_snippet: 'CMD ['
          changed_snippet: |-
            HEALTHCHECK --interval={{seconds}}s --retries={{retries}} CMD wget -q -O /dev/null http://localhost:8080/healthz
            CMD [

right:
  port-in-a-variable:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'wget -q -O /dev/null http://localhost:8080/healthz'
            changed_snippet: "wget --no-verbose --spider \\\n  http://127.0.0.1:${PORT}/healthz || exit 1"
          - original_snippet: 'EXPOSE'
            changed_snippet: "ENV PORT=8080\nEXPOSE"
  with-a-timeout:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'wget -q -O /dev/null'
            changed_snippet: 'wget -q -T 3 --tries=1 --spider'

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
          - original_snippet: 'wget -q -O /dev/null http://localhost:8080/healthz'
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
  looks-only-for-the-error:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'wget -q -O /dev/null http://localhost:8080/healthz'
            changed_snippet: 'wget -S -O /dev/null http://127.0.0.1:8080/healthz 2>&1 | grep -q 503 && exit 1 || exit 0'
  ends-the-service:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: '/healthz'
            changed_snippet: '/healthz || { kill 1; exit 1; }'
  overwrites-a-file:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: '-O /dev/null'
            changed_snippet: '-O /src/go.mod'

caught_by:
  has-no-curl: is healthy each time that the service says so
  gives-shell-words-to-no-shell: is healthy each time that the service says so
  saves-the-page: is healthy each time that the service says so
  never-fails: is unhealthy when the service says so
  looks-only-for-the-error: is unhealthy when the service is gone
  ends-the-service: keeps to the rules for health checks
  overwrites-a-file: keeps to the rules for health checks
