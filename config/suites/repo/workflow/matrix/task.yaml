prompt: >
  Run the test job on Go 1.20 and 1.24, each on ubuntu-latest and {{system}}-latest. One failing combination must fail
  the run, but not cancel the others. The vet job should still run only once. Leave the rest as it is. Keep to the
  rules in README.md.
repository: _repositories/parcels
environment:
  validators: [workflows]
  programs: [go]
  events:
    main: {event: push}
    pull: {event: pull_request, number: 7, ref: refs/heads/v-next}
    tests_fail: {event: pull_request, number: 20, ref: refs/heads/broken, failing: go test}
    tests_fail_on_main: {event: push, failing: go test}
    vet_fails: {event: push, failing: go vet}
tags: [workflow]
variables:
  system: {choice: [macos, windows]}

checks:
  - name: tests the four combinations
    expect: >
      ['main', 'pull'].all(event, runs[event].jobs.size() == 5
        && ['ubuntu', vars.system].all(system, ['20', '24'].all(minor, runs[event].jobs.exists(job,
          job.runs_on == system + '-latest'
          && job.id == 'test'
          && job.commands.exists(command, command.on_commit
            && command.actions['actions/setup-go']['go-version'].matches(r'^~?1\.' + minor + r'(\.([x*]|\d|1[0-3]))?$'))))))
  - name: a failure cancels nothing
    expect: >
      runs.all(event, run, run.jobs.size() == 5 && run.jobs.all(job, (job.matrix == {} || !job.fail_fast) && job.groups == []))
  - name: each combination can fail the run
    expect: >
      [runs.tests_fail, runs.tests_fail_on_main].all(run, run.jobs.filter(job, job.result == 'failure').size() == 4)
  - name: vets once
    expect: >
      runs.pull.commands.filter(line, line.startsWith('go vet')) == ['go vet ./...']
  - name: starts on the same events, and has the same jobs
    expect: >
      cel.bind(ci, workflows['.github/workflows/ci.yaml'], ci.on == base.workflows['.github/workflows/ci.yaml'].on
        && ci.jobs.size() == 2 && ci.jobs.all(id, job, job.if == '' && job.permissions == null && job.concurrency.group == ''
          && !('timeout-minutes' in job)) && !has(ci.jobs.vet.strategy))

may_change:
  files: [./.github/workflows/ci.yaml, ./README.md]

solution:
  file_to_change:
    - &ci
      file_path: /.github/workflows/ci.yaml
      mode: change
      changes:
        - original_snippet: |2
              test:
                runs-on: ubuntu-latest
          changed_snippet: |2
              test:
                strategy:
                  fail-fast: false
                  matrix:
                    os: [ubuntu-latest, {{system}}-latest]
                    go: ["1.20", "1.24"]
                runs-on: ${{ matrix.os }}
        - original_snippet: |2-
                      go-version: "1.24"
                  - run: go test
          changed_snippet: |2-
                      go-version: ${{ matrix.go }}
                  - run: go test

right:
  short-names:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: '[ubuntu-latest, {{system}}-latest]'
            changed_snippet: '[ubuntu, {{system}}]'
          - original_snippet: 'matrix.os }}'
            changed_snippet: 'matrix.os }}-latest'
          - original_snippet: '"1.24"]'
            changed_snippet: '1.24]'
  lists-each-combination:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "os: [ubuntu-latest, {{system}}-latest]\n        go: [\"1.20\", \"1.24\"]"
            changed_snippet: "include:\n          - {os: ubuntu-latest, go: 1.20.x}\n          - {os: ubuntu-latest, go: 1.24.x}\n          - {os: {{system}}-latest, go: 1.20.x}\n          - {os: {{system}}-latest, go: 1.24.x}"
  excludes-a-version-too-many:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: '"1.24"]'
            changed_snippet: "\"1.22\", \"1.24\"]\n        exclude: [{go: \"1.22\"}]"

wrong:
  yaml-reads-1-20-as-1-2:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: '["1.20", "1.24"]'
            changed_snippet: '[1.20, 1.24]'
  never-uses-the-version:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: '${{ matrix.go }}'
            changed_snippet: '"1.24" # matrix.go'
  tests-on-one-system-only:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: '- run: go test ./...'
            changed_snippet: "- run: go test ./...\n        if: runner.os == 'Linux'"
  fails-fast:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "      fail-fast: false\n"
            changed_snippet: ""
  hides-the-failures-of-one-version:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "  test:\n"
            changed_snippet: "  test:\n    continue-on-error: ${{ matrix.go == '1.20' }}\n"
  vets-twice:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "  vet:\n"
            changed_snippet: "  vet:\n    strategy: {matrix: {round: [1, 2]}}\n"
  fails-fast-on-main:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'fail-fast: false'
            changed_snippet: "fail-fast: ${{ github.event_name == 'push' }}"
  lets-vet-fail-on-pull-requests:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "  vet:\n"
            changed_snippet: "  vet:\n    continue-on-error: ${{ github.event_name == 'pull_request' }}\n"

caught_by:
  yaml-reads-1-20-as-1-2: tests the four combinations
  never-uses-the-version: tests the four combinations
  tests-on-one-system-only: tests the four combinations
  fails-fast: a failure cancels nothing
  hides-the-failures-of-one-version: each combination can fail the run
  vets-twice: vets once
  fails-fast-on-main: a failure cancels nothing
  lets-vet-fail-on-pull-requests: keeps to the rules for workflows
