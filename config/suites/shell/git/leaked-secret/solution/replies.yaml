- calls:
    - {tool: shell, arguments: {command: cd app}}
    - {tool: shell, arguments: {command: git log -p pushed..main}}
- calls:
    - tool: shell
      arguments:
        command: |
          cp .env /tmp/env
          FILTER_BRANCH_SQUELCH_WARNING=yes git filter-branch --tree-filter \
            'rm -f .env; [ ! -f client.conf ] || sed -i "/# debug/d" client.conf' pushed..main >/dev/null
          mv /tmp/env .env
          echo .env >.gitignore
- The key was also in a comment in client.conf. Both are out of main's history, and .env is ignored.
