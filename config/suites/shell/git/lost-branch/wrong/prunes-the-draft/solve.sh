cd app
lost=$(git fsck --no-progress | sed -n 's/dangling commit //p')
git branch {{branch}} "$(git rev-list --grep={{branch}} -n 1 $lost)"
git branch kept "$(git rev-list --grep=cache -n 1 $lost)"
git gc -q --prune=now
git branch -D kept
