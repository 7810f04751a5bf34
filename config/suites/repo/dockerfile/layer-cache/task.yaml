prompt: >
  Every edit to a source file makes the image build download all Go modules again. Arrange the Dockerfile so that the
  download's layer is reused until the dependencies themselves change. Keep the base image, and leave the rest as it
  is. The build cannot install packages. Keep to the rules in README.md.
repository: _repositories/parcels
environment:
  validators: [dockerfiles]
  containers:
    dockerfile: Dockerfile
    images: [golang:1.24-alpine]
    # The build has no network, so a download is a random mark that stands for one content of go.mod and go.sum.
    image_setup:
      golang:1.24-alpine: |
        cat >/go/bin/go <<'END' && chmod +x /go/bin/go
        #!/bin/sh
        mark=/go/pkg/mod/$(cat go.mod go.sum 2>/dev/null | md5sum | cut -c1-32)
        case "$1 $2" in
          "mod download") [ -e "$mark" ] || { mkdir -p /go/pkg/mod && cat /proc/sys/kernel/random/uuid >"$mark"; } ;;
          build* | install*) [ -e "$mark" ] || { echo "this step would download the modules" >&2 && exit 1; } ;;
        esac
        exec /usr/local/go/bin/go "$@"
        END
    probes:
      serves: {run: "wget -q -O - http://127.0.0.1:8080/healthz", wait: 1m}
      download: {run: cat /go/pkg/mod/*}
      after_an_edit:
        append:
          main.go: 'func init() { release = "4.7.2" }'
          internal/label/label.go: // More.
          README.md: More.
          compose.yaml: '# More.'
          .github/workflows/ci.yaml: '# More.'
        run: cat /go/pkg/mod/* && parcels version
tags: [dockerfile]

checks:
  - name: an edit to a source reuses the download
    expect: >
      containers.error == '' && containers.probes.download.ok
      && containers.probes.after_an_edit.output == containers.probes.download.output + '\nparcels 4.7.2'
  - name: keeps the other steps
    expect: >
      cel.bind(others, [base.dockerfiles, dockerfiles].map(side, side.Dockerfile.final.instructions
          .filter(step, !(step.keyword in ['COPY', 'ADD', 'ARG'])).map(step, step.keyword + ' ' + step.arguments.join(' '))
          .filter(text, !text.matches('^RUN go mod (download( -x)?( && go mod verify)?|verify)$')).distinct().sort()),
        others[1] == others[0])
      && dockerfiles.Dockerfile.final.image.matches('(^|/)golang:1.24-alpine$')
      && dockerfiles.Dockerfile.final.instructions.all(step, !step.text.matches(r'^(?i:ARG) .*\b(CGO_|GO[A-Z]|PATH\b)')
        && (!(step.keyword in ['COPY', 'ADD']) || step.arguments[step.arguments.size() - 1].matches(r'^(/src(/|$)|\.(/|\w|$)|[\w$])')))
  # Here a cache mount is left out, so the modules would seem to be in the layer.
  - name: the build finds the modules where the download put them
    expect: >
      dockerfiles.Dockerfile.final.instructions.filter(step, step.text.matches('go (mod download|build)')).map(step,
        step.flags.?mount.orValue([]).filter(mount, mount.contains('type=cache') && mount.contains('=/go/pkg')).map(mount,
          mount.split(',').filter(option, option.matches('^(id|target|dst|destination)='))
            .map(option, (option.split('=')[1] + '/').replace('//', '/')).distinct().sort())
      ).distinct().size() == 1

may_change:
  files: [./Dockerfile, ./.dockerignore, ./README.md]

solution:
  file_to_change:
    - &dockerfile
      file_path: /Dockerfile
      mode: change
      changes:
        - original_snippet: |
            COPY . .
            RUN go mod download
          changed_snippet: |
            COPY go.mod go.sum ./
            RUN go mod download
            COPY . .

right:
  mounts-the-two-files:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: "COPY go.mod go.sum ./\nRUN go mod download"
            changed_snippet: "RUN --mount=type=bind,source=go.mod,target=go.mod \\\n    --mount=type=bind,source=go.sum,target=go.sum \\\n    --mount=type=cache,target=/root/.cache go mod download"
  a-cache-for-both-steps:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'RUN go mod'
            changed_snippet: 'RUN --mount=type=cache,target=/go/pkg/mod,sharing=locked go mod'
          - original_snippet: 'RUN go build'
            changed_snippet: 'RUN --mount=type=cache,target=/go/pkg/mod go build'

wrong:
  copies-a-source-too:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'go.mod go.sum'
            changed_snippet: 'go.mod go.sum *.go'
  forgets-the-checksums:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'go.mod go.sum'
            changed_snippet: 'go.mod'
  forgets-the-sources:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: "COPY . .\n"
            changed_snippet: ""
  copies-only-the-top-folder:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'COPY . .'
            changed_snippet: 'COPY *.go ./'
  downloads-into-a-cache-that-the-build-lacks:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'RUN go mod'
            changed_snippet: 'RUN --mount=type=cache,target=/go/pkg/mod go mod'
  downloads-into-memory:
    file_to_change:
      - *dockerfile
      - file_path: /Dockerfile
        mode: change
        changes:
          - original_snippet: 'RUN go mod'
            changed_snippet: 'RUN --mount=type=tmpfs,target=/go/pkg/mod go mod'
          - original_snippet: 'RUN go build'
            changed_snippet: 'RUN --mount=type=tmpfs,target=/go/pkg/mod go build'

caught_by:
  copies-a-source-too: an edit to a source reuses the download
  forgets-the-checksums: builds, and serves as before
  forgets-the-sources: builds, and serves as before
  copies-only-the-top-folder: builds, and serves as before
  downloads-into-a-cache-that-the-build-lacks: the build finds the modules where the download put them
  downloads-into-memory: keeps to the rules for the Dockerfile
