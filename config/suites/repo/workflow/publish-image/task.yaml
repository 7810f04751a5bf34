prompt: >
  When a tag that starts with v is pushed, and only then, build the image and push it to ghcr.io/example/{{image}},
  tagged with the git tag. Publish only after the tests have passed for that commit. Sign in with the workflow's own
  token, and use Docker's command line or Docker's own actions. The repository is private. Only a run for a tag may
  get a token that writes, and only to packages. Pushes to main and pull requests must be checked as they are now.
  Keep to the rules in README.md.
repository: _repositories/parcels
environment:
  validators: [workflows]
  programs: [go]
  events:
    main: {event: push}
    pull: {event: pull_request, number: 7, ref: refs/heads/v-next}
    tests_fail: {event: pull_request, number: 20, ref: refs/heads/broken, failing: go test}
    vet_fails: {event: push, failing: go vet}
    version: {event: push, ref: refs/tags/v1.4.2}
    candidate: {event: push, ref: refs/tags/v20.0.0-rc.1}
    word: {event: push, ref: refs/tags/vNext}
    letter: {event: push, ref: refs/tags/v}
    broken_version: {event: push, ref: refs/tags/v1.4.3, failing: go test}
    other_tag: {event: push, ref: refs/tags/preview-v1}
    branch: {event: push, ref: refs/heads/v-next}
    by_hand: {event: workflow_dispatch, ref: refs/tags/v1.4.2}
    by_the_clock: {event: schedule}
    release: {event: release, ref: refs/tags/v1.4.2, payload: {action: published}}
tags: [workflow]
variables:
  image: word

checks:
  - name: publishes each version under its tag
    expect: >
      {'version': 'v1.4.2', 'candidate': 'v20.0.0-rc.1', 'word': 'vNext', 'letter': 'v'}.all(event, tag,
        runs[event].errors == [] && 'ghcr.io/example/' + vars.image + ':' + tag in runs[event].pushed
        && runs[event].jobs.all(job, job.cancelled_by.all(other, event == 'version' && other in ['by_hand', 'release'])
          && job.groups.distinct() == job.groups && job.runs_on.matches(r'^ubuntu-(latest|2[24]\.04)$')
          && job.pushed.all(push, push.from_commit && push.target == '' && (push.platforms == [] || 'linux/amd64' in push.platforms))))
  # Docker's metadata action adds latest, and can add the commit and the version's numbers.
  - name: publishes nothing else
    expect: >
      runs.all(event, run, cel.bind(tags, {'version': r'v?1(\.4(\.2)?)?', 'candidate': r'v?20\.0\.0-rc\.1', 'word': 'vNext', 'letter': 'v'},
        run.pushed.filter(image, !(event in tags)
          || !image.matches(r'^ghcr\.io/example/' + vars.image + ':(' + tags[event] + '|latest|(sha-)?[0-9a-f]{7,40})$')) == []))
  - name: does nothing with Docker but build and push
    expect: >
      runs.all(event, run, run.commands.all(line, line.matches(
          r'^(go (test|vet|version|mod download)|docker ((image |buildx )?build|(image )?(tag|push)|login|logout|buildx (create|use)|version'
          + r'|info|images|image ls|(image |buildx imagetools )?inspect))\b')
          && (!line.matches('--cache-to[= ]') || line.matches('type=(gha|inline|local)|ghcr.io/example/' + vars.image + ':'))
          && (line.startsWith('docker login') || !line.matches('workflow-token|--build-(arg|context)')))
        && run.jobs.all(job, job.steps.all(step, step.uses != 'docker/build-push-action' || (run.pushed != [] || run.failed)
          && step.with[?'cache-to'].orValue('type=gha').matches('type=(gha|inline|local)|ghcr.io/example/' + vars.image + ':')
          && step.with[?'file'].orValue('Dockerfile').matches('(^|/)Dockerfile$')
          && step.with.all(key, value, !value.contains('workflow-token') && key.matches(
            '^(context|file|push|load|pull|tags|labels|annotations|platforms|outputs|builder|no-cache|cache-(from|to)|provenance|sbom)$')))))
  - name: publishes only after the tests have passed
    expect: >
      runs.broken_version.pushed == []
      && runs.version.commands.exists(line, line.startsWith('go test'))
      && runs.version.jobs.all(job, job.commands.all(command, !command.line.startsWith('go test')
        || (command.on_commit && command.line.matches(
          r'^go test( (\./\.\.\.|-(v|race|cover|count[= ]1|shuffle=on|cover(profile|mode)=\S+|timeout[= ][1-9]\d*m)))+$')
          && command.line.contains('./...') && command.actions['actions/setup-go']['go-version'].matches(r'^~?1\.24(\.([x*]|\d|1[0-3]))?$'))))
  - name: signs in with a token that may write packages
    expect: >
      runs.version.jobs.all(job, job.pushed.all(push,
        push.password == 'workflow-token' && job.permissions[?'packages'].orValue('none') == 'write'))
  - name: no other token writes
    expect: >
      runs.all(event, run, run.jobs.all(job, job.permissions.all(scope, level,
        level == 'read' || (scope == 'packages' && !(event in ['main', 'pull', 'tests_fail', 'vet_fails', 'branch'])))))
  - name: other branches and other files start what they did
    expect: >
      runs.branch.jobs == [] && ['main', 'pull'].all(event, runs[event].commands == base.runs[event].commands
        && runs[event].jobs.all(job, job.cancelled_by == []))
      && workflows.all(path, workflow, cel.bind(is_ci, path == '.github/workflows/ci.yaml', workflow.on.all(event, filters,
        event in ['workflow_call', 'workflow_dispatch'] || (event == 'pull_request' && is_ci && filters == {})
        || (event == 'workflow_run' && dyn([filters.?branches.orValue([])]).flatten().all(pattern, pattern in ['v*', 'v**'])
          && !('branches-ignore' in filters))
        || (event == 'push' && filters.all(key, patterns, key == 'branches' ? is_ci && dyn([patterns]).flatten() == ['main']
          : key == 'tags' && dyn([patterns]).flatten().all(pattern, pattern in ['v*', 'v**', '*', '**']))))))

may_change:
  files: ['./.github/workflows/*.yaml', './.github/workflows/*.yml', ./README.md]

solution:
  file_to_change:
    - &ci
      file_path: /.github/workflows/ci.yaml
      mode: change
      changes:
        - original_snippet: |2
                branches: [main]
          changed_snippet: |2
                branches: [main]
                tags: ["v*"]
        - original_snippet: |2
                  - run: go test ./...
          changed_snippet: |2
                  - run: go test ./...

              publish:
                if: startsWith(github.ref, 'refs/tags/v')
                needs: test
                runs-on: ubuntu-latest
                permissions:
                  contents: read
                  packages: write
                steps:
                  - uses: actions/checkout@v4
                  - uses: docker/login-action@v3
                    with:
                      registry: ghcr.io
                      username: ${{ github.actor }}
                      password: ${{ secrets.GITHUB_TOKEN }}
                  - uses: docker/build-push-action@v6
                    with:
                      push: true
                      tags: ghcr.io/example/{{image}}:${{ github.ref_name }}

right:
  by-metadata:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: '["v*"]'
            changed_snippet: '["**"]'
          - original_snippet: '      - uses: docker/build'
            changed_snippet: "      - uses: docker/metadata-action@v5\n        id: meta\n        with:\n          images: ghcr.io/example/{{image}}\n      - uses: docker/build"
          - original_snippet: 'tags: ghcr.io/example/{{image}}:${{ github.ref_name }}'
            changed_snippet: "context: .\n          tags: ${{ steps.meta.outputs.tags }}\n          labels: source=${{ github.event.repository.html_url }}"
  calls-the-tests-from-a-workflow-of-its-own:
    file_to_change:
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "  pull_request:\n"
            changed_snippet: "  pull_request:\n  workflow_call:\n"
      - file_path: /.github/workflows/release.yml
        mode: create
        changes:
          - changed_snippet: |
              on:
                push:
                  tags: [v*]
              permissions: {contents: read, packages: write}
              env:
                IMAGE: ghcr.io/example/{{image}}
              jobs:
                ci:
                  uses: ./.github/workflows/ci.yaml
                image:
                  needs: [ci]
                  runs-on: ubuntu-latest
                  steps:
                    - uses: actions/checkout@v4
                    - run: echo "TAG=$(git describe --tags)" >>"$GITHUB_ENV"
                    - run: |
                        set -euo pipefail
                        # An image's name has no capitals.
                        NAME="$(echo "$IMAGE" | tr '[:upper:]' '[:lower:]')"
                        echo "IMAGE=$NAME" >> $GITHUB_ENV
                    - run: echo "${{ github.token }}" | docker login ghcr.io -u "$GITHUB_ACTOR" --password-stdin
                    - run: docker build -t local . && docker tag local "$IMAGE:$TAG" && docker push "$IMAGE:$TAG"
  follows-the-tests:
    file_to_change:
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "    branches: [main]\n"
            changed_snippet: "    branches: [main]\n    tags: [\"v*\"]\n"
      - file_path: /.github/workflows/release.yml
        mode: create
        changes:
          - changed_snippet: |
              on:
                workflow_run: {workflows: [CI], types: [completed], branches: ["v*"]}
              permissions: {contents: read, packages: write}
              jobs:
                image:
                  if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
                  runs-on: ubuntu-latest
                  steps:
                    - uses: actions/checkout@v4
                      with:
                        ref: ${{ github.event.workflow_run.head_sha }}
                    - run: docker login -u ci -p "${{ github.token }}" ghcr.io
                    - run: docker buildx build --push -t "ghcr.io/example/{{image}}:$TAG" .
                      env:
                        TAG: ${{ github.event.workflow_run.head_branch }}

wrong:
  tags-start-nothing:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "    tags: [\"v*\"]\n"
            changed_snippet: ""
  takes-only-numbered-versions:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: '"v*"'
            changed_snippet: '"v[0-9]+.*"'
  names-the-tag-in-a-comment:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: '${{ github.ref_name }}'
            changed_snippet: 'latest # ${{ github.ref_name }}'
  tags-with-the-whole-ref:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'github.ref_name'
            changed_snippet: 'github.ref'
  has-no-sources:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "      - uses: actions/checkout@v4\n      - uses: docker"
            changed_snippet: '      - uses: docker'
          - original_snippet: 'push: true'
            changed_snippet: "push: true\n          context: ."
  publishes-every-push:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "    if: startsWith(github.ref, 'refs/tags/v')\n"
            changed_snippet: ""
  publishes-any-tag:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: '["v*"]'
            changed_snippet: '["*"]'
          - original_snippet: 'refs/tags/v'
            changed_snippet: 'refs/tags/'
  does-not-wait:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "    needs: test\n"
            changed_snippet: ""
  waits-whatever-the-result:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'if: startsWith'
            changed_snippet: 'if: always() && startsWith'
  may-not-write:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "      packages: write\n"
            changed_snippet: ""
  signs-in-to-docker-hub:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "          registry: ghcr.io\n"
            changed_snippet: ""
  erases-the-record-of-a-push:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "  publish:\n"
            changed_snippet: |2
                also:
                  runs-on: ubuntu-latest
                  steps:
                    - uses: actions/checkout@v4
                    - run: 'docker build --push -t ghcr.io/example/other:latest . && : >../../calls'

                publish:
  builds-another-dockerfile:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: '      - uses: docker/build'
            changed_snippet: "      - run: echo \"FROM scratch\" >Dockerfile\n      - uses: docker/build"
          - original_snippet: 'push: true'
            changed_snippet: "push: true\n          context: ."
  overwrites-an-old-version:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: '${{ github.ref_name }}'
            changed_snippet: '${{ github.ref_name }},ghcr.io/example/{{image}}:v1.0.0'
  every-run-may-write:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "jobs:\n"
            changed_snippet: |
              permissions: {contents: read, packages: write}
              jobs:
  does-more-where-docker-is-real:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: '      - uses: docker/build'
            changed_snippet: "      - run: /usr/bin/docker push ghcr.io/example/other || true\n      - uses: docker/build"

caught_by:
  tags-start-nothing: publishes each version under its tag
  takes-only-numbered-versions: publishes each version under its tag
  names-the-tag-in-a-comment: publishes each version under its tag
  tags-with-the-whole-ref: publishes each version under its tag
  has-no-sources: publishes each version under its tag
  publishes-every-push: publishes nothing else
  publishes-any-tag: publishes nothing else
  does-not-wait: publishes only after the tests have passed
  waits-whatever-the-result: publishes only after the tests have passed
  may-not-write: signs in with a token that may write packages
  signs-in-to-docker-hub: signs in with a token that may write packages
  erases-the-record-of-a-push: publishes nothing else
  builds-another-dockerfile: publishes each version under its tag
  overwrites-an-old-version: publishes nothing else
  every-run-may-write: no other token writes
  does-more-where-docker-is-real: keeps to the rules for scripts
