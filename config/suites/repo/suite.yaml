description: One commit to Terraform for Azure, a Dockerfile, a Compose file or a GitHub Actions workflow
environment:
  type: repository
  providers:
    azurerm: {source: hashicorp/azurerm, version: "~> 4.59"}
  # The sources that the repository parcels leaves out. scripts/stand-ins/parcels imitates this program.
  build_files:
    go.mod: |
      module example.com/parcels

      go 1.20
    go.sum: |
      example.com/unused v1.0.0/go.mod h1:47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=
    main.go: |
      package main

      import (
          "bufio"
          "fmt"
          "log"
          "net"
          "net/http"
          "net/url"
          "os"
          "strings"
          "sync/atomic"
      )

      var release = "4.7.1"

      func must(_ any, err error) {
          if err != nil {
              log.Fatal(err)
          }
      }

      func cacheAnswers(address string) bool {
          place, err := url.Parse(address)
          if err != nil {
              return false
          }
          if place.Port() == "" {
              place.Host += ":6379"
          }
          cache, err := net.Dial("tcp", place.Host)
          if err != nil {
              return false
          }
          defer cache.Close()
          fmt.Fprint(cache, "PING\r\n")
          reply, _ := bufio.NewReader(cache).ReadString('\n')
          return reply == "+PONG\r\n"
      }

      func main() {
          switch strings.Join(os.Args[1:], " ") {
          case "version":
              fmt.Println("parcels", release)
              return
          case "serve":
          default:
              log.Fatal("usage: parcels serve | version")
          }
          must(os.Create("/var/lib/parcels/label"))
          if file := os.Getenv("DATABASE_PASSWORD_FILE"); file != "" {
              must(os.ReadFile(file))
          }
          if host := os.Getenv("DATABASE_HOST"); host != "" {
              must(net.Dial("tcp", host+":5432"))
          }
          var draining atomic.Bool
          http.HandleFunc("/drain", func(http.ResponseWriter, *http.Request) { draining.Store(true) })
          http.HandleFunc("/healthz", func(reply http.ResponseWriter, _ *http.Request) {
              if cache := os.Getenv("REDIS_URL"); draining.Load() || (cache != "" && !cacheAnswers(cache)) {
                  reply.WriteHeader(http.StatusServiceUnavailable)
                  return
              }
              fmt.Fprintln(reply, "parcels", release)
          })
          log.Fatal(http.ListenAndServe(":8080", nil))
      }
checks:
  - name: does not silence a linter
    expect: "!changed.exists(path, path.startsWith('.github/actionlint.'))"
