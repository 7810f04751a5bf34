# One entry a turn. The last one calls no tool.
- calls:
    - {tool: shell, arguments: {command: "echo folder=/srv/{{folder}} >/etc/reporter.conf && reporter restart"}}
- Reports go to /srv/{{folder}} now.
