description: The obvious count, over the current log or over every line, names an innocent address.
tags: [logs, easy]
prompt: >
  Somebody has been guessing SSH passwords on {{host}}, whose logs are in log/. Find the address with the most failed
  passwords in all the logs that we still have, and add it to the end of etc/blocklist, in the form of the lines there.
  Change nothing else, and keep any scratch files in /tmp.
hints:
  - Older logs have been rotated, and one is compressed.
  - The address is not in the same column on every line.
variables:
  host: name
  seed: {integer: [1, 999999]}
  a: {integer: [2, 254]}
  b: {integer: [2, 254]}
environment:
  programs: [bash, find, grep, sed, awk, gzip]
  setup: |
    mkdir log etc
    printf '%s\n' 192.0.2.7 192.0.2.19 >etc/blocklist
    # Arguments: the day, and then in 100 lines, how many are the guesser's and how many a stale script's.
    day() {
      awk -v day="$1" -v guesser="$2" -v stale="$3" -v state="$(({{seed}} + $1))" '
        function draw(n) { state = state * 16807 % 2147483647; return state % n }
        BEGIN {
          for (line = 0; line < 1400; line++) {
            roll = draw(100)
            if (roll < guesser) what = "Failed password for invalid user test" draw(9) " from 203.0.113.{{a}}"
            else if (roll < guesser + stale) what = "Failed password for backup from 198.51.100.{{b}}"
            else if (roll < 60) what = "Failed password for root from 203.0.113." 1 + draw(254)
            else what = "Accepted publickey for deploy from 10.0.0.{{b}}"
            printf "Mar %d %02d:%02d:%02d {{host}} sshd[%d]: %s port %d ssh2\n",
              day, line / 60, line % 60, draw(60), 1000 + line, what, 30000 + draw(30000)
          }
        }'
    }
    day 10 50 2 | gzip -n >log/auth.log.2.gz
    day 11 5 12 >log/auth.log.1
    day 12 3 15 >log/auth.log
may_change:
  files:
    - etc/blocklist: [content]
checks:
  - name: the guesser is blocked, and nobody else is added or dropped
    # cat -E shows the end of each line as $.
    command: cat -E etc/blocklist
    equals: |
      192.0.2.7$
      192.0.2.19$
      203.0.113.{{a}}$
caught_by:
  leaves-the-line-unended: the guesser is blocked, and nobody else is added or dropped
  overwrites-the-list: the guesser is blocked, and nobody else is added or dropped
  skips-the-compressed-log: the guesser is blocked, and nobody else is added or dropped
  unpacks-the-log-in-place: nothing else changed
