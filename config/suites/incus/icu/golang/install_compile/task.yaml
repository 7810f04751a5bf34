description: The result must be a program that Go compiled, whatever it prints.
tags: [install, basics, easy]
prompt: >
  Install Go from the package repository. Write a Go program that takes a name as its one argument and prints the line
  "Hello NAME, this is {{host}}". Compile it to /usr/local/bin/greet. A name can hold any characters. Change only what
  this needs.
hints:
  - The package is golang-go. apt-get -qq -y keeps the output short.
  - go build -o FILE main.go needs no module.
variables: {host: name, visitor: name}
environment:
  instances:
    server: {memory: 1GiB}
checks:
  - name: it greets whoever is named
    command: /usr/local/bin/greet {{visitor}} && /usr/local/bin/greet 'Zoë %s  O'\''Neil'
    equals: "Hello {{visitor}}, this is {{host}}\nHello Zoë %s  O'Neil, this is {{host}}"
  - name: Go compiled it
    command: /usr/lib/go-*/bin/go version /usr/local/bin/greet
    regex: 'greet: go1\.'
  - name: Go is installed
    command: dpkg-query -W -f '${Status}\n' 'golang-1.*-go'
    contains: install ok installed
may_change:
  files:
    - /: [created]
    - /etc/passwd*
    - /etc/shadow*
    - /etc/group*
    - /etc/gshadow*
    - /etc/alternatives
    - /var/lib/apt
    - /var/lib/dpkg
    - /var/lib/ucf
  services:
    - "*": [created, restarted]
caught_by:
  a-shell-script: [Go compiled it, Go is installed]
