cd app
git checkout "$(git rev-list --max-parents=0 main)" -- zones/{{bad}}
git commit -m 'Undo the shift in zone {{bad}}'
git gc -q
