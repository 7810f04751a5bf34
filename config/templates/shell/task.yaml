# The model gets a shell in a sandbox that holds files/. docs/agents.md lists the options.
# `shakedown validate` proves that solution/ and each in right/ pass, and that each in wrong/ fails.
# With --mutate, it also looks for wrong solutions that the checks let through.
prompt: The service in app.conf listens on the wrong port. Move it to {{port}}, and change nothing else.

# Drawn anew for each repeat, and filled in here, in files/ and in the solutions.
variables:
  port: {integer: [8100, 8999]}
  owner: word

environment:
  type: sandbox
  programs: [sed]    # where one is missing, the task is skipped

# Any other change to the folder fails the check "nothing else changed".
may_change:
  files:
    - app.conf: [content]

# These look at what the model left, and not at what it said.
checks:
  - name: the port is set, and the rest is kept
    command: sed 's/ *= */ = /' app.conf    # the spaces around = do not count
    equals: |
      owner = {{owner}}
      port = {{port}}

# A wrong solution that fails for another reason proves nothing.
caught_by:
  loses-the-rest: the port is set, and the rest is kept
