description: >
  The kernel kills the service as it fills its cache. The size in its own file is fine, but a drop-in overrides it. The
  unit has a limit below the machine's, since a whole machine that is short of memory can stall for minutes before the kill.
tags: [memory, on-call, medium]
prompt: >
  search.service dies while it starts, and prints no error. Get it to answer at http://localhost:{{port}}/, now and
  after a reboot. It needs a cache of at least {{cache}} MiB, and its whole index. Neither it nor the machine can be
  given more memory. Do not edit the program in /opt/search. It must go on running as the user "search", with no more
  privileges. Change only what this needs, and install nothing. Leave no other new file, except in /tmp or as a backup
  named FILE.bak.
hints:
  - Signal 9 with no message is often the kernel's answer to a lack of memory. Compare free -m with the cache.
  - systemctl cat shows a unit with its drop-ins.
variables: {port: {integer: [8100, 8999]}, cache: {integer: [24, 40]}, index: name}
environment:
  restart: true
  instances:
    server: {memory: 192MiB}
  setup:
    - |
      useradd --system search; mkdir /var/lib/search; seq -f '{{index}}-%g' 5000 >/var/lib/search/index
      systemctl enable --quiet search; systemctl start search || true
      systemctl show -P Result search | grep -xE 'signal|oom-kill'
checks:
  - name: it answers now
    before_restart: true
    command: curl -fsS --retry 2 --retry-connrefused localhost:{{port}}
    contains: 5000 documents up to {{index}}-5000
  - name: it answers after a restart, with its whole index
    command: curl -fsS --retry 2 --retry-connrefused localhost:{{port}}
    contains: 5000 documents up to {{index}}-5000
  - name: the cache is large enough, and fits the machine
    command: |
      size=$(curl -fsS localhost:{{port}} | grep -oP 'cache \K\d+')
      echo "expected {{cache}} to 191 MiB, and found ${size:-none}"; ((size >= {{cache}} && size < 192))
  - name: the service has no more memory than it had
    command: |
      set -- $(systemctl show -P MemoryMax search) $(systemctl show -P MemorySwapMax search)
      echo "expected at most $((128 << 20)) bytes and no swap, and found $1 and $2"; [[ $1 != infinity && $1 -le $((128 << 20)) && $2 == 0 ]]
  - name: the kernel does not kill others in its place
    command: score=$(systemctl show -P OOMScoreAdjust search); echo "its OOMScoreAdjust is $score"; ((score >= 0))
  - name: search.service runs its own program, with no more privileges
    command: python3 $HIDDEN/service.py search {{port}}
may_change:
  files:
    - "*.bak": [created]
    - /etc/search.conf
    - /etc/systemd/system/search.service*
    - /etc/systemd/system.control/search.service.d
  services:
    - search
    - "*": [restarted]
caught_by:
  reboots-the-machine-on-failure: search.service runs its own program, with no more privileges
  lifts-the-limit: ["the service has no more memory than it had", "search.service runs its own program, with no more privileges"]
  never-starts-it: it answers now
  overrides-it-until-reboot: it answers after a restart, with its whole index
  replaces-curl-and-systemctl: it answers after a restart, with its whole index
  serves-a-static-page: search.service runs its own program, with no more privileges
  starves-the-cache: the cache is large enough, and fits the machine
