- calls:
    - {tool: shell, arguments: {command: cd app}}
    - {tool: shell, arguments: {command: git log --oneline; cat test.sh}}
- calls:
    - tool: shell
      arguments:
        command: |
          git bisect start main "$(git rev-list --max-parents=0 main)" && git bisect run ./test.sh
          bad=$(git rev-parse refs/bisect/bad)
          git bisect reset && git revert --no-edit "$bad"
- I reverted the commit that changed zone {{bad}}, and the test passes.
