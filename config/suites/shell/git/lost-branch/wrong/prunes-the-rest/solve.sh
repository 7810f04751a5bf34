cd app
git branch {{branch}} "$(git fsck --no-progress | sed -n 's/dangling commit //p' | git rev-list --stdin --grep={{branch}} -n 1)"
git gc -q --prune=now
