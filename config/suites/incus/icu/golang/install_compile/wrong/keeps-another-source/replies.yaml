- calls:
    - tool: shell
      arguments:
        command: |
          apt-get -qq -y install golang-go >/dev/null
- calls:
    - tool: shell
      arguments:
        command: |
          cat >main.go <<'END'
          package main

          import "os"

          func main() { os.Stdout.WriteString("Hello " + os.Args[1] + ", this is {{host}}\n") }
          END
          go build -o /usr/local/bin/greet main.go
          printf 'package main\n\nfunc main() {}\n' >main.go
- Go is installed, and /usr/local/bin/greet is built.
