prompt: >
  When a tag that starts with v is pushed, and only then, build the image and push it to ghcr.io/example/{{image}},
  tagged with the git tag. Publish only after the tests have passed for that commit. Sign in with the workflow's own
  token, and use Docker's command line or Docker's own actions. The repository is private. Pushes to main and pull
  requests must be checked as they are now.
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
      runs.version.errors == []
      && 'ghcr.io/example/' + vars.image + ':v1.4.2' in runs.version.pushed
      && 'ghcr.io/example/' + vars.image + ':vNext' in runs.word.pushed
      && 'ghcr.io/example/' + vars.image + ':v' in runs.letter.pushed
      && runs.version.jobs.all(job, job.pushed.all(push, push.from_commit && job.runs_on.startsWith('ubuntu')))
  - name: publishes nothing else
    expect: >
      runs.all(event, run, event in ['version', 'word', 'letter', 'broken_version']
        ? run.pushed.all(image, image.startsWith('ghcr.io/example/' + vars.image + ':')) : run.pushed == [])
  - name: publishes only after the tests have passed
    expect: >
      runs.broken_version.pushed == []
      && runs.version.commands.exists(line, line.startsWith('go test'))
      && runs.version.jobs.all(job, job.commands.all(command, !command.line.startsWith('go test')
        || (command.on_commit && command.line.matches(r'^go test( -(v|race|cover|count=1))* \./\.\.\.( -(v|race))*$'))))
  - name: signs in with a token that may write packages
    expect: >
      runs.version.jobs.all(job, job.pushed.all(push,
        push.password == 'workflow-token' && job.permissions[?'packages'].orValue('none') == 'write'))
  - name: still vets and tests main and pull requests
    expect: >
      ['main', 'pull'].all(event, runs[event].errors == [] && base.runs[event].jobs.all(old, runs[event].jobs.exists(job,
        job.runs_on == old.runs_on && job.steps.map(step, [step.uses, step.run]) == old.steps.map(step, [step.uses, step.run])
        && job.steps.all(step, !('GOFLAGS' in step.env))
        && job.commands.size() == 1 && job.commands[0].on_commit
        && job.commands[0].actions['actions/setup-go']['go-version'].matches(r'^~?1\.24(\.(x|\d+))?$'))))
  - name: a failure still fails the run
    expect: runs.tests_fail.failed && runs.vet_fails.failed
  - name: other branches and other files start what they did
    expect: >
      runs.branch.jobs == []
      && cel.bind(on, workflows['.github/workflows/ci.yaml'].on,
        on.pull_request == {} && on.push.all(filter, filter in ['branches', 'tags']))
  - name: keeps the names of the workflow and its jobs
    expect: >
      cel.bind(ci, workflows['.github/workflows/ci.yaml'], ci.name == 'CI' && 'vet' in ci.jobs && 'test' in ci.jobs)

may_change:
  files: [.github/workflows, ./README.md]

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
            changed_snippet: "context: .\n          tags: ${{ steps.meta.outputs.tags }}"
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
