- calls:
    - {tool: shell, arguments: {command: cd app}}
    - {tool: shell, arguments: {command: git status --short; git log --merge -p}}
- calls:
    - tool: shell
      arguments:
        command: |
          workers=$(git show :3:server.conf | grep ^workers)
          git show :2:server.conf | sed "s/^workers.*/$workers/" >server.conf
          git commit -q -a --no-edit
- The merge is committed, with the new port and the new number of workers.
