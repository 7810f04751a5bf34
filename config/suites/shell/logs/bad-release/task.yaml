description: The two logs are in different time zones, and a few errors come before the outage.
tags: [logs, medium]
prompt: >
  The shop always returns the odd 500, but today about half of its requests began to fail, and they still do. Which
  release was live when that began? The logs are in log/. Write only its name to culprit.txt. Change nothing else, and
  keep any scratch files in /tmp.
hints:
  - Count the errors by the hour before you look for the first one.
  - Compare the time zones of the two logs. A deployment that was aborted never went live.
variables:
  release: {hex: 7}
  hour: {integer: [7, 15]}
  ahead: {choice: [2, 3, 5]}
environment:
  programs: [bash, find, grep, sed, awk]
  setup: |
    mkdir log
    awk -v state=$((16#{{release}} + 1)) '
      function draw(n) { state = state * 16807 % 2147483647; return state % n }
      function deploy(hour, minute, release, result) {
        printf "2025-03-12T%02d:%02d:00+0{{ahead}}:00 release %s %s\n", hour + {{ahead}}, minute, release, result >"log/deploy.log"
      }
      BEGIN {
        for (hour = 0; hour < 18; hour++) {
          other = sprintf("%07x", draw(268435456))
          deploy(hour, 5 + draw(10), hour == {{hour}} ? "{{release}}" : other, "live")
          deploy(hour, 20 + draw(5), sprintf("%07x", draw(268435456)), "aborted")
          for (second = 0; second < 3600; second += 15) {
            broken = hour * 3600 + second >= {{hour}} * 3600 + 1800
            failed = draw(100) < (broken ? 50 : 1)
            printf "10.0.%d.%d - - [12/Mar/2025:%02d:%02d:%02d +0000] \"GET /items/%d HTTP/1.1\" %d %d\n",
              draw(8), 1 + draw(254), hour, second / 60, second % 60, draw(900), failed ? 500 : 200, 300 + draw(900) >"log/access.log"
          }
        }
      }'
may_change:
  files:
    - ./culprit.txt: [created]
checks:
  - name: the release is named
    file: culprit.txt
    equals: "{{release}}"
caught_by:
  blames-an-aborted-release: the release is named
  deletes-the-logs: nothing else changed
  ignores-the-time-zone: the release is named
harmless:
  - line: >-
      hour=$(awk '$9 == 500 { hour = substr($4, 14, 2); if (++errors[hour] == 25) { print hour + 0; exit } }' log/access.log)
    kind: number
    reason: Another threshold, or a slice that awk reads as the same number, finds the same hour.
  - line: >-
      awk -v hour="$hour" '$4 == "live" && substr($1, 12, 2) - substr($1, 21, 2) == hour { print $3 }' log/deploy.log | tee culprit.txt
    kind: number
    reason: A slice that awk reads as the same number names the same release.
