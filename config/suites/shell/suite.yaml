description: On-call work in a plain shell - logs, git, configuration, scripts and files.
environment:
  type: sandbox
  programs: [bash, find, grep, sed]
solver: agent
may_change:
  files:
    # What git writes in the course of its work. The tasks' checks look at the refs.
    - app/.git/refs
    - app/.git/packed-refs
    - app/.git/info/refs
    - app/.git/lost-found
    - app/.git/*MERGE*
    - app/.git/SQUASH_MSG
