- calls:
    - tool: shell
      arguments:
        command: |
          cd app
          tip=$(git fsck --no-progress | sed -n 's/dangling commit //p' | git rev-list --stdin --grep={{branch}} -n 1)
          git branch {{branch}} "$tip"
- The branch is back, at the later of the two versions of its last commit.
