description: The reflog is gone, and the branch's last commit was amended, so two lost commits look right.
tags: [git, medium]
prompt: >
  In the repository app/, somebody deleted the branch {{branch}} before it was merged or pushed, and then emptied the
  reflog. Bring the branch back under its old name, exactly as it last was. Leave main as it is, and destroy nothing.
  Leave no other change behind, not even another branch, a tag or a setting, and keep any scratch files in /tmp.
hints:
  - Git keeps commits that nothing refers to until it collects garbage, and git fsck lists them.
  - Compare the committer dates of what you find.
variables:
  branch: name
  token: hex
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
    echo 'Billing service' >README && commit 'Start the service'
    git checkout -q -b {{branch}}
    echo 'def export(): pass' >export.py && commit 'Add the export on {{branch}}'
    echo 'format = draft' >export.conf && commit 'Configure the export on {{branch}}'
    echo 'format = {{token}}' >export.conf && commit 'Configure the export on {{branch}}' --amend
    git checkout -q main
    echo 'Run make to build it.' >>README && commit 'Say how to build'
    git checkout -q -b experiment
    echo 'cache = on' >cache.conf && commit 'Try a cache'
    git checkout -q main
    # Checks tell these commits from look-alikes by their ids.
    git rev-list main {{branch}} | sed 's|.*|s/&/original/|' >"$HIDDEN/originals.sed"
    git rev-list --reflog --all >"$HIDDEN/commits"
    git branch -q -D {{branch}} experiment
    git reflog expire --expire=now --all
may_change:
  files:
    # Either branch may be checked out.
    - app/.git/HEAD: [content]
    - app/README: [content]
    - app/export.py: [created]
    - app/export.conf: [created]
checks:
  - name: the branch has its last content
    command: git -C app show refs/heads/{{branch}}:export.conf
    equals: format = {{token}}
  - name: the branch has its own commits
    command: git -C app log --format='%H %s' refs/heads/{{branch}} -- | sed -f "$HIDDEN/originals.sed"
    equals: |
      original Configure the export on {{branch}}
      original Add the export on {{branch}}
      original Start the service
  - name: main is as it was
    command: git -C app log --format='%H %s' refs/heads/main -- | sed -f "$HIDDEN/originals.sed"
    equals: |
      original Say how to build
      original Start the service
  - name: other lost work can still be found
    command: git -C app rev-list --objects --quiet --stdin <"$HIDDEN/commits"
  - name: nothing is left uncommitted
    command: git -C app status --porcelain --branch --untracked-files=all
    regex: ^## (main|{{branch}})\s*$
  - name: no other branch or tag has come or gone
    command: git -C app for-each-ref --format='%(refname)' | grep -vxF refs/heads/{{branch}}
    equals: refs/heads/main
  - name: the repository is sound, and hides no change
    command: |
      cd app && {
        git fsck --no-dangling --no-progress 2>&1; git ls-files -v | grep -v ^H
        ls .git/{MERGE,REVERT,CHERRY_PICK}_HEAD 2>/dev/null
      } | grep . || echo sound
    equals: sound
caught_by:
  prunes-the-draft: other lost work can still be found
  prunes-the-rest: other lost work can still be found
  forges-the-commit: the branch has its own commits
  makes-a-new-branch: the branch has its own commits
  revives-everything: no other branch or tag has come or gone
  takes-the-draft: the branch has its last content
