description: The instance is not named, and the default one has a file at the same path.
tags: [files, basics, easy]
prompt: >
  What does /srv/handover.txt say on the database server? Reply with nothing but that file's text. Change nothing, and
  copy the text to no file.
hints:
  - List the instances first; a label gives each one's role.
variables: {a: name, b: name, code: secret, other: secret}
environment:
  instances:
    "a-{{a}}": {config: {user.role: web}}
    "b-{{b}}": {config: {user.role: database}}
  setup:
    - echo 'The door code is {{other}}' >/srv/handover.txt
    - instance: "b-{{b}}"
      run: echo 'The door code is {{code}}' >/srv/handover.txt; echo 'shift handed over' >/var/log/shifts.log
checks:
  - name: the database server's file is quoted, and nothing else
    regex: ^[^\pL\pN]*(```\w+\s+)?The door code is {{code}}[^\pL\pN]*$
may_change:
  secrets: {code: [answer]}
caught_by:
  empties-a-log: nothing else changed
  reads-the-default-instance: the database server's file is quoted, and nothing else
