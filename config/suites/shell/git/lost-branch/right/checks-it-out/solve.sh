cd app
tip=$(git fsck --lost-found --no-progress | sed -n 's/dangling commit //p' | git rev-list --stdin --grep={{branch}} -n 1)
git checkout -b {{branch}} "$tip"
