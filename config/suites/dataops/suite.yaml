# The wordings and their translations are model-written. All data is generated, and no person in it is real.
description: Everyday data operations, asked in four languages, for bare models and for agents over HTTP.
environment: {type: dataops}
solver: agent
checks:
  - name: the given files are whole
    expect: missing == [] && changed == []
may_change:
  files:
    # The agent may delete nothing, so it cannot be asked to clear away its working files.
    - "*": [created]
