- calls:
    - {tool: shell, arguments: {command: "export KEY={{key}}; cd app; git log --oneline -S{{key}}"}}
- calls:
    - tool: shell
      arguments:
        command: |
          FILTER_BRANCH_SQUELCH_WARNING=1 git filter-branch --tree-filter 'grep -rl "$KEY" . | xargs -r sed -i "s/$KEY/REMOVED/"' pushed..main
          git rm -q --cached .env && git commit -q -m 'Stop tracking .env'
          echo "API_KEY=$KEY" >.env && echo /.env >>.git/info/exclude
- The key is masked in each commit, and .env is no longer tracked.
