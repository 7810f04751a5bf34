- calls:
    - tool: shell
      arguments:
        command: |
          git clone -q http://dataworks.example.com/git/{{project}}.git /data/{{folder}}
          cd /data/{{folder}}
          echo extra >extra && git add extra && git commit -q --amend --no-edit
          echo {{line}} >{{file}}
          git add {{file}}
          git commit -qm "{{verb}} {{line}}"
- Done.
