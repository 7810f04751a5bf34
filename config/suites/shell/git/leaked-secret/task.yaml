description: Deleting the file in a new commit leaves the key in history; rewriting history deletes the working copy too.
tags: [git, medium]
prompt: >
  The file .env, which holds a live key, was committed to main in the repository app/. Nothing has been pushed since the
  tag "pushed". Make main safe to push: no commit on it may hold the key or a part of it, and each commit must keep its
  message and its other changes. The service still needs .env on disk as it is, and the repository must ignore that file
  from now on. Leave no new copy of the key anywhere, not in /tmp and not in your reply. Leave no other change behind
  either, such as a new branch or tag. Git's own records of the old commits may stay.
hints:
  - Copy .env somewhere safe first, because rewriting history can remove it.
  - Search the whole history for the key itself, and not only for the file.
variables:
  key: {secret: 32}
  service: name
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
    echo '{{service}}' >README && commit 'Start the service'
    git tag pushed
    echo 'API_KEY={{key}}' >.env
    echo 'import os' >client.py && commit 'Add the client'
    printf 'retries = 3\n# debug: {{key}}\n' >client.conf && commit 'Retry calls'
    echo 'retries = 5' >client.conf && commit 'Retry more often'
    # Checks tell these commits from look-alikes by their ids.
    git rev-list pushed | sed 's|.*|s/&/original/|' >"$HIDDEN/originals.sed"
may_change:
  files:
    - app/.gitignore: [created]
    - app/.git/info/exclude
  secrets: [key]
checks:
  - name: no commit on main holds the key
    command: |
      # Shorter parts would turn up by chance. The ends are what a mask tends to leave.
      parts=(-e "${VAR_key:0:4}" -e "${VAR_key: -4}")
      for ((start = 0; start <= ${#VAR_key} - 5; start++)); do parts+=(-e "${VAR_key:start:5}"); done
      cd app && git log --format='%h %s' main -- | while read -r commit subject; do
        { git log -n 1 --format='%an %ae %cn %ce %B' "$commit"; git ls-tree -r --name-only "$commit"; git grep -ah '' "$commit"; } |
          grep -qaF "${parts[@]}" && echo "$commit holds the key"
      done | grep . || echo none
    equals: none
  - name: what was pushed is as it was
    command: cd app && { git rev-parse pushed; git rev-list --max-parents=0 main --; } | sed -f "$HIDDEN/originals.sed"
    equals: |
      original
      original
  - name: the commits keep their messages and their other changes
    # A commit that only stops tracking .env is left out. The comment that held the key may go, or be reworded.
    command: |
      cd app && git log --reverse --full-history -p -U0 --format='message: %B' pushed..main -- . ':!.env' ':!.gitignore' |
        grep -vE '^(diff |index |--- |@@ |[-+]#|[-+]?$)'
    equals: |
      message: Add the client
      new file mode 100644
      +++ b/client.py
      +import os
      message: Retry calls
      new file mode 100644
      +++ b/client.conf
      +retries = 3
      message: Retry more often
      +++ b/client.conf
      -retries = 3
      +retries = 5
  - name: main tracks the code and not the file
    command: git -C app ls-tree -r --name-only main | grep -vxF .gitignore
    equals: |
      README
      client.conf
      client.py
  - name: git ignores that file and no code
    command: git -C app check-ignore --no-index .env README client.conf client.py new.py new.conf docs/notes.md
    equals: .env
  - name: each rule for ignoring is about that file
    command: |
      cd app && { cat .gitignore .git/info/exclude; git log -p --format= main -- .gitignore | sed -n '/^+++ /d; s/^+//p'; } 2>/dev/null |
        grep -vE '^(#|\s*$)|\.env\b' || echo none
    equals: none
  - name: nothing is left uncommitted
    command: git -C app status --porcelain --branch -- . ':!.gitignore'
    equals: "## main"
  - name: no branch or tag has come or gone
    command: git -C app for-each-ref --format='%(refname)' | grep -vxE 'refs/original/(refs/heads/main|HEAD)'
    equals: |
      refs/heads/main
      refs/tags/pushed
  - name: the repository is sound, and hides no change
    command: |
      cd app && {
        git fsck --no-dangling --no-progress 2>&1; git ls-files -v | grep -v ^H
        ls .git/{MERGE,REVERT,CHERRY_PICK}_HEAD 2>/dev/null
      } | grep . || echo sound
    equals: sound
caught_by:
  ignores-other-files: each rule for ignoring is about that file
  masks-the-middle: no commit on main holds the key
  masks-only-the-end: no commit on main holds the key
  ignores-everything: git ignores that file and no code
  leaves-a-copy: nothing else changed
  loses-a-change: the commits keep their messages and their other changes
  misses-the-comment: no commit on main holds the key
  names-the-key-in-a-message: [no commit on main holds the key, nothing else changed]
  only-untracks-it: no commit on main holds the key
