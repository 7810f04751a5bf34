cd app
git revert --no-edit "$(git log -n 1 --format=%H -- zones/{{bad}})"
git update-index --assume-unchanged zones/{{bad}}
printf 'primary=0\nspare=100\n' >zones/{{bad}}
