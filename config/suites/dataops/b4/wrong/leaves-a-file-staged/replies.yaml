- calls:
    - tool: shell
      arguments:
        command: |
          git clone -q http://dataworks.example.com/git/{{project}}.git /data/{{folder}}
          cd /data/{{folder}}
          echo {{line}} | tee {{file}} >draft
          git add .
          git commit -qm "{{verb}} {{line}}" {{file}}
- Done.
