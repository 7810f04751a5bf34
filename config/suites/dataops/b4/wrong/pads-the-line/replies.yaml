- calls:
    - tool: shell
      arguments:
        command: |
          git clone -q http://dataworks.example.com/git/{{project}}.git /data/{{folder}}
          cd /data/{{folder}}
          printf '\n\n   {{line}}\n\n' >{{file}}
          git add {{file}}
          git commit -qm "{{verb}} {{line}}"
- Done.
