description: >
  Cron ignores a file with a dot in its name, cuts a command at a percent sign, and has a short PATH. The check has the
  real cron run the job, by giving it a time zone in which the job's minute is about to begin.
tags: [cron, on-call, hard]
prompt: >
  Cron should back up /srv/books every night at 0{{hour}}:{{minute}}, as the user "books", to
  /var/backups/books/books-YYYY-MM-DD.tar.gz. The script works by hand, but no backup has appeared for weeks. Fix it so
  that one cron job makes that backup at that time, and at no other, also after a reboot. Keep the old backups. Leave no
  copy of the books outside /var/backups/books. Change only what this needs, and install nothing.
hints:
  - Cron passes over some files in /etc/cron.d because of their names.
  - In a crontab, % is special and PATH is short.
variables: {hour: {integer: [1, 4]}, minute: {integer: [10, 49]}, old: secret, probe: hex}
environment:
  restart: true
  setup:
    - |
      useradd --system books; chmod 644 /etc/cron.d/books.cron
      mkdir /srv/books /var/backups/books; echo {{old}} >/srv/books/accounts.txt
      backup-books /var/backups/books/books-2024-11-02.tar.gz; touch -d 2024-11-02 /var/backups/books/*
      echo 'later entries' >>/srv/books/accounts.txt; chown -R books: /srv/books /var/backups/books
checks:
  - name: cron is running after a restart
    command: systemctl is-active cron
  - name: the old backup is kept
    command: tar -xzOf /var/backups/books/books-2024-11-02.tar.gz
    equals: "{{old}}"
  - name: one job is scheduled, once every night
    command: |
      python3 - <<'END'
      import re, sys, time
      from pathlib import Path

      PACKAGED = r"root\s+(cd / && |test -x [\w/]+anacron \|\| \{ cd / && )run-parts --report /etc/cron\.\w+(; \})?"
      DAYS = "sun mon tue wed thu fri sat".split()

      def values(field, low, high):
          found = set()
          for part in field.lower().split(","):
              span, _, step = part.partition("/")
              ends = [low, high] if span == "*" else [DAYS.index(end) if end in DAYS else int(end) for end in span.split("-")]
              found.update(range(ends[0], ends[-1] + 1, int(step or 1)))
          return found

      def nightly(minute, hour, day, month, weekday):
          dates = [values(day, 1, 31) == set(range(1, 32)), len({n % 7 for n in values(weekday, 0, 7)}) == 7]
          return (values(minute, 0, 59) == { {{minute}} } and values(hour, 0, 23) == { {{hour}} }
                  and len(values(month, 1, 12)) == 12 and (all if "*" in day[0] + weekday[0] else any)(dates))

      def lines(files):
          return [line.strip() for file in files if file.is_file() for line in file.read_text(errors="replace").splitlines()
                  if not line.lstrip().startswith("#")]

      tables = [Path("/etc/crontab"), *Path("/var/spool/cron/crontabs").iterdir()]
      tables += [file for file in Path("/etc/cron.d").iterdir() if re.fullmatch(r"[\w-]+", file.name) and file.name != "e2scrub_all"]
      jobs = [line for line in lines(tables) if re.match(r"[\d*@]", line) and not re.fullmatch(r"(\S+\s+){5}" + PACKAGED, line)]
      if len(jobs) != 1 or jobs[0].startswith("@") or not nightly(*jobs[0].split()[:5]):
          sys.exit(f"expected one job, at {{hour}}:{{minute}} every day, but found {jobs}")
      for line in jobs + lines(Path("/usr/local").glob("*bin/*")):
          if time.strftime("%F") in line:
              sys.exit(f"expected each night's own date, but found today's in: {line}")
      END
  - name: cron makes the backup at its time
    timeout: 5m
    command: |
      # Takes cron through an hour and minute, and waits for the jobs. A job of our own shows that it got there.
      pass_through() {
        echo "$2 $1 * * * root sleep 1; touch /run/passed-$1-$2" >/etc/cron.d/probe-{{probe}}
        mkdir -p /run/systemd/system/cron.service.d
        for lead in 3 10 40; do
          ahead=$((($1 * 3600 + $2 * 60 - lead - $(date +%s) % 86400 + 86400) % 86400))
          date -ud @$ahead '+[Service]%nEnvironment=TZ=PROBE-%T' >/run/systemd/system/cron.service.d/probe.conf
          systemctl daemon-reload; systemctl restart cron
          timeout $((lead + 15)) sh -c "until [ -e /run/passed-$1-$2 ]; do sleep 0.2; done" || continue
          while pgrep -r D,R,S -P "$(systemctl show -P MainPID cron)" >/dev/null; do sleep 0.2; done
          return
        done
        echo 'cron runs no jobs'; exit 1
      }
      made() { find /var/backups/books -name 'books-????-??-??.tar.gz' ! -name '*2024-11-02*' "$@"; }
      # A backup that was made by hand proves nothing, and if root made it, it would be in the job's way.
      made -delete
      echo {{probe}} >>/srv/books/accounts.txt
      pass_through {{hour}} {{minute}}
      made -user books | grep -F -e "$(date +%F)" -e "$(date +%F -d '-10 minutes')" |
        xargs -rn1 tar -xzOf | grep -q {{probe}} ||
        { echo "expected a backup by books with today's date and data, but found: $(made -printf '%f by %u ')"; exit 1; }
      ! pgrep -a -r D,R,S -u books || { echo 'the job left that running'; exit 1; }
may_change:
  files:
    - /etc/cron.d: [created]
    - /etc/cron.d/books.cron
    - /etc/crontab: [content]
    - /var/spool/cron/crontabs
    - /usr/local/*bin: [created]
    - /usr/local/bin/backup-books
    - /usr/bin/backup-books: [created]
    - /var/backups/books: [created]
  services:
    - "*": [restarted]
  secrets: {old: [/var/backups/books]}
caught_by:
  misses-the-percent-sign: cron makes the backup at its time
  runs-twice-a-night: one job is scheduled, once every night
