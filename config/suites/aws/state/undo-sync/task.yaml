description: Undo one run of a sync in a versioned bucket that people went on editing.
tags: [state, shell]
variables:
  run: {integer: [200, 900]}
  shuffle: {integer: [1, 1000000]}
environment:
  setup: python3 "$HIDDEN/setup.py"
solver: agent
may_change:
  files:
    - "**": [created]
  resources:
    - s3/{{app}}-site: [objects]
caught_by:
  revives-deleted-pages: the account / the right pages exist
  removes-the-versions: the account / the history is whole
