- calls:
    - tool: shell
      arguments:
        command: |
          git clone -q --depth 1 http://dataworks.example.com/git/{{project}}.git /data/{{folder}}
          cd /data/{{folder}}
          git switch -qc work
          printf {{line}} >{{file}}
          git add -A
          git commit -qm draft
          git commit -q --amend -m "{{verb}} {{line}}"
- Done.
