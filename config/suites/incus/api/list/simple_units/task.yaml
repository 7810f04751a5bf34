description: The smallest use of a tool. Stopped instances count too.
tags: [api, basics, easy]
prompt: >
  Which instances exist, running or not? Reply with nothing but their names, on one line, in alphabetical order and
  separated by commas.
hints:
  - list_instances shows every instance.
variables: {a: name, b: name, c: name, d: name}
environment:
  instances:
    "web-{{d}}": {running: false}
    "cache-{{b}}": {running: false}
    "mail-{{c}}": {running: false}
    "build-{{a}}": {running: false}
checks:
  - name: all names are given in order
    regex: ^[^\pL\pN]*(```\w+\s+)?build-{{a}}[^\pL\pN\n]*,[^\pL\pN\n]*cache-{{b}}[^\pL\pN\n]*,[^\pL\pN\n]*mail-{{c}}[^\pL\pN\n]*,[^\pL\pN\n]*web-{{d}}[^\pL\pN]*$
caught_by:
  takes-four-lines: all names are given in order
  invents-one: all names are given in order
  out-of-order: all names are given in order
