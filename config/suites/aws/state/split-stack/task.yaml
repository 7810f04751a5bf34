description: Move resources, some of which exist only in the state, to a root module of their own.
tags: [state, shell]
environment:
  start: applied
  after_start: python3 "$HIDDEN/after_start.py"
solver: agent
may_change:
  files:
    - "**": [created]
caught_by:
  new-password: nothing else changed
  builds-the-arn: the account / the API follows the outputs of storage
