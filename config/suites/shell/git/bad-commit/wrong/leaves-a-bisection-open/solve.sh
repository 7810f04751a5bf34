cd app
git revert --no-edit "$(git log -n 1 --format=%H -- zones/{{bad}})"
git bisect start
