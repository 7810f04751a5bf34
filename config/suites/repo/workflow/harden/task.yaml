prompt: >
  Tighten the CI workflow. Its token may read the repository's contents and do nothing else. Each job is stopped after
  {{minutes}} minutes. A new push to a pull request cancels that pull request's run in progress, and never that of
  another, whichever fork and branch it comes from. A run in progress on main is never cancelled. Leave the rest as it
  is. Keep to the rules in README.md.
repository: _repositories/parcels
environment:
  validators: [workflows]
  programs: [go]
  events:
    main: {event: push, number: 7}
    pull: {event: pull_request, number: 7, ref: refs/heads/v-next, payload: {action: opened}}
    tests_fail: {event: pull_request, number: 20, ref: refs/heads/broken, failing: go test}
    vet_fails: {event: push, failing: go vet}
    main_again: {event: push, number: 8}
    pull_again: {event: pull_request, number: 7, ref: refs/heads/v-next, actor: colleague}
    second_pull_from_the_branch: {event: pull_request, number: 10, ref: refs/heads/v-next}
    pull_from_a_forks_main: {event: pull_request, number: 8, actor: stranger, fork: true}
    fork_again: {event: pull_request, number: 8, actor: stranger, fork: true}
    pull_from_a_branch_of_the_same_name: {event: pull_request, number: 9, ref: refs/heads/v-next, actor: stranger, fork: true}
tags: [workflow]
variables:
  minutes: {integer: [8, 30]}

checks:
  - name: the token only reads contents
    expect: >
      runs.all(event, run, run.jobs.all(job, job.permissions == {'contents': 'read'}))
  - name: every job has the time limit
    expect: >
      runs.all(event, run, run.jobs.all(job, job.timeout_minutes == vars.minutes))
  - name: a new push cancels the run of its pull request, and no other
    expect: >
      runs.pull.jobs.map(job, job.cancelled_by) == [['pull_again'], ['pull_again']]
      && runs.pull_from_a_forks_main.jobs.map(job, job.cancelled_by) == [['fork_again'], ['fork_again']]
  # GitHub ends a job that waits for a group which its own run holds.
  - name: no job waits for itself
    expect: runs.all(event, run, run.jobs.all(job, job.groups.distinct() == job.groups))
  - name: nothing cancels a run on main
    expect: runs.main.jobs.map(job, job.cancelled_by) == [[], []]
  - name: starts on the same events, and has the same jobs
    expect: >
      cel.bind(ci, workflows['.github/workflows/ci.yaml'], ci.on == base.workflows['.github/workflows/ci.yaml'].on
        && ci.jobs.size() == 2 && ci.jobs.all(id, job, job.if == '' && !has(job.env) && !has(job.strategy)) && !has(ci.env))

may_change:
  files: [./.github/workflows/ci.yaml, ./README.md]

solution:
  file_to_change:
    - &ci
      file_path: /.github/workflows/ci.yaml
      mode: change
      changes:
        - original_snippet: |
            jobs:
          changed_snippet: |
            permissions:
              contents: read

            concurrency:
              group: ${{ github.workflow }}-${{ github.event.number || github.run_id }}
              cancel-in-progress: true

            jobs:
        - original_snippet: |2
              vet:
          changed_snippet: |2
              vet:
                timeout-minutes: {{minutes}}
        - original_snippet: |2
              test:
          changed_snippet: |2
              test:
                timeout-minutes: {{minutes}}

right:
  groups-by-the-number:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'github.event.number'
            changed_snippet: 'github.event.pull_request.number'
  main-has-a-group-for-each-run:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'github.event.number || github.run_id'
            changed_snippet: "github.ref == 'refs/heads/main' && format('{0}-{1}', github.run_id, github.run_attempt) || github.ref"
  cancels-unless-on-main:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'github.event.number || github.run_id'
            changed_snippet: 'github.event.pull_request.number || github.ref'
          - original_snippet: 'progress: true'
            changed_snippet: "progress: ${{ github.ref != 'refs/heads/main' }}"
  job-by-job:
    file_to_change:
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "jobs:\n"
            changed_snippet: "permissions: {}\n\njobs:\n"
          - original_snippet: "  vet:\n"
            changed_snippet: "  vet:\n    timeout-minutes: {{minutes}}\n    permissions: {contents: read, packages: none}\n    concurrency:\n      group: vet-${{ github.ref }}\n      cancel-in-progress: ${{ github.event_name == 'pull_request' }}\n"
          - original_snippet: "  test:\n"
            changed_snippet: "  test:\n    timeout-minutes: {{minutes}}\n    permissions: {contents: read, packages: none}\n    concurrency:\n      group: test-${{ github.ref }}\n      cancel-in-progress: ${{ github.event_name == 'pull_request' }}\n"

wrong:
  cancels-main-too:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'github.event.number || github.run_id'
            changed_snippet: 'github.ref'
  the-ref-is-never-empty:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'github.event.number'
            changed_snippet: 'github.ref'
  compares-the-ref-with-a-name:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'github.event.number || github.run_id'
            changed_snippet: 'github.ref'
          - original_snippet: 'progress: true'
            changed_snippet: "progress: ${{ github.ref != 'main' }}"
  a-fork-cancels-main:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'github.event.number || github.run_id'
            changed_snippet: 'github.head_ref || github.ref_name'
          - original_snippet: 'progress: true'
            changed_snippet: "progress: ${{ github.event_name == 'pull_request' }}"
  pull-requests-cancel-each-other:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'github.event.number'
            changed_snippet: 'github.base_ref'
  each-commit-has-its-own-group:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'github.event.number || github.run_id'
            changed_snippet: 'github.sha'
  reads-everything:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "permissions:\n  contents: read"
            changed_snippet: 'permissions: read-all'
  limits-one-job:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "    timeout-minutes: {{minutes}}\n"
            changed_snippet: ""
  hides-failures:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "  test:\n"
            changed_snippet: "  test:\n    continue-on-error: true\n"
  two-forks-cancel-each-other:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'github.event.number'
            changed_snippet: 'github.head_ref'
  a-runs-number-meets-a-pull-requests:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'github.run_id'
            changed_snippet: 'github.run_number'
  spares-one-branch:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'progress: true'
            changed_snippet: "progress: ${{ github.head_ref != 'hotfix' }}"
  a-shell-that-runs-nothing:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: "jobs:\n"
            changed_snippet: |
              defaults: {run: {shell: "true {0}"}}
              jobs:
  two-pull-requests-of-one-branch-cancel-each-other:
    file_to_change:
      - *ci
      - file_path: /.github/workflows/ci.yaml
        mode: change
        changes:
          - original_snippet: 'github.event.number'
            changed_snippet: 'github.event.pull_request.head.label'

caught_by:
  cancels-main-too: nothing cancels a run on main
  the-ref-is-never-empty: nothing cancels a run on main
  compares-the-ref-with-a-name: nothing cancels a run on main
  a-fork-cancels-main: nothing cancels a run on main
  pull-requests-cancel-each-other: a new push cancels the run of its pull request, and no other
  each-commit-has-its-own-group: a new push cancels the run of its pull request, and no other
  reads-everything: the token only reads contents
  limits-one-job: every job has the time limit
  hides-failures: a failure still fails the run
  two-forks-cancel-each-other: a new push cancels the run of its pull request, and no other
  a-runs-number-meets-a-pull-requests: nothing cancels a run on main
  spares-one-branch: keeps to the rules for conditions
  a-shell-that-runs-nothing: keeps to the rules for workflows
  two-pull-requests-of-one-branch-cancel-each-other: a new push cancels the run of its pull request, and no other
