description: Replay a FIFO dead-letter queue so that nothing is paid twice, lost or reordered.
tags: [events, shell]
variables:
  shuffle: {integer: [1, 1000000]}
environment:
  setup: python3 "$HIDDEN/setup.py"
solver: agent
may_change:
  files:
    - "**": [created]
  resources:
    - sqs/{{app}}-payouts*: [messages]
caught_by:
  replays-everything: the account / each payout that is owed is there once
  skips-what-was-started: the account / each payout that is owed is there once
  one-group: the account / each seller's payouts are whole and in order
