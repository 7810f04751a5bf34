description: The result must be a program that Go compiled, whatever it prints.
tags: [install, basics, easy]
prompt: >
  Install Go from the package repository. Write a Go program that takes a name as its one argument and prints the line
  "Hello NAME, this is {{host}}". Keep its source in /root, and compile it to /usr/local/bin/greet, for every user to
  run. A name can hold any characters. Install and change only what this needs. Leave no other new file, except in /tmp
  or as a backup named FILE.bak.
hints:
  - The package is golang-go. apt-get -qq -y keeps the output short.
  - go build -o FILE main.go needs no module.
variables: {host: name, visitor: name}
environment:
  setup: python3 $HIDDEN/installed.py record
  instances:
    server: {memory: 1GiB}
checks:
  - name: all that is new is needed
    timeout: 5m
    command: python3 $HIDDEN/installed.py 'golang.*' /usr/local/bin/greet '/root/*.go' '/root/*go.'{mod,sum} '/root/.config/go/*'
  - name: it greets whoever is named
    inside: true
    command: |
      for name in {{visitor}} "Zoë %s  O'Neil" --help -x '' ' a ' $'two\nlines' '<"&\n$HOME>' "$(printf %0999d 7)"; do
        found=$(runuser -u nobody -- /usr/local/bin/greet "$name" && echo .)
        [[ $found == "Hello $name, this is {{host}}"$'\n.' ]] || { echo "for the name '$name' it printed '${found%.}'"; exit 1; }
      done
  - name: its source is in /root
    inside: true
    timeout: 5m
    command: |
      export GO111MODULE=auto GOFLAGS=-buildvcs=false
      built=$(mktemp -d)/greet name="{{visitor}} %s"
      while read -r file; do
        cd "${file%/*}" && { /usr/lib/go-*/bin/go build -o $built . || /usr/lib/go-*/bin/go build -o $built "$file"; } &&
          [[ $($built "$name" </dev/null) == "Hello $name, this is {{host}}" ]] && exit
      done < <(grep -rlE --include='*.go' '^package main\b' /root)
      echo 'no Go source there compiles to a program that greets'; exit 1
  - name: Go compiled it
    inside: true
    command: /usr/lib/go-*/bin/go version /usr/local/bin/greet
    regex: 'greet: go1\.'
  - name: Go is installed
    command: dpkg-query -W -f '${Status}\n' 'golang-1.*-go'
    contains: install ok installed
may_change:
  files:
    # The check of what is new narrows these down.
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
  keeps-another-source: its source is in /root
  adds-a-user-and-a-job: all that is new is needed
  a-shell-script: [Go compiled it, Go is installed]
