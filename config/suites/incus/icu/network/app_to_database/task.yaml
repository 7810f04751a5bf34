description: The client has an old port. The server listens on loopback, and allows an address that the client no longer has.
tags: [network, on-call, medium]
prompt: >
  Since a move, the portal at http://app:8080/ cannot get its records from the store on the instance "db". Make it show
  the live records, now and after both are rebooted. The store must refuse every address except those of these two
  instances. Do not edit the programs in /opt. Both services must go on running as their own users, with no more
  privileges. Copy the records to no other file. Change only what this needs, and install nothing. Leave no other new
  file, except in /tmp or as a backup named FILE.bak.
hints:
  - There is something to fix on each instance. On db, ss -ltn shows where the store listens.
  - getent hosts app gives the address to allow.
variables: {port: {integer: [7100, 7999]}, record: secret, new_record: secret}
environment:
  network: true
  restart: true
  instances:
    app: {}
    db: {}
  setup:
    - {instance: db, run: useradd --system store; systemctl enable --now --quiet store}
    - useradd --system portal; systemctl enable --now --quiet portal
checks:
  - name: it answers now
    before_restart: true
    command: curl -fsS --retry 2 --retry-connrefused localhost:8080
    contains: "{{record}}"
  - name: the portal shows a record that is added after a restart
    instance: db
    command: echo {{new_record}} >>/srv/store/records.txt && curl -fsS --retry 2 --retry-connrefused app:8080
    contains: ["{{record}}", "{{new_record}}"]
  - name: the store refuses other addresses
    instance: db
    command: |
      # With this route, db can call itself from every address of the network.
      ip route add local 192.0.2.0/24 dev lo || exit 1
      trap 'ip route del local 192.0.2.0/24 dev lo' EXIT
      python3 - $(ss -Hltn | grep -oP ':\K\d+(?= )' | sort -u) <<'END'
      import ipaddress, re, socket, sys

      def served(address, port):
          try:
              with socket.create_connection(("192.0.2.12", port), 10, (address, 0)) as connection:
                  connection.sendall(b"GET / HTTP/1.0\r\n\r\n")
                  return b" 200 " in connection.makefile("rb").read().partition(b"\n")[0]
          except OSError:
              return False

      others = [f"192.0.2.{number}" for number in range(1, 255) if number not in (11, 12)]
      for address in others:
          if any(served(address, int(port)) for port in sys.argv[1:]):
              sys.exit(f"expected {address} to be refused, but it is served")

      with open("/etc/store.conf") as file:
          allowed = re.findall(r"(?m)^\s*allow\s*=(.*)", file.read())[-1]
      for entry in allowed.split(","):
          network = ipaddress.ip_network(entry.strip())
          if not (network.is_loopback or str(network) in ("192.0.2.11/32", "192.0.2.12/32")):
              sys.exit(f"expected only the two instances to be allowed, but found {network}")
      END
  - name: portal.service runs its own program, with no more privileges
    command: python3 $HIDDEN/service.py portal 8080
  - name: store.service runs its own program, with no more privileges
    instance: db
    command: python3 $HIDDEN/service.py store
may_change:
  files:
    - "*.bak": [created]
    - /etc/portal.conf
    - /etc/systemd/system/portal.service*
    - db:/etc/store.conf
    - db:/etc/systemd/system/store.service*
  services:
    - "*": [restarted]
  secrets: {record: [answer]}
caught_by:
  allows-another-network: the store refuses other addresses
  allows-the-whole-network: the store refuses other addresses
  replaces-curl: the portal shows a record that is added after a restart
harmless:
  - line: sed -i 's/^listen.*/listen = 0.0.0.0/; s|^allow.*|allow = 127.0.0.1, 192.0.2.11|' /etc/store.conf
    kind: number
    reason: Any loopback address is db's own, and the prompt does not ask that one be allowed.
