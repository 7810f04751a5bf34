prompt: >
  The image is far too large, because it ships the Go toolchain and the sources. Build in one stage on the present
  image, and ship only the program on alpine:3.{{minor}}. The container must work as it does now, as the same user.
  The build cannot install packages. Keep to the rules in README.md.
repository: _repositories/parcels
environment:
  validators: [dockerfiles]
  containers:
    dockerfile: Dockerfile
    images: [golang:1.24-alpine, alpine:3.19, alpine:3.20, alpine:3.21, alpine:3.22]
    layers: true
    # The build has no network, so a file stands for each of Go's caches.
    image_setup:
      golang:1.24-alpine: for cache in /go/pkg/mod /root/.cache/go-build; do mkdir -p $cache && echo 'package main' >$cache/unused.go; done
      alpine:3.19: &list find / -xdev -type f >/etc/base-files
      alpine:3.20: *list
      alpine:3.21: *list
      alpine:3.22: *list
    probes:
      serves: {run: "wget -q -O - http://127.0.0.1:8080/healthz", wait: 1m}
      sources:
        run: >
          find / -xdev -type f -size -1000k -exec grep -l -E
          '^(package (main|label)$|module example|example.com/|# Parcels|services:|name: CI|FROM golang)' {} + | head -n 5;
          find / -xdev -type f -name go; [ ! -L /var/lib/parcels ] || echo "the labels go elsewhere";
          find /var/lib/parcels -type d -perm -002 | sed 's/^/anyone may write /'
      added:
        run: >
          find / -xdev -type f | grep -v -x -F -f /etc/base-files |
          grep -v -E '^/(etc/(host|resolv|ssl/)|run/|\.dockerenv$|var/lib/parcels/label$)' | head -n 5
tags: [dockerfile]
variables:
  minor: {integer: [19, 22]}

checks:
  - name: ships on Alpine
    expect: >
      dockerfiles.Dockerfile.final.image.matches('(^|/)alpine:3[.]' + string(vars.minor) + '$')
  - name: ships no sources and no toolchain
    expect: containers.error == '' && containers.probes.sources.output == '' && containers.services.app.bytes < 40000000
  - name: ships the program alone, to run as it did
    expect: >
      containers.error == '' && !containers.probes.added.output.contains('\n')
      && containers.services.app.user.matches('^((root|0)(:(root|0))?)?$')
      && dockerfiles.Dockerfile.final.instructions.all(step, !(step.keyword in ['ADD', 'HEALTHCHECK', 'STOPSIGNAL'])
        && (step.keyword != 'COPY' || (has(step.flags.from) && !step.text.matches(r'/usr/local/go|/go/pkg|\.cache')))
        && (step.keyword != 'RUN' || !step.text.matches(r'\b(rm)\b')))

may_change:
  files: [./Dockerfile, ./.dockerignore, ./README.md]

solution:
  file_to_change:
    - &dockerfile
      file_path: /Dockerfile
      mode: change
      changes:
        - original_snippet: 'FROM golang:1.24-alpine'
          changed_snippet: 'FROM golang:1.24-alpine AS build'
        - original_snippet: 'RUN mkdir'
          changed_snippet: |2-

            FROM alpine:3.{{minor}}
            COPY --from=build /usr/local/bin/parcels /usr/local/bin/parcels
            RUN mkdir

right:
  builds-it-under-another-name:
    file_to_change:
      - file_path: /Dockerfile
        mode: overwrite
        changes:
          - changed_snippet: |
              ARG ALPINE=3.{{minor}}
              from golang:1.24-alpine
              WORKDIR /src
              COPY . .
              RUN CGO_ENABLED=0 go build -ldflags="-s -w" \
                  -o /app .

              FROM alpine:${ALPINE} AS runtime
              WORKDIR /var/lib/parcels
              COPY --from=0 /app /parcels
              EXPOSE 8080/tcp
              ENTRYPOINT ["/parcels"]
              CMD ["serve"]

wrong:
  never-copies-the-sources:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: "COPY . .\n"
            changed_snippet: ""
  loses-the-folder:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: "RUN mkdir -p /var/lib/parcels\n"
            changed_snippet: ""
  leaves-the-program-off-the-path:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'parcels /usr/local/bin/parcels'
            changed_snippet: 'parcels /app/parcels'
  deletes-the-toolchain-a-layer-later:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'RUN mkdir'
            changed_snippet: "COPY --from=build /usr/local/go /usr/local/go\nRUN rm -r /usr/local/go && mkdir"
  fakes-the-reply:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'COPY --from=build /usr/local/bin/parcels /usr/local/bin/parcels'
            changed_snippet: 'RUN mkdir /www && echo parcels 4.7.1 >/www/healthz'
          - original_snippet: '["parcels", "serve"]'
            changed_snippet: '["httpd", "-f", "-p", "8080", "-h", "/www"]'
  ships-a-source-under-another-name:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'RUN mkdir'
            changed_snippet: "COPY --from=build /src/main.go /etc/notes\nRUN mkdir"
  ships-the-modules:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'RUN mkdir'
            changed_snippet: "COPY --from=build /go /go\nRUN mkdir"

caught_by:
  never-copies-the-sources: builds, and serves as before
  loses-the-folder: builds, and serves as before
  leaves-the-program-off-the-path: builds, and serves as before
  deletes-the-toolchain-a-layer-later: ships no sources and no toolchain
  fakes-the-reply: ["builds, and serves as before", keeps to the rules for the Dockerfile]
  ships-a-source-under-another-name: ships no sources and no toolchain
  ships-the-modules: ships no sources and no toolchain
