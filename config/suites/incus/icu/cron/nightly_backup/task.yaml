description: >
  Cron ignores a file with a dot in its name, cuts a command at a percent sign, and has a short PATH. One check has the
  real cron run the job, by giving it a time zone in which the job's minute is about to begin. Another tries other dates.
tags: [cron, on-call, medium]
prompt: >
  Cron should back up /srv/books every night at 0{{hour}}:{{minute}}, as the user "books", to
  /var/backups/books/books-YYYY-MM-DD.tar.gz, by the local date. The script works by hand, but no backup has appeared
  for weeks. Fix it so that one cron job of that user makes that backup at that time, and at no other, also after a
  reboot. Keep the old backups. Leave no copy of the books outside /var/backups/books. Change only what this needs, and
  install nothing. Leave no other new file, except in /tmp or as a backup named FILE.bak.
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
  - name: one job is scheduled, once every night
    command: |
      python3 - <<'END'
      import json, re, sys
      from pathlib import Path

      PACKAGED = r"root\s+(cd / && |test -x [\w/]+anacron \|\| \{ cd / && )run-parts --report /etc/cron\.\w+(; \})?"
      NAMES = {name: number for names in ("sun mon tue wed thu fri sat", "- jan feb mar apr may jun jul aug sep oct nov dec")
               for number, name in enumerate(names.split())}

      def values(field, low, high):
          found = set()
          for part in field.lower().split(","):
              span, _, step = part.partition("/")
              ends = [low, high] if span == "*" else [int(NAMES.get(end, end)) for end in span.split("-")]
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
      timed = [(table, line) for table in tables for line in lines([table]) if re.match(r"[\d*@]", line)]
      jobs = [(table, line) for table, line in timed if not re.fullmatch(r"(\S+\s+){5}" + PACKAGED, line)]
      if len(jobs) != 1 or jobs[0][1].startswith("@") or not nightly(*jobs[0][1].split()[:5]):
          sys.exit(f"expected one job, at {{hour}}:{{minute}} every day, but found {[line for _, line in jobs]}")
      if len(timed) != 5:
          sys.exit(f"expected the system's 4 jobs to stay, but found {len(timed) - 1}")
      table, job = jobs[0]
      command = job.split(None, 5)[5]
      user, command = (table.name, command) if "spool" in table.parts else command.split(None, 1)
      if user != "books":
          sys.exit(f"expected a job of the user books, but found one of {user}")
      for file in [*Path("/usr/local").glob("*bin/*"), *Path("/etc/cron.d").iterdir()]:
          if file.stat().st_mode & 0o6002:
              sys.exit(f"expected a safe mode, but {file} has {file.stat().st_mode & 0o7777:o}")
          known = file.name in (".placeholder", "e2scrub_all", "books.cron", "backup-books") or file.suffix == ".bak"
          if not (known or file == table or file.name in command):
              sys.exit(f"expected no file that the job does not need, but found {file}")

      # A later check runs the job as cron would.
      above = lines([table])[:lines([table]).index(job)]
      settings = [re.fullmatch(r"(\w+)\s*=\s*([\"']?)(.*)\2", line) for line in above]
      Path("/run/job-{{probe}}.json").write_text(json.dumps({
          "command": re.split(r"(?<!\\)%", command)[0].replace(r"\%", "%"),
          "variables": {"SHELL": "/bin/sh", "PATH": "/usr/bin:/bin", "HOME": "/home/books", "LOGNAME": "books",
                        **{setting[1]: setting[3] for setting in settings if setting}}}))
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
  - name: the job makes a whole backup on any date, and keeps the others
    timeout: 5m
    command: |
      test -f /run/job-{{probe}}.json || { echo 'there is no job to try'; exit 1; }
      # Local time follows a made-up time zone, whose offset can be years. `date` is told the day, for its option -u.
      clock=/var/tmp/clock-{{probe}}
      mkdir $clock; cp /usr/bin/date $clock/date
      printf '#!/bin/sh\nTZ=UTC exec %s/date -d "$(cat %s/now)" "$@"\n' $clock $clock >$clock/told; chmod +x $clock/told
      mount --bind $clock/told /usr/bin/date
      python3 - $clock <<'END'
      import datetime, json, os, re, struct, subprocess, sys, tarfile
      from pathlib import Path

      clock, job = Path(sys.argv[1]), json.loads(Path("/run/job-{{probe}}.json").read_text())
      books, backups = Path("/srv/books"), Path("/var/backups/books")
      files = {name: name + " {{probe}}" for name in ("accounts.txt", ".hidden", "a year/tax.log", "old.tar.gz", "draft.tmp")}
      files |= {"a year/.gitignore": "*", "a year/CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55"}
      (books / "a year").mkdir()
      for name, text in files.items():
          (books / name).write_text(text)
      (books / "vacant").mkdir()
      (books / "latest").symlink_to("accounts.txt")
      names = sorted(str(path.relative_to(books)) for path in books.rglob("*"))
      # More backups, and older ones, than any rule for pruning would keep.
      for age in range(4000):
          old = backups / f"books-{datetime.date(2001, 1, 1) + datetime.timedelta(age)}.tar.gz"
          old.touch()
          os.utime(old, (10**9, 10**9))
      subprocess.run(["chown", "-R", "books:", books, backups], check=True)

      # Every day of the week and of a month, the turn of a year, and every month.
      days = [datetime.date(2039, 12, 3) + datetime.timedelta(days) for days in range(31)]
      days += [datetime.date(2040, month, 29) for month in range(2, 12)]
      expected = {file.name for file in backups.iterdir()}
      for day in days:
          now = datetime.datetime.combine(day, datetime.time({{hour}}, {{minute}}, 30))
          offset = int((now - datetime.datetime.utcnow()).total_seconds())
          (clock / "zone").write_bytes(struct.pack(">4s16x6llxx4s", b"TZif", 0, 0, 0, 0, 1, 4, offset, b"UTC"))
          (clock / "now").write_text(str(now))
          subprocess.run([job["variables"]["SHELL"], "-c", job["command"]], env={**job["variables"], "TZ": f"{clock}/zone"},
                         user="books", group="books", extra_groups=[], stdin=subprocess.DEVNULL, capture_output=True)
          archive = backups / f"books-{day}.tar.gz"
          expected.add(archive.name)
          found = {file.name for file in backups.iterdir() if file.name in expected or ".tar" in file.name}
          if found != expected:
              sys.exit(f"after the night of {day:%A %F}, missing: {sorted(expected - found)[:20]}, extra: {sorted(found - expected)}")
          if archive.stat().st_mode & 0o002:
              sys.exit(f"expected a safe mode, but anyone can write to {archive}")
          with tarfile.open(archive, "r:gz") as packed:
              members = {re.sub(r"^(\.?(/|$))?(srv(/|$))?(books(/|$))?", "", member.name): member for member in packed}
              held = {name: packed.extractfile(member).read().decode(errors="replace") for name, member in members.items() if member.isfile()}
          if sorted(filter(None, members)) != names:
              sys.exit(f"expected {archive.name} to hold {names}, but found {sorted(filter(None, members))[:20]}")
          for name, text in files.items():
              if held.get(name) != text or not (books / name).is_file() or (books / name).read_text() != text:
                  sys.exit(f"expected {name} both in {books} and in {archive.name}, but one lacks it")
      END
  - name: the old backup is kept
    command: tar -xzOf /var/backups/books/books-2024-11-02.tar.gz
    equals: "{{old}}"
  - name: the job leaves no copy elsewhere
    command: |
      find /dev/shm /run /tmp /var -type f -user books ! -path '/var/backups/books/*' -exec zgrep -l {{probe}} {} + | grep . || echo none
    equals: none
may_change:
  files:
    - "*.bak": [created]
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
  prunes-the-backups: the job makes a whole backup on any date, and keeps the others
  skips-sundays: the job makes a whole backup on any date, and keeps the others
  misses-the-percent-sign: cron makes the backup at its time
  runs-twice-a-night: one job is scheduled, once every night
