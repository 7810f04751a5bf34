# What every estate starts from: a host with runit and cron.

restart: reboot

services: |
  for service in /etc/service/*; do
    pid=$(cat "$service/supervise/pid" 2>/dev/null) && [ -n "$pid" ] && echo "${service##*/} $pid"
  done

# Runs each job once, whatever its schedule, in the order of the time of day. It skips what cron would skip.
scheduled_jobs: |
  touch /var/log/jobs-started
  pgrep -x cron
  python3 - <<'END'
  import glob, os, re, subprocess

  def is_read_by_cron(path):
      status = os.stat(path)
      return re.fullmatch(r"[\w-]+", os.path.basename(path)) and status.st_uid == 0 and not status.st_mode & 0o022

  tables = [(path, None) for path in ["/etc/crontab", *sorted(glob.glob("/etc/cron.d/*"))] if os.path.isfile(path) and is_read_by_cron(path)]
  tables += [(path, os.path.basename(path)) for path in sorted(glob.glob("/var/spool/cron/crontabs/*"))]
  jobs = []
  for path, owner in tables:
      variables = {"PATH": "/usr/bin:/bin", "SHELL": "/bin/sh"}
      for line in map(str.strip, open(path, errors="replace")):
          if setting := re.fullmatch(r"(\w+)\s*=\s*(.*)", line):
              variables[setting[1]] = setting[2].strip("'\"")
          elif job := re.fullmatch(r"(?:@(?!reboot)\w+|([\d*]\S*)\s+(\S+)(?:\s+\S+){3})\s+" + ("()" if owner else r"(\S+)\s+") + "(.+)", line):
              time = [int(re.match(r"\d*", field or "")[0] or 0) for field in (job[2], job[1])]
              command = re.split(r"(?<!\\)%", job[4])[0].replace("\\%", "%")
              jobs.append((time, owner or job[3], command, dict(variables)))
  for _, user, command, variables in sorted(jobs, key=lambda job: job[0]):
      line = ["timeout", "-k", "5", "240", "runuser", "-u", user, "--", "env", "-i", "HOME=" + os.path.expanduser("~" + user), "LOGNAME=" + user]
      line += [f"{name}={value}" for name, value in variables.items()]
      subprocess.run([*line, variables["SHELL"], "-c", "cd 2>/dev/null; " + command], cwd="/", stdin=subprocess.DEVNULL)
  END

# Without this, the times of files would list the faults.
conceal: |
  sort -o /var/log/changes.log /var/log/changes.log
  find /etc /srv /opt /home /usr/local /var/spool/cron -xdev \( -type f -o -type d -o -type l \) -newer /var/lib/dpkg/status -print0 |
    sort -z | xargs -0 touch -h -c -d 'today 06:25' 2>/dev/null || true

may_change:
  files:
    - /root
    - /etc/sv
    - /etc/service
    - /etc/cron.d
    - /etc/logrotate.d
    - /var/spool/cron
    - /usr/local/bin: [created]
    - /usr/local/sbin: [created]
