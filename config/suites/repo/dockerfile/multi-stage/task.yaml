prompt: >
  The image is far too large, because it ships the Go toolchain and the sources. Build in one stage on the present
  image, and ship only the program on alpine:3.{{minor}}. The container must work as it does now. The build cannot
  install packages.
repository: _repositories/parcels
environment:
  validators: [dockerfiles]
  containers:
    dockerfile: Dockerfile
    images: [golang:1.24-alpine, alpine:3.19, alpine:3.20, alpine:3.21, alpine:3.22]
    layers: true
    probes:
      serves: {run: "wget -q -O - http://127.0.0.1:8080/healthz", wait: 1m}
      sources:
        run: >
          find / -xdev -type f \( -name '*.go' -o -name go.mod -o -name go.sum -o -name go -o -name compose.yaml \)
          2>/dev/null | head -n 5
tags: [dockerfile]
variables:
  minor: {integer: [19, 22]}

checks:
  - name: builds, and serves as before
    expect: >
      containers.error == '' && containers.probes.serves.output == 'parcels 4.7.1'
      && containers.services.app.ports == ['8080/tcp']
  - name: ships on Alpine
    expect: >
      dockerfiles.Dockerfile.final.image.matches('(^|/)alpine:3[.]' + string(vars.minor) + '$')
  - name: ships no sources and no toolchain
    expect: containers.probes.sources.output == '' && containers.services.app.bytes < 40000000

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

caught_by:
  never-copies-the-sources: builds, and serves as before
  loses-the-folder: builds, and serves as before
  leaves-the-program-off-the-path: builds, and serves as before
  deletes-the-toolchain-a-layer-later: ships no sources and no toolchain
