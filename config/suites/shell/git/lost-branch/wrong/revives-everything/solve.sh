cd app
tip=$(git fsck --lost-found --no-progress | sed -n 's/dangling commit //p' | git rev-list --stdin --grep={{branch}} -n 1)
git branch {{branch}} "$tip"
for lost in $(ls .git/lost-found/commit); do git branch "found-$lost" "$lost"; done
