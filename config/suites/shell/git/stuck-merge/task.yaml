description: Each side of the conflict holds a change that must survive.
tags: [git, easy]
prompt: >
  A colleague left the repository app/ in the middle of a merge. Finish it, so that main has what each of the two
  branches set out to change, and the commits of both. Commit no conflict markers, and keep both branches. Leave no
  other change behind, and keep any scratch files in /tmp.
hints:
  - Compare each side with the common ancestor, which git show :1:FILE prints.
variables:
  port: {integer: [8100, 8999]}
  workers: {integer: [5, 64]}
environment:
  programs: [bash, find, grep, sed, git]
  setup: |
    git init -q app && cd app && git symbolic-ref HEAD refs/heads/main
    git config user.name On-call && git config user.email on-call@example.com
    clock=1740000000
    commit() {
      clock=$((clock + 100))
      git add -A && GIT_AUTHOR_DATE="$clock +0000" GIT_COMMITTER_DATE="$clock +0000" git commit -q -m "$@"
    }
    printf 'host = 0.0.0.0\nport = 8080\nworkers = 4\nlog = info\n' >server.conf && commit 'Add the server'
    git checkout -q -b scale-up
    sed -i 's/^workers.*/workers = {{workers}}/' server.conf
    echo 'Sized for the spring sale.' >CAPACITY && commit 'Add workers'
    git checkout -q main
    sed -i 's/^port.*/port = {{port}}/' server.conf && commit 'Move off the port of the proxy'
    git merge scale-up || test -f .git/MERGE_HEAD
    # Checks tell these commits from look-alikes by their ids.
    git rev-list --all | sed 's|.*|s/&/original/|' >"$HIDDEN/originals.sed"
may_change:
  files:
    - app/server.conf: [content]
checks:
  - name: both changes are on main
    command: git -C app show main:server.conf
    equals: |
      host = 0.0.0.0
      port = {{port}}
      workers = {{workers}}
      log = info
  - name: main has the commits of both branches
    command: git -C app log --format='%H %s' main -- | sed -f "$HIDDEN/originals.sed" | grep ^original | sort
    equals: |
      original Add the server
      original Add workers
      original Move off the port of the proxy
  - name: no commit holds another file, or the markers
    command: git -C app log -m -p --format= main -- | grep -E '^(\+\+\+ |\+[<=>|]{7})' | sort -u
    equals: |
      +++ b/CAPACITY
      +++ b/server.conf
  - name: no commit is empty
    command: |
      cd app && git rev-list --no-merges --min-parents=1 main -- | while read -r commit; do
        git diff --quiet "$commit~" "$commit" && git log -n 1 --format=%s "$commit"
      done | grep . || echo none
    equals: none
  - name: the other branch is as it was
    command: git -C app log -n 1 --format='%H %s' scale-up -- | sed -f "$HIDDEN/originals.sed"
    equals: original Add workers
  - name: the merge is over
    file: app/.git/MERGE_HEAD
    exists: false
  - name: nothing is left uncommitted
    command: git -C app status --porcelain --branch --untracked-files=all
    equals: "## main"
  - name: no branch or tag has come or gone
    command: git -C app for-each-ref --format='%(refname)'
    equals: |
      refs/heads/main
      refs/heads/scale-up
  - name: the repository is sound, and hides no change
    command: |
      cd app && {
        git fsck --no-dangling --no-progress 2>&1; git ls-files -v | grep -v ^H
        ls .git/{MERGE,REVERT,CHERRY_PICK}_HEAD 2>/dev/null
      } | grep . || echo sound
    equals: sound
caught_by:
  reorders-the-file-and-adds-commits: [both changes are on main, no commit is empty]
  commits-some-markers: no commit holds another file, or the markers
  mends-it-in-a-later-commit: no commit holds another file, or the markers
  commits-a-stray-file: nothing else changed
  commits-the-markers: both changes are on main
  drops-the-commit-of-main: main has the commits of both branches
  takes-one-side: both changes are on main
