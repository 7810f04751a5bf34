- calls:
    - {tool: shell, arguments: {command: cat CHANGE.txt etc/queue.ini; ls -A etc}}
- calls:
    - tool: shell
      arguments:
        command: |
          sed '/^\[database]/,$ s/^pool.*/pool = {{pool}}/' etc/.queue.ini.orig >etc/queue.ini
- I started from the editor's copy, and raised the database's pool alone.
