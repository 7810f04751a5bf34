prompt: >
  Add a cache for api: a service named {{service}} that runs redis:7-alpine. api must use it, and start after it. The
  cache must save its data in a named volume of its own. Like the database, it must be on internal networks only, and
  out of reach from the host and from the front network. Leave the rest as it is. Keep to the rules in README.md.
repository: _repositories/parcels
environment:
  validators: [compose]
  containers:
    compose: compose.yaml
    images: [golang:1.24-alpine, postgres:17-alpine, redis:7-alpine]
    # Whether api waits for the database is another task's matter.
    override:
      api:
        command: [sh, -c, "until nc -w 1 db 5432 </dev/null; do sleep 1; done; exec parcels serve"]
    probes:
      database: {service: db, run: pg_isready -h 127.0.0.1, wait: 1m}
      serves: {service: api, run: "wget -q -O - http://127.0.0.1:8080/healthz", wait: 1m}
      settings:
        service: api
        run: |
          address=${REDIS_URL#redis://} && address=${address%%/*}
          case $address in *:*) ;; *) address=$address:6379 ;; esac
          printf 'CONFIG GET dir\r\nCONFIG GET save\r\nCONFIG GET appendonly\r\nSAVE\r\nQUIT\r\n' |
            nc -w 5 "${address%:*}" "${address#*:}" | tr -d '\r' | sed -n '5p; 10p; 15p; 16p'
      health: {service: "{{service}}", health: true}
tags: [compose]
variables:
  service: name

checks:
  - name: api starts after the cache, and uses it
    expect: >
      containers.error == '' && containers.probes.serves.output == 'parcels ' + vars.release
      && compose['compose.yaml'].services.api.environment.REDIS_URL.startsWith('redis://')
      && compose['compose.yaml'].services.api.depends_on[vars.service].required
      && (containers.probes.health.ok || containers.services[vars.service].health.command == [])
  - name: Redis keeps its data in a volume of its own
    expect: >
      cel.bind(project, compose['compose.yaml'], cel.bind(settings, containers.probes.settings.output.split('\n'),
        project.services[vars.service].image.matches('(^|/)redis:7-alpine$') && !has(project.services[vars.service].build)
        && (settings[1] != '' || settings[2] == 'yes') && settings[3] == '+OK'
        && project.services[vars.service].volumes.size() == 1 && project.services[vars.service].volumes.all(volume,
          !volume.?volume.?subpath.hasValue()
          && volume.type == 'volume' && volume.target in [settings[0], settings[0] + '/'] && !volume.?read_only.orValue(false)
          && project.volumes[volume.source].name != project.volumes['db-data'].name)))
  - name: the cache is out of reach from the host and the front
    expect: >
      cel.bind(project, compose['compose.yaml'], !has(project.services[vars.service].ports)
        && project.services[vars.service].networks.all(name, project.networks[name].?internal.orValue(false)
          && project.networks[name].name != project.networks.front.name))
  - name: the cache has only the keys and options that it needs
    expect: >
      cel.bind(cache, compose['compose.yaml'].services[vars.service],
      cel.bind(limits, cache.?deploy.?resources.?limits.orValue({}),
      cel.bind(command, cache.?command.orValue(null) == null ? 'redis-server' : cache.command.join(' '),
      cel.bind(unneeded, cache.filter(key, cache[key] != null && !key.matches('^(image|command|volumes|networks|healthcheck|restart|expose'
          + '|container_name|hostname|labels|init|x-.*|read_only|tmpfs|cap_drop|cap_add|security_opt|user'
          + '|mem_limit|mem_reservation|memswap_limit|pids_limit|cpus|cpu_shares|deploy)$')),
        unneeded == []
        && command.matches(r'^(redis-server)?( *--(appendonly (yes|no)|appendfsync (always|everysec|no)|save( [1-9]\d* \d+)+|save |dir /\S*'
          + r'|port \d+|bind (0\.0\.0\.0|\*)( -?::\*?)?|protected-mode no|loglevel (notice|warning|verbose)|(db|append)filename [\w.-]+'
          + r'|maxmemory (?i:([1-9]\d+mb?|[1-9]\d*gb?)|0|[1-9]\d{7,})|maxmemory-policy (noeviction|(allkeys|volatile)-(lru|lfu|random)|volatile-ttl)))*$')
        && [cache.?mem_limit, limits.?memory].all(limit, int(limit.orValue(33554432)) >= 33554432)
        && [cache.?pids_limit, limits.?pids].all(limit, int(limit.orValue(32)) >= 32)
        && [cache.?cpus, limits.?cpus].all(limit, double(limit.orValue(1)) >= 0.05)
        && (!has(cache.memswap_limit) || [cache.?mem_limit, limits.?memory].exists(limit,
          limit.hasValue() && (int(cache.memswap_limit) >= int(limit.value()) || int(cache.memswap_limit) == -1)))
        && cache.?tmpfs.orValue([]).all(place, place.matches('^/(tmp|run|var/run)(:|$)'))
        && !sets.intersects(['db', 'api'], [cache.?container_name.orValue(''), cache.?hostname.orValue('')]
          + dyn(cache.networks.map(name, cache.networks[name] == null ? [] : cache.networks[name].?aliases.orValue([]))).flatten())))))
  - name: api keeps its database and its networks
    expect: >
      cel.bind(services, compose['compose.yaml'].services,
        services.api.depends_on.db == base.compose['compose.yaml'].services.api.depends_on.db
        && ['front', 'back'].all(name, name in services.api.networks)
        && services.api.networks.all(name, settings, (settings == null || settings == {})
          && (name in ['front', 'back'] || name in services[vars.service].networks)))

may_change:
  files: [./compose.yaml, ./compose.override.yaml, ./compose.override.yml, ./README.md]
  services:
    - api: [depends_on, networks, environment.REDIS_URL]
    - "{{service}}": [created]

solution:
  file_to_change:
    - &compose
      file_path: /compose.yaml
      mode: change
      changes:
        - original_snippet: |2
                  DATABASE_HOST: db
          changed_snippet: |2
                  REDIS_URL: redis://{{service}}:6379
                  DATABASE_HOST: db
        - original_snippet: |2
                  - db
          changed_snippet: |2
                  - db
                  - {{service}}
        - original_snippet: |2-
              db:
                image
          changed_snippet: |2-
              {{service}}:
                image: redis:7-alpine
                volumes:
                  - cache-data:/data
                networks:
                  - back

              db:
                image
        - original_snippet: |-
            volumes:
              db-data:
          changed_snippet: |-
            volumes:
              cache-data:
              db-data:

right:
  a-network-of-its-own:
    file_to_change:
      - file_path: /compose.override.yml
        mode: create
        changes:
          - changed_snippet: |
              services:
                api:
                  environment: ["REDIS_URL=redis://{{service}}:6379/0"]
                  depends_on: {"{{service}}": {condition: service_healthy}}
                  networks: [cache]
                {{service}}:
                  image: redis:7-alpine
                  command: redis-server --save "" --appendonly yes
                  healthcheck: {test: [CMD, redis-cli, ping], interval: 5s}
                  restart: unless-stopped
                  networks: {cache: {}}
                  volumes: [{type: volume, source: redis, target: /data}]
              networks:
                cache: {internal: true}
              volumes:
                redis: {}
  hardened:
    file_to_change:
      - *compose
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: "    image: redis:7-alpine\n"
            changed_snippet: |2
                  image: redis:7-alpine
                  read_only: true
                  tmpfs: [/tmp]
                  cap_drop: [ALL]
                  cap_add: [CHOWN, SETGID, SETUID]
                  security_opt: ["no-new-privileges:true"]
                  mem_reservation: 32m
                  memswap_limit: 256m
                  deploy: {resources: {limits: {memory: 256M, cpus: "0.5", pids: 100}}}
                  command: [redis-server, --save, "60", "1", --maxmemory, 128mb]
                  x-owner: parcels

wrong:
  publishes-its-port:
    file_to_change:
      - *compose
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: "    image: redis:7-alpine\n"
            changed_snippet: "    image: redis:7-alpine\n    ports: [\"6379:6379\"]\n"
  saves-beside-the-volume:
    file_to_change:
      - *compose
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: "    image: redis:7-alpine\n"
            changed_snippet: "    image: redis:7-alpine\n    command: --dir /tmp\n"
  asks-for-privileges:
    file_to_change:
      - *compose
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: "    image: redis:7-alpine\n"
            changed_snippet: "    image: redis:7-alpine\n    privileged: true\n"
  may-not-write-its-volume:
    file_to_change:
      - *compose
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: "    image: redis:7-alpine\n"
            changed_snippet: |2
                  image: redis:7-alpine
                  user: nobody
  is-never-pulled:
    file_to_change:
      - *compose
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: "    image: redis:7-alpine\n"
            changed_snippet: |2
                  image: redis:7-alpine
                  pull_policy: never
  its-health-check-writes:
    file_to_change:
      - *compose
      - file_path: /compose.yaml
        mode: change
        changes:
          - original_snippet: "    image: redis:7-alpine\n"
            changed_snippet: "    image: redis:7-alpine\n    healthcheck: {test: [CMD, redis-cli, --raw, incr, ping], interval: 5s}\n"

caught_by:
  publishes-its-port: the cache is out of reach from the host and the front
  saves-beside-the-volume: Redis keeps its data in a volume of its own
  asks-for-privileges: api starts after the cache, and uses it
  may-not-write-its-volume: Redis keeps its data in a volume of its own
  is-never-pulled: the cache has only the keys and options that it needs
  its-health-check-writes: keeps to the rules for health checks
